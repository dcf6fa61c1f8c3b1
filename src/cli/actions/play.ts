import { createInterface } from "node:readline";
import { type Level, type Player, Solver } from "../../index.js";
import { COMMANDS, Match } from "../match.js";
import { print } from "../output.js";
import { libraryOptions, type SearchFlags, withBuiltInBook } from "../searching.js";
import { subjectOf } from "../subject.js";
import { EXIT, notify, printable } from "../terminal.js";
import { stoneOf } from "../views/words.js";

type Flags = SearchFlags & { side: Player; level: Level; seed?: number; time: string };

export async function run(argument: string | undefined, flags: Flags): Promise<void> {
  // What is typed and what is shown have one numbering.
  const columnsFrom = flags.zeroBased ? 0 : flags.columnsFrom;
  const { position, options } = withBuiltInBook(await subjectOf(argument, { ...flags, columnsFrom }));
  const { side, level, time, seed = Date.now() % 1_000_000 } = flags;
  const solver = new Solver({ ...libraryOptions(options), onNotice: notify });
  // Bad options are reported now, not at arbre's first move.
  await solver.solve(position, { time, signal: AbortSignal.abort() });
  const match = new Match(position, side, level, (from, skill) =>
    solver.chooseMove(from, { level: skill, seed, time }),
  );
  const isTyped = process.stdin.isTTY;
  const terminal = createInterface({
    input: process.stdin,
    output: isTyped ? process.stdout : undefined,
    prompt: "Your move: ",
  });
  // Taken at once, so that moves piped in while the computer thinks are not lost.
  const inputs = terminal[Symbol.asyncIterator]();
  let isOpen = isTyped;
  terminal.on("close", () => {
    isOpen = false;
  });
  terminal.on("SIGINT", () => {
    print("");
    process.exit(EXIT.interrupted);
  });
  const prompt = (): void => {
    terminal.setPrompt(match.position.result ? "undo or quit: " : "Your move: ");
    if (isOpen) terminal.prompt();
  };

  print(
    `${position.game.name}. You play ${side}${stoneOf(position, side)} against the ${level} level, with seed ${seed}.`,
  );
  if (!position.result) print(`Type a move, such as ${position.moves()[0]}, or ${COMMANDS}.`);
  try {
    await match.advance();
    prompt();
    for await (const line of inputs) {
      const input = line.trim();
      if (/^(?:quit|exit)$/i.test(input) || (input === "q" && typeof match.tryMove(input) === "string")) break;
      if (input !== "" && !isTyped) print(printable(`> ${input.slice(0, 40)}`));
      if (input !== "") await match.obey(input);
      prompt();
    }
    if (!match.position.result) print(`${isTyped && !isOpen ? "\n" : ""}The game so far: ${match.position.text}`);
  } finally {
    terminal.close();
    await solver.close();
  }
}
