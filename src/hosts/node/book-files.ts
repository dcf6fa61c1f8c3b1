import { mkdirSync, readFileSync, statSync } from "node:fs";
import { ArbreError } from "../../errors.js";
import { fileError } from "../files/errors.js";

const MAX_BYTES = 512 * 2 ** 20;

/** Guards reading and writing alike, so that no book is written that could not be read back. */
export function requireReadableSize(path: string, bytes: number): void {
  if (bytes > MAX_BYTES) throw new ArbreError("TOO_LARGE", `${path} outgrows 512MB, the limit for a book`);
}

export function readBookFile(path: string): Uint8Array {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new ArbreError("BAD_FILE", `${path} is not a book: it is not a plain file`);
    requireReadableSize(path, stats.size);
    return readFileSync(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

export function makeBookFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw fileError("write", path, error);
  }
}
