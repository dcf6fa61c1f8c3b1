import CRC32 from "crc-32";
import { Position, Solver } from "../../dist/src/index.js";
import { encodeNumbers } from "../../dist/src/solver/proofs/compact-writer.js";
import { NumberReader } from "../../dist/src/verifier/compact-file.js";
import { iteratedMinimax, minimax } from "./minimax.js";

export async function compactProof(options, position = "start") {
  const solver = new Solver({ ...options, threads: 2, table: "1MB" });
  return solver.prove(position, { compact: true }).finally(() => solver.close());
}

/** The parts of a compact proof or an outline, which `sealed` puts together again. */
export function partsOf(bytes) {
  const [, claim] = Buffer.from(bytes).toString("latin1").split("\n");
  const reader = new NumberReader(bytes.subarray(bytes.indexOf(10, 16) + 1, -8));
  const numbers = [];
  while (!reader.isAtEnd) numbers.push(reader.next());
  return { claim: JSON.parse(claim), numbers, records: Buffer.from(bytes).readUInt32LE(bytes.length - 8) };
}

export function sealed({ claim, numbers, records, format = "arbre-proof", version = 2 }) {
  const header = Buffer.from(`${format} ${version}\n${JSON.stringify(claim)}\n`);
  const bytes = Buffer.concat([header, encodeNumbers(numbers), Buffer.alloc(8)]);
  bytes.writeUInt32LE(records, bytes.length - 8);
  bytes.writeInt32LE(CRC32.buf(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}

const references = new Map();

/** By minimax. */
export function trueOutcome({ rules, position, toMove }) {
  const { game, state } = Position.stored(Position.parse("start", rules).game, position, toMove);
  if (!references.has(game.name)) references.set(game.name, (game.cycles ? iteratedMinimax : minimax)(game));
  return ["loss", "draw", "win"][Math.sign(references.get(game.name)(state)) + 1];
}
