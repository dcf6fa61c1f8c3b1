// What programs may rely on. A name leaves these lists only where users gain, with its upgrade step in CHANGELOG.md.

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { program } from "../dist/src/apps/cli/program.js";
import { json, piped, ROOT, scratchFiles } from "./support/command.js";

const file = scratchFiles();
const words = (text) => text.split(" ");
const all = (text) => expect.arrayContaining(words(text));

const EXPORTS =
  "ArbreError Position SPLITS Scorecard Solver audit benchmark buildBook checkBook checkGame count listPositions loadGame mergeBooks openProof randomPositions readBook readRows serve survey verify verifyLeaves verifyOutline";

test.each(["index", "browser"])("the exports of %s.js", (entry) => {
  const script = `console.log(Object.keys(await import("./dist/src/${entry}.js")).join(" "))`;
  expect(String(execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: ROOT })).trim()).toBe(
    EXPORTS,
  );
});

const RULES = "game size line misere cylinder popout";
const GAME = `${RULES} param columns-from`;
const READING = `${GAME} to-move first marks cells-from`;
const SEARCH = `${READING} threads table weak time nodes book split progress json`;

test.each(
  Object.entries({
    solve: `${SEARCH} file depth checkpoint redis pv margin estimate try trace`,
    analyze: `${SEARCH} file depth checkpoint redis no-book review margin`,
    batch: `${SEARCH} redis depth check column analyze csv margin checkpoint judge review summary no-book`,
    play: `${READING} file side level seed time threads table book no-book margin`,
    bench: `${GAME} threads split table repeat suite weak time nodes book batch peer peer-timeout baseline chart verbose json markdown algorithm simulate`,
    random: `${GAME} count plies seed json balanced decisive`,
    count: `${READING} file depth symmetry max-positions json list`,
    tree: `${SEARCH} file depth symmetry proof output max-positions margin alpha-beta`,
    prove: `${SEARCH} file output max-positions compact outline leaf-nodes leaf-bounds checkpoint redis`,
    survey: `${RULES} param variant threads table weak time nodes checkpoint csv markdown json`,
    web: `${RULES} port output`,
    verify: `${GAME} json leaves solve peer sample seed threads table time nodes checkpoint redis progress`,
    audit: "cut-offs seed progress json",
    "check-game": `${GAME} json`,
    "book build": `${GAME} depth output threads table weak time nodes book checkpoint redis json compact costly`,
    "book export": `${GAME} weak json`,
    "book check": `${GAME} sample seed threads table time nodes json`,
    "book merge": `${GAME} output json`,
    worker: `${GAME} redis threads table`,
  }),
)("the flags of %s", (path, flags) => {
  const command = words(path).reduce((parent, name) => parent.commands.find((child) => child.name() === name), program);
  expect(command.options.map(({ long }) => long.slice(2))).toEqual(all(flags));
});

const VALUE = "outcome exact plies score bounds";
const RESULT = `position toMove ${VALUE} bestMove suggestedMove depth fromBook nodes seconds nodesPerSecond threads tableBytes`;
const SAMPLE = "seconds nodes cpuSeconds idleSeconds tasks tableHitRate";

test.each([
  ["solve 4455 --pv", { "": `${RESULT} perThread pv`, "perThread.0": "nodes seconds nodesPerSecond" }],
  ["analyze 4455", { "": `${RESULT} moves bestMoves`, "moves.0": "move outcome plies score best" }],
  [
    "analyze --game tictactoe --review b2",
    { "": "position review", "review.0": "ply player move before after plies gaveAway bestMove" },
  ],
  ["count --depth 1", { "": "plies paths positions games", "plies.0": "ply paths positions games" }],
  ["random --count 1", { "": "position" }],
  ["prove 4455", { "": "format version rules position toMove outcome strategies", "strategies.0": "player nodes" }],
  [`prove 4455 --output ${file("proof.json")}`, { "": "position toMove outcome positions output" }],
  ["verify test/fixtures/proof-v1.json", { "": "valid game position toMove outcome positions" }],
  ["check-game tictactoe", { "": "game valid positions" }],
  [
    `book build --game tictactoe --depth 0 --output ${file("one.book")}`,
    { "": "output depth positions solved seconds" },
  ],
  [`book export ${file("one.book")}`, { "": `position toMove ${VALUE}` }],
  [`book check ${file("one.book")}`, { "": "entries checked failed" }],
  [
    "bench --game tictactoe --threads 1 --repeat 1",
    {
      "": "version date machine game suite positions fingerprint mode weak book repeats runs",
      machine: "processor cores node",
      "runs.0": `threads split tableBytes ${SAMPLE} spread nodesPerSecond speedup efficiency extraNodes oversubscribed startupSeconds samples`,
      "runs.0.samples.0": SAMPLE,
    },
  ],
])("the JSON of %s", { tags: "long" }, async (command, fields) => {
  const output = await json(command);
  for (const [path, names] of Object.entries(fields)) {
    const part = path
      .split(".")
      .filter(Boolean)
      .reduce((value, name) => value[name], output);
    expect(Object.keys(part)).toEqual(all(names));
  }
});

test("the JSON of batch", async () => {
  const rows = (await piped("4455\n0\n", "batch --json")).stdout.trim().split("\n").map(JSON.parse);
  expect(rows.map(Object.keys)).toEqual([all(RESULT), all("line input error")]);
});

test("the positions of a seed", async () => {
  expect((await piped("", "random --count 2 --seed 7")).stdout).toBe("554272534533\n46122733321465173753\n");
});
