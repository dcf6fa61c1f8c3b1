// The bytes of a compact book. docs/books.md describes them.

import CRC32 from "crc-32";
import { ArbreError } from "../../errors.js";
import type { Game } from "../../rules/games/game.js";
import { isScored } from "../../rules/games/line-game.js";
import { storedRulesOf } from "../../rules/games/stored-rules.js";
import { CompactBook } from "./compact-book.js";
import { COMPACT_VERSION, headerFor } from "./format.js";
import { Shelf } from "./shelf.js";

const NEWLINE = 10;
const WORD = 4;

export function formatCompactBook({ game, isWeak, shelves }: CompactBook): Uint8Array {
  const header = new TextEncoder().encode(`${headerFor(storedRulesOf(game), COMPACT_VERSION).line}\n`);
  const words = [Number(isWeak), shelves.length, ...shelves.map(({ size }) => size)];
  let at = header.length + WORD * words.length;
  const bytes = new Uint8Array(shelves.reduce((total, shelf) => total + shelf.bytes.length, at + WORD));
  const view = new DataView(bytes.buffer);
  bytes.set(header);
  for (const [index, word] of words.entries()) view.setUint32(header.length + WORD * index, word);
  for (const shelf of shelves) {
    bytes.set(shelf.bytes, at);
    at += shelf.bytes.length;
  }
  view.setInt32(at, CRC32.buf(bytes.subarray(0, at)));
  return bytes;
}

/** Its header must have been found to name this game. */
export function parseCompactBook(bytes: Uint8Array, name: string, game: Game): CompactBook {
  const refuse = (reason: string): never => {
    throw new ArbreError("BAD_FILE", `${name} is damaged: ${reason}`);
  };
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = bytes.length - WORD;
  if (view.getInt32(end) !== CRC32.buf(bytes.subarray(0, end))) refuse("its checksum is wrong, or it is cut short");
  if (!isScored(game)) return refuse("its game cannot have a compact book");

  let at = bytes.indexOf(NEWLINE) + 1;
  const take = (length: number): number => {
    at += length;
    return at <= end ? at - length : refuse("it holds less than it says");
  };
  const weak = view.getUint32(take(WORD));
  const plies = view.getUint32(take(WORD));
  if (weak > 1 || plies > game.cells) refuse("it does not begin as a compact book does");
  const sizes = Array.from({ length: plies }, () => view.getUint32(take(WORD)));
  const shelves = sizes.map((size, ply) => {
    const start = take(size * new Shelf(game.rules, ply).width);
    return new Shelf(game.rules, ply, bytes.subarray(start, at));
  });
  return at === end ? new CompactBook(game, weak === 1, shelves) : refuse("it holds more than it says");
}
