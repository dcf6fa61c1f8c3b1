// Every command's arguments and help. Each loads its own code only when it runs, to keep start-up short.

import { Command, Option } from "@commander-js/extra-typings";
import { SPLITS } from "../../index.js";
import * as flags from "./flags.js";

const { examples, gameCommand, listOf, readingCommand, searchCommand, valueCommand, wholeNumber } = flags;

const solve = valueCommand("solve")
  .description("the value of a position, a best move, and the throughput")
  .argument(...flags.position)
  .addOption(flags.file)
  .option("--pv", "show the best line")
  .option("--trace <file>", "write a timeline of each thread's tasks, which Perfetto opens")
  .option("--estimate", "spend --time, or else 30s, on judging how long the solve would take")
  .addOption(flags.tried)
  .addHelpText(
    "after",
    examples(
      "arbre solve",
      "arbre solve 226744515337 --pv",
      "arbre solve --size 6x5 --misere --threads 1",
      "arbre solve --size 9x6 --weak --estimate",
      "arbre solve --size 9x9 --line 5 --time 2s",
    ),
  )
  .action(async (position, options) => (await import("./actions/solve.js")).run(position, options));

const analyze = valueCommand("analyze")
  .description("the value of every legal move")
  .argument(...flags.position)
  .addOption(flags.file)
  .addOption(flags.noBook)
  .option("--review", "walk through the game and mark each move that gave away a win or a draw")
  .addHelpText(
    "after",
    examples(
      "arbre analyze 226744515337",
      "arbre analyze --review 4453662155",
      "arbre analyze --game tictactoe x../.o./...",
    ),
  )
  .action(async (position, options) => (await import("./actions/analyze.js")).run(position, options));

const batch = valueCommand("batch")
  .description("many positions: one row out for each row in, in order")
  .argument("[file]", "a list, CSV, TSV, JSON Lines or UCI rows (default: standard input)")
  .option("--column <name>", "the column or field that holds the position")
  .option("--check", "compare with the score or outcome that each row carries")
  .option("--analyze", "add the value of every move")
  .option("--judge", "compare each row's move with perfect play")
  .option("--review", "take each row for a whole game, and judge all its moves")
  .option("--summary <file>", "with --judge or --review, write the counts and the accuracy as JSON")
  .addOption(flags.noBook)
  .addOption(flags.csv)
  .addHelpText(
    "after",
    examples(
      "echo 226744515337 7 | arbre batch --check",
      "arbre random --count 100 --plies 16-24 | arbre batch --analyze --csv",
      "echo 226744515337 5 | arbre batch --judge",
    ),
  )
  .action(async (file, options) => (await import("./actions/batch.js")).run(file, options));

const survey = new Command("survey")
  .description("who wins each of many sizes and variants")
  .optionsGroup("Games:")
  .option("--game <name>", "connect4 (the default), mnk, or the path of a module")
  .option("--size <list>", "sizes and ranges, as 4-8x4-6,9x4 (default: 4-7x4-6; 3-5x3-5 for mnk)")
  .option("--line <list>", "line lengths, as 4,5 (default: 4; 3 for mnk)")
  .option("--variant <list>", "of normal (the default), misere, cylinder and popout; misere+cylinder joins two")
  .option("--misere", "add misere to every variant")
  .option("--cylinder", "add cylinder to every variant")
  .option("--popout", "add popout to every variant")
  .addOption(flags.param("a parameter of a module's own; a range or a list, as seeds=1-4, takes each value"))
  .optionsGroup("Search, for each game:")
  .addOption(flags.threads)
  .addOption(flags.table)
  .addOption(flags.weak)
  .addOption(flags.time)
  .addOption(flags.nodes)
  .addOption(flags.redis)
  .option("--checkpoint <folder>", "record the work there as it is done, and resume from it")
  .optionsGroup("Options:")
  .addOption(flags.progress)
  .addOption(flags.markdown)
  .addOption(flags.csv)
  .addOption(flags.json)
  .addHelpText(
    "after",
    examples(
      "arbre survey --size 4-6x4-5 --variant normal,misere",
      "arbre survey --game mnk --size 3-5x3-4 --line 3,4 --time 10s --markdown",
      "arbre survey --game ./examples/kalah.js --param pits=2-4 --param seeds=1-3",
    ),
  )
  .action(async (options) => (await import("./actions/survey.js")).run(options));

