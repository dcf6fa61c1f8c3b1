import { createInterface } from "node:readline";
import { type CheckedProof, type Level, openProof, type Player, Solver } from "../../../index.js";
import { stoneOf } from "../../views/words.js";
import { proofAdviser, searchAdviser } from "../advisers.js";
import { COMMANDS, Match } from "../match.js";
import { print } from "../output.js";
import { readProof } from "../proof-file.js";
import { type SearchFlags, withBuiltInBook } from "../searching.js";
import { libraryOptions, positionOptions, type Subject, subjectOf, withGame } from "../subject.js";
import { EXIT, notify, printable, refuseUsage } from "../terminal.js";

type Flags = SearchFlags & { side?: Player; level: Level; seed?: number; time: string; proof?: string };

/** A saved proof names its own game and position, and leaves the person a side that it has an answer to. */
async function subjectOfProof(
  path: string,
  argument: string | undefined,
  flags: Flags,
): Promise<Subject<Flags> & { proof: CheckedProof }> {
  if (argument !== undefined) refuseUsage("give a position or --proof, not both");
  if (path === "-") refuseUsage("--proof needs a file here: standard input is for your moves");
  const proof = await openProof(await readProof(path), positionOptions(flags));
  const [winner] = proof.outcome === "draw" ? [] : proof.players;
  const { side = winner === "first" ? "second" : "first" } = flags;
  if (side === winner) refuseUsage(`the proof wins for the ${winner} player, so you must play the other`);
  return { position: proof.position, options: { ...withGame(flags, proof.position.game), side }, proof };
}

export async function run(argument: string | undefined, flags: Flags): Promise<void> {
  const saved = flags.proof === undefined ? undefined : await subjectOfProof(flags.proof, argument, flags);
  const { position, options: given } = saved ?? (await subjectOf(argument, flags));
  const options = withBuiltInBook(position.game, given);
  const { side = "first", level, time, seed = Date.now() % 1_000_000 } = options;
  const solver = new Solver(libraryOptions({ ...options, proof: undefined, onNotice: notify }));
  // Bad options are reported now, not at arbre's first move.
  await solver.solve(position, { time, signal: AbortSignal.abort() });
  const opponent = saved ? proofAdviser(saved.proof) : searchAdviser(solver, { level, seed, time });
  const match = new Match(position, side, opponent, searchAdviser(solver, { level: "perfect", seed, time }));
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

  const rival = saved ? "a proof" : `the ${level} level, with seed ${seed}`;
  print(`${position.game.name}. You play ${side}${stoneOf(position, side)} against ${rival}.`);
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
