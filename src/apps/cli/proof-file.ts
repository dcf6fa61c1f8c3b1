import { readText, streamBytes } from "../../hosts/files/text.js";
import { ArbreError, type ProofSource } from "../../index.js";

const MAX_TEXT_LENGTH = 500e6;
/** Large, so that the end of a file, and any damage, is seen long before the check gets there. */
const PIECE_BYTES = 2 ** 24;
/** A compact proof or an outline begins with "arbre-", as no JSON does. */
const COMPACT_INITIAL = "a".charCodeAt(0);

/** A stream of a compact proof, or the text of any other. */
export async function readProof(path: string): Promise<ProofSource> {
  const pieces = streamBytes(path, PIECE_BYTES);
  const { value: first = new Uint8Array(0) } = await pieces.next();
  async function* whole(): AsyncGenerator<Uint8Array> {
    yield first;
    yield* pieces;
  }
  if (first[0] === COMPACT_INITIAL) return whole();
  const text = await readText(path, MAX_TEXT_LENGTH, whole());
  if (text.length <= MAX_TEXT_LENGTH) return text;
  throw new ArbreError("TOO_LARGE", `${path} is larger than 500 MB, the limit for a proof`);
}