const bench = gameCommand("bench")
  .description("time to solve, nodes per second and thread scaling")
  .option("--threads <list>", "thread counts (default: 1, 2, 4, ... up to the cores)", listOf(wholeNumber))
  .option("--algorithm <list>", "of minimax, alphabeta, table and arbre (the default)", listOf(String))
  .option("--split <list>", `of ${SPLITS.join(", ")} (default: adaptive)`, listOf(String))
  .option("--table <list>", "table sizes, as 16MB,256MB", listOf(String))
  .option("--repeat <n>", "samples of each configuration (default: 5)", wholeNumber)
  .option("--suite <name|file>", "quick (the default), opening, midgame, empty, fhourstones, or a file")
  .addOption(flags.weak)
  .option("--time <duration>", "measure throughput alone, for this long a repeat")
  .option("--nodes <n>", "measure throughput alone, over this many nodes a position", wholeNumber)
  .addOption(flags.book)
  .option("--simulate", "report each thread count as if the machine had that many cores")
  .option("--batch", "spread whole positions over the threads")
  .option("--peer <command>", "also time a solver that reads positions and prints POSITION SCORE")
  .option("--peer-timeout <duration>", "how long the peer may be silent")
  .option("--baseline <file>", "compare with a report saved by --json")
  .option("--chart <file.svg>", "draw speed-up, throughput and losses")
  .option("--verbose", "add CPU time, idle time, tasks and table hits")
  .addOption(flags.progress)
  .addOption(flags.markdown)
  .addOption(flags.json)
  .addOption(flags.csv)
  .addHelpText(
    "after",
    examples(
      "arbre bench",
      "arbre bench --threads 1,2,8 --split root,adaptive --chart scaling.svg",
      "arbre bench --size 9x7 --time 2s",
      "arbre bench --size 6x7,7x6 --suite empty --threads 1,8,32 --simulate --repeat 1",
      "arbre bench --game tictactoe --algorithm minimax,alphabeta,table,arbre",
    ),
  )
  .action(async (options) => (await import("./actions/bench.js")).run(options));

const random = gameCommand("random")
  .description("seeded, legal, unfinished positions, without repeats")
  .option("--count <n>", "how many", wholeNumber, 10)
  .option("--plies <A-B>", "how many moves each has (default: the middle half of a game)")
  .option("--seed <s>", "the same seed gives the same positions", wholeNumber, 1)
  .option("--min-distance <plies>", "only positions that neither side can force to an end so soon", wholeNumber)
  .option("--balanced", "equal numbers of wins, draws and losses for the side to move")
  .option("--decisive", "only positions where some move keeps the outcome, and some move gives it away")
  .addOption(flags.json)
  .addHelpText(
    "after",
    examples(
      "arbre random --count 100 --plies 8-14 --seed 7",
      "arbre random --size 8x8 --plies 40 | arbre batch --size 8x8",
    ),
  )
  .action(async (options) => (await import("./actions/random.js")).run(options));

const count = readingCommand("count")
  .description("paths, positions and finished games per ply")
  .argument(...flags.position)
  .addOption(flags.file)
  .option("--depth <plies>", "the last ply to count (default: the end of the game)", wholeNumber)
  .addOption(flags.symmetry)
  .addOption(new Option("--list", "print the unfinished positions at --depth, a line each, for batch").conflicts("csv"))
  .addOption(flags.maxPositions("5 million"))
  .addOption(flags.json)
  .addOption(flags.csv)
  .addHelpText("after", examples("arbre count --game tictactoe --symmetry", "arbre count --depth 8"))
  .action(async (position, options) => (await import("./actions/count.js")).run(position, options));

const tree = searchCommand("tree")
  .description("the game tree, coloured by who wins")
  .argument(...flags.position)
  .addOption(flags.file)
  .option("--depth <plies>", "how deep to draw (default: 2; all of a JSON proof, 4 of a compact one)", wholeNumber)
  .addOption(flags.symmetry)
  .addOption(
    new Option(
      "--proof",
      "draw the strategy that proves the outcome, or the saved proof that the argument names",
    ).conflicts("symmetry"),
  )
  .addOption(flags.margin)
  .addOption(new Option("--alpha-beta", "mark what textbook alpha-beta would not visit").conflicts("proof"))
  .option("--sideways", "draw the root at the left, which suits a wide tree")
  .option("--output <file>", "write .txt, .dot, .json or .svg")
  .addOption(flags.maxPositions("2,000"))
  .addHelpText(
    "after",
    examples(
      "arbre tree --game tictactoe --depth 2 --symmetry --output tree.svg",
      "arbre tree --game tictactoe b2,a2 --proof",
    ),
  )
  .action(async (position, options) => (await import("./actions/tree.js")).run(position, options));

