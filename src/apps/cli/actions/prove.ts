import bytes from "bytes";
import type { CompactProof, Outline, OutlineOptions, Position } from "../../../index.js";
import { counted, formatClaim, formatSeconds } from "../../views/words.js";
import { print, writeBytes } from "../output.js";
import { OutputFile } from "../output-file.js";
import { type SearchFlags, withSolver } from "../searching.js";
import { type Subject, subjectOf } from "../subject.js";
import { notify, refuseUsage } from "../terminal.js";

type Flags = SearchFlags &
  Partial<Pick<OutlineOptions, "maxPositions" | "outline" | "leafNodes" | "leafBounds">> & { compact?: true };
type Written = Pick<CompactProof, "toMove" | "outcome" | "positions" | "size"> &
  Partial<Pick<Outline, "leaves" | "nodes" | "seconds">>;

function isBinary({ position, options }: Subject<Flags>): boolean {
  if (options.compact || options.outline) return true;
  if (/\.outline$/i.test(options.output ?? "")) notify(`without --outline, ${options.output} will hold a whole proof`);
  if (!/\.proof$/i.test(options.output ?? "")) return false;
  if (position.board === null) notify(`only line games have compact proofs, so ${options.output} will hold JSON`);
  return position.board !== null;
}

function writeBinary({ position, options }: Subject<Flags>, file?: OutputFile): Promise<Written> {
  const kind = options.outline ? "an outline" : "a compact proof";
  if ((file?.isStandardOutput ?? true) && process.stdout.isTTY)
    refuseUsage(`${kind} is binary, and no sight for a terminal: give --output FILE`);
  const prove = (write: typeof writeBytes): Promise<Written> =>
    withSolver(options, (solver, all) => solver.prove(position, { ...all, compact: true, write }));
  return file ? file.fill(prove) : prove(writeBytes);
}

async function writeJson({ position, options }: Subject<Flags>, file?: OutputFile): Promise<Written> {
  const proof = await withSolver(options, (solver, all) => solver.prove(position, all));
  const text = `${JSON.stringify(proof)}\n`;
  await (file ? file.write(text) : writeBytes(text));
  const positions = proof.strategies.reduce((total, { nodes }) => total + nodes.length, 0);
  return { ...proof, positions, size: Buffer.byteLength(text) };
}

function report(
  { text, game }: Position,
  { toMove, outcome, positions, leaves, size, nodes, seconds }: Written,
  { output, json }: Flags,
): string {
  const claim = { position: text, toMove, outcome };
  if (json) return JSON.stringify({ ...claim, positions, leaves, size, nodes, seconds, output });
  const amount = `${counted(positions, "position")} to ${output} (${bytes.format(size, { unitSeparator: " ", decimalPlaces: 1 })})`;
  const shown = formatClaim({ ...claim, game: game.name });
  if (leaves === undefined) return `Proved ${shown}. Wrote ${amount}.`;
  const work = `It took ${counted(nodes ?? 0, "node")} and ${formatSeconds(seconds ?? 0)}.`;
  return `Outlined ${shown}. Wrote ${amount}, with ${counted(leaves, "leaf", "leaves")} assumed. ${work}`;
}

export async function run(argument: string | undefined, flags: Flags): Promise<void> {
  const file = flags.output === undefined ? undefined : new OutputFile(flags.output);
  const subject = await subjectOf(argument, flags);
  const written = await (isBinary(subject) ? writeBinary : writeJson)(subject, file);
  if (file && !file.isStandardOutput) print(report(subject.position, written, flags));
}
