import { ArbreError, messageOf, type Notify } from "../../errors.js";
import type { Game } from "../../rules/games/game.js";
import { areRulesOf, otherRulesError } from "../../rules/games/stored-rules.js";
import { notationOf } from "../../rules/notation/position.js";
import { Book } from "./book.js";
import type { CompactBook } from "./compact-book.js";
import { parseCompactBook } from "./compact-format.js";
import { type Header, parseHeader, parseRecord } from "./format.js";

/** The name that stands for the 7x6 book that comes with arbre. */
export const BUILT_IN = "builtin";
const MAX_HEADER_BYTES = 16 * 1024;
const PIECE_BYTES = 2 ** 16;
const NEWLINE = 10;

/** The beginning of a file: all of a book's header, and no more than that of a large file that is none. */
export function headOf(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.subarray(0, MAX_HEADER_BYTES));
}

export function headerOf(bytes: Uint8Array, name: string): Header {
  return parseHeader(headOf(bytes).split("\n")[0].trim(), name);
}

/** Decoded a piece at a time, since no string can hold the largest book. */
function* linesOf(bytes: Uint8Array): Generator<{ text: string; isLast: boolean }> {
  const decoder = new TextDecoder();
  const length = bytes.at(-1) === NEWLINE ? bytes.length - 1 : bytes.length;
  for (let start = 0, end = 0; start <= length; start = end + 1) {
    end = bytes.indexOf(NEWLINE, start + PIECE_BYTES);
    if (end < 0) end = length;
    const lines = decoder.decode(bytes.subarray(start, end)).split("\n");
    for (let index = 0; index < lines.length; index++) {
      yield { text: lines[index].trim(), isLast: end === length && index === lines.length - 1 };
    }
  }
}

/** The header of a book, which must be for this game. */
export function headerForGame(bytes: Uint8Array, name: string, game: Game): Header {
  const header = headerOf(bytes, name);
  if (!areRulesOf(game, header.rules)) throw otherRulesError(name, header.rules, game);
  return header;
}

export function parseEitherBook(bytes: Uint8Array, name: string, game: Game, notify: Notify): Book | CompactBook {
  const { isCompact } = headerForGame(bytes, name, game);
  return isCompact ? parseCompactBook(bytes, name, game) : parseBook(bytes, name, game, notify).book;
}

/** Reads a whole text book, and says how many of its bytes are sound: all but those of a torn last record. */
export function parseBook(
  bytes: Uint8Array,
  name: string,
  game: Game,
  notify: Notify,
): { book: Book; soundBytes: number } {
  const header = headerForGame(bytes, name, game);
  if (header.isCompact)
    throw new ArbreError("BAD_FILE", `${name} is a compact book, which only a build with \`compact\` can add to`);
  const book = new Book(game);
  const notation = notationOf(game, { columnsFrom: 1 });
  let number = 0;
  for (const { text, isLast } of linesOf(bytes)) {
    if (++number === 1 || text === "") continue;
    const record = parseRecord(text, header);
    if (!record && isLast) {
      notify(`${name}: the last record is torn, and is dropped`);
      return { book, soundBytes: bytes.lastIndexOf(NEWLINE, -2) + 1 };
    }
    try {
      if (!record) throw new Error("its checksum is wrong");
      const { min, max } = book.add(notation.readState(record.position, record.toMove), record);
      if (min > max) throw new Error("it contradicts an earlier record");
    } catch (cause) {
      throw new ArbreError("BAD_FILE", `${name} is damaged on line ${number}: ${messageOf(cause)}`, { cause });
    }
  }
  return { book, soundBytes: bytes.length };
}