const prove = searchCommand("prove")
  .description("write the strategy that proves an outcome")
  .argument(...flags.position)
  .addOption(flags.file)
  .option("--output <file>", "where to write it (default: standard output)")
  .option("--compact", "a binary proof of a line game, far smaller than JSON; an output named .proof implies it")
  .addOption(new Option("--outline", "only the top of the proof, down to leaves that it assumes").conflicts("compact"))
  .option("--leaf-nodes <n>", "about the most nodes that an outline's leaf may take (default: a million)", wholeNumber)
  .option("--leaf-bounds", "the leaves of a draw's outline claim only that they are not lost, which is far cheaper")
  .addOption(flags.maxPositions("2 million; if compact, up to 50 million"))
  .addOption(flags.checkpoint)
  .addOption(flags.redis)
  .addHelpText(
    "after",
    examples(
      "arbre prove --output 7x6.proof",
      "arbre prove 226744515337 --output proof.json",
      "arbre prove --size 8x5 --outline --checkpoint 8x5.book --output 8x5.outline",
    ),
  )
  .action(async (position, options) => (await import("./actions/prove.js")).run(position, options));

const verify = gameCommand("verify")
  .description("check a proof from the rules alone")
  .argument("<file>", "a proof or an outline from arbre prove")
  .option("--leaves", "check that an outline is closed, and list what it assumes as rows for batch --check")
  .addOption(new Option("--solve", "check that an outline is closed, and solve every leaf again").conflicts("leaves"))
  .addOption(flags.json)
  .optionsGroup("With --solve:")
  .option("--peer <command>", "another solver does it, as in bench; --threads then counts its copies (default: 1)")
  .option("--sample <n>", "solve only so many leaves, at random; the others count as unfinished", wholeNumber)
  .option("--seed <s>", "the same seed gives the same sample (default: 1)", wholeNumber)
  .addOption(flags.threads)
  .addOption(flags.table)
  .option("--time <duration>", "give up on a leaf after 500ms, 2s, 10m...")
  .option("--nodes <n>", "give up on a leaf after about this many nodes", wholeNumber)
  .addOption(flags.checkpoint)
  .addOption(flags.redis)
  .addOption(flags.progress)
  .addHelpText(
    "after",
    examples(
      "arbre verify proof.json",
      "arbre prove --game tictactoe | arbre verify -",
      "arbre verify bench/records/6x14.outline --solve --checkpoint 6x14.leaves",
    ),
  )
  .action(async (file, options) => (await import("./actions/verify.js")).run(file, options));

const audit = new Command("audit")
  .description("test the search's cut-offs, where the leaves of an outline rest on them")
  .argument("<file>", "an outline from arbre prove --outline")
  .option("--cut-offs <n>", "how many to solve again without the rules (default: a million)", wholeNumber)
  .option("--seed <s>", "the same seed gives the same leaves", wholeNumber, 1)
  .addOption(flags.progress)
  .addOption(flags.json)
  .addHelpText("after", examples("arbre prove --size 6x5 --outline | arbre audit - --cut-offs 10000"))
  .action(async (file, options) => (await import("./actions/audit.js")).run(file, options));

const checkGame = gameCommand("check-game")
  .description("test a game module against the contract")
  .argument("<path>", "the module, or the name of a built-in game")
  .addOption(flags.json)
  .addHelpText("after", examples("arbre check-game nim", "arbre check-game ./examples/kalah.js"))
  .action(async (path, options) => (await import("./actions/check-game.js")).run(path, options));

const play = readingCommand("play")
  .description("a game in the terminal")
  .argument("[position]", "where to start")
  .addOption(flags.file)
  .addOption(
    new Option("--side <side>", "the side that you play (default: first, or the loser of a proof)").choices(
      flags.SIDES,
    ),
  )
  .addOption(
    new Option("--level <level>", "how well arbre plays")
      .choices(["beginner", "easy", "medium", "hard", "perfect"] as const)
      .default("medium" as const),
  )
  .addOption(flags.margin)
  .option("--seed <s>", "the same seed and moves give the same game", wholeNumber)
  .option("--time <duration>", "the longest that arbre thinks", "3s")
  .addOption(flags.threads)
  .addOption(flags.table)
  .addOption(flags.book)
  .addOption(flags.noBook)
  .addOption(
    new Option("--proof <file>", "arbre plays from a saved proof, with no search").conflicts([
      "level",
      "file",
      "margin",
    ]),
  )
  .addHelpText(
    "after",
    examples("arbre play", "arbre play --side second --level perfect", "arbre play --game nim 3,4,5"),
  )
  .action(async (position, options) => (await import("./actions/play.js")).run(position, options));

