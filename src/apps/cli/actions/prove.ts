import bytes from "bytes";
import { ArbreError, type CompactProof, type Position } from "../../../index.js";
import { counted, formatClaim } from "../../views/words.js";
import { print, writeBytes } from "../output.js";
import { OutputFile } from "../output-file.js";
import { type SearchFlags, withSolver } from "../searching.js";
import { type Subject, subjectOf } from "../subject.js";
import { notify } from "../terminal.js";

type Flags = SearchFlags & { maxPositions?: number; compact?: true };
type Written = Pick<CompactProof, "toMove" | "outcome" | "positions" | "size">;

function isCompact({ position, options }: Subject<Flags>): boolean {
  if (options.compact || !/\.proof$/i.test(options.output ?? "")) return options.compact ?? false;
  if (position.board === null) notify(`only line games have compact proofs, so ${options.output} will hold JSON`);
  return position.board !== null;
}

function writeCompact({ position, options }: Subject<Flags>, file?: OutputFile): Promise<Written> {
  if ((file?.isStandardOutput ?? true) && process.stdout.isTTY)
    throw new ArbreError("BAD_OPTION", "a compact proof is binary, and no sight for a terminal: give --output FILE");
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
  { toMove, outcome, positions, size }: Written,
  { output, json }: Flags,
): string {
  const claim = { position: text, toMove, outcome };
  if (json) return JSON.stringify({ ...claim, positions, size, output });
  const amount = `${counted(positions, "position")} to ${output} (${bytes.format(size, { unitSeparator: " ", decimalPlaces: 1 })})`;
  return `Proved ${formatClaim({ ...claim, game: game.name })}. Wrote ${amount}.`;
}

export async function run(argument: string | undefined, flags: Flags): Promise<void> {
  const file = flags.output === undefined ? undefined : new OutputFile(flags.output);
  const subject = await subjectOf(argument, flags);
  const written = await (isCompact(subject) ? writeCompact : writeJson)(subject, file);
  if (file && !file.isStandardOutput) print(report(subject.position, written, flags));
}
