import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ArbreError, fileError, messageOf } from "../errors.js";
import type { Game } from "../games/game.js";
import type { GameSpec } from "../games/spec.js";
import { areRulesOf, formatRules } from "../games/stored-rules.js";
import { parseStored } from "../notation/stored.js";
import { Book } from "./book.js";
import { type Header, parseHeader, parseRecord } from "./format.js";

/** The name that stands for the 7x6 book that comes with arbre. */
export const BUILT_IN = "builtin";
const MAX_BYTES = 512 * 2 ** 20;
const MAX_HEADER_BYTES = 1024;
const NEWLINE = 10;

export type Notify = (message: string) => void;

export function bookPath(name: string): string {
  return name === BUILT_IN ? fileURLToPath(new URL("../../../src/books/7x6.book", import.meta.url)) : name;
}

/** The beginning of a file: all of a book's header, and no more than that of a large file that is none. */
export function readHead(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new ArbreError("BAD_FILE", `${path} is not a book: it is not a plain file`);
    const head = Buffer.alloc(MAX_HEADER_BYTES);
    const file = openSync(path, "r");
    const length = readSync(file, head);
    closeSync(file);
    return head.toString("utf8", 0, length);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

export function readHeader(path: string): Header {
  return parseHeader(readHead(path).split("\n")[0].trim(), path);
}

function readAll(path: string): Buffer {
  try {
    if (statSync(path).size > MAX_BYTES)
      throw new ArbreError("TOO_LARGE", `${path} is larger than 512MB, the limit for a book`);
    return readFileSync(path);
  } catch (error) {
    throw fileError("read", path, error);
  }
}

function* linesAfterHeader(bytes: Buffer): Generator<{ text: string; number: number; start: number; isLast: boolean }> {
  let start = bytes.indexOf(NEWLINE) + 1 || bytes.length;
  for (let number = 2; start < bytes.length; number++) {
    const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    const text = bytes.toString("utf8", start, end).trim();
    if (text !== "") yield { text, number, start, isLast: end === bytes.length };
    start = end;
  }
}

/** Reads a whole book, and says how many of its bytes are sound: all but those of a torn last record. */
export function readBook(path: string, spec: GameSpec, game: Game, notify: Notify): { book: Book; soundBytes: number } {
  const header = readHeader(path);
  if (!areRulesOf(spec, header.rules))
    throw new ArbreError("BAD_FILE", `${path} is for other rules: ${formatRules(header.rules)}`);
  const bytes = readAll(path);
  const book = new Book(game);
  for (const { text, number, start, isLast } of linesAfterHeader(bytes)) {
    const record = parseRecord(text, header);
    if (!record && isLast) {
      notify(`${path}: the last record is torn, and is dropped`);
      return { book, soundBytes: start };
    }
    try {
      if (!record) throw new Error("its checksum is wrong");
      const { min, max } = book.add(parseStored(game, record.position, record.toMove), record);
      if (min > max) throw new Error("it contradicts an earlier record");
    } catch (cause) {
      throw new ArbreError("BAD_FILE", `${path} is damaged on line ${number}: ${messageOf(cause)}`, { cause });
    }
  }
  return { book, soundBytes: bytes.length };
}