const web = gameCommand("web")
  .description("the explorer: analyse, play and draw trees in a browser")
  .option("--port <n>", "the loopback port to serve it on; 0 takes any that is free (default: 4453)", wholeNumber)
  .addOption(new Option("--output <folder>", "write it as static files, for any host").conflicts("port"))
  .addOption(flags.json)
  .addHelpText(
    "after",
    examples(
      "arbre web",
      "arbre web --size 8x7 --port 0",
      "arbre web --game ./examples/hex.js --size 4x4",
      "arbre web --output site",
    ),
  )
  .action(async (options) => (await import("./actions/web.js")).run(options));

const bookFile = ["[file]", "a book or a checkpoint (default: the 7x6 book that comes with arbre)"] as const;

const bookBuild = gameCommand("build")
  .description("score every position to a ply; run it again to resume")
  .requiredOption("--depth <plies>", "the last ply", wholeNumber)
  .requiredOption("--output <file>", "the book to make or add to")
  .option("--compact", "a binary book of a line game, far smaller than text, that opens at once")
  .option("--costly <nodes>", "add deeper positions of perfect play that may take more nodes than this", wholeNumber)
  .addOption(flags.threads)
  .addOption(flags.table)
  .addOption(flags.weak)
  .addOption(flags.time)
  .addOption(flags.nodes)
  .addOption(flags.book)
  .addOption(flags.checkpoint)
  .addOption(flags.redis)
  .addOption(flags.progress)
  .addOption(flags.json)
  .addHelpText("after", examples("arbre book build --size 6x5 --depth 3 --output 6x5.book"))
  .action(async (options) => (await import("./actions/book.js")).build(options));

const bookExport = gameCommand("export")
  .description("print a book as rows that batch --check reads")
  .argument(...bookFile)
  .addOption(flags.weak)
  .addOption(flags.json)
  .addHelpText("after", examples("arbre book export", "arbre book export 6x5.book | arbre batch --size 6x5 --check"))
  .action(async (file, options) => (await import("./actions/book.js")).exportRows(file, options));

const bookCheck = gameCommand("check")
  .description("check a book's checksums, and solve some entries again")
  .argument(...bookFile)
  .option("--sample <n>", "how many entries to solve", wholeNumber, 10)
  .option("--seed <s>", "the same seed gives the same sample", wholeNumber, 1)
  .addOption(flags.threads)
  .addOption(flags.table)
  .addOption(flags.time)
  .addOption(flags.nodes)
  .addOption(flags.progress)
  .addOption(flags.json)
  .addHelpText("after", examples("arbre book check 6x5.book --sample 20"))
  .action(async (file, options) => (await import("./actions/book.js")).check(file, options));

const bookMerge = gameCommand("merge")
  .description("one text book from several books or checkpoints of one game")
  .argument("<files...>", "the books or checkpoints")
  .requiredOption("--output <file>", "the book to make or add to")
  .addOption(flags.json)
  .addHelpText("after", examples("arbre book merge monday.book tuesday.book --output both.book"))
  .action(async (files, options) => (await import("./actions/book.js")).merge(files, options));

const book = new Command("book")
  .description("stores of proven results: build, export, check, merge")
  .addCommand(bookBuild)
  .addCommand(bookExport)
  .addCommand(bookCheck)
  .addCommand(bookMerge)
  .addHelpText(
    "after",
    examples("arbre book build --size 6x5 --depth 3 --output 6x5.book", "arbre solve --size 6x5 --book 6x5.book"),
  );

const worker = gameCommand("worker")
  .description("serve a cluster: every built-in game, and the module that --game names")
  .requiredOption("--redis <url>", "the cluster's Redis or Valkey server")
  .addOption(flags.threads)
  .addOption(flags.table)
  .addHelpText("after", examples("arbre worker --redis redis://localhost:6379"))
  .action(async (options) => (await import("./actions/worker.js")).run(options));

/** In the order of the help. */
export const COMMANDS = [
  solve,
  analyze,
  batch,
  survey,
  play,
  web,
  bench,
  random,
  count,
  tree,
  prove,
  verify,
  audit,
  checkGame,
  book,
  worker,
];
