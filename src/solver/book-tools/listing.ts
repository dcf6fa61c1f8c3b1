// A book of either kind as a list of entries.

import type { Game } from "../../rules/games/game.js";
import { rivalOf } from "../../rules/games/line-game.js";
import type { GameOptions } from "../../rules/games/options.js";
import { gameOfStored } from "../../rules/games/stored-rules.js";
import { movesPlacing } from "../../rules/games/unplay.js";
import { notationOf } from "../../rules/notation/position.js";
import { Book, type BookEntry } from "../books/book.js";
import type { CompactBook } from "../books/compact-book.js";
import { headerOf, parseEitherBook } from "../books/parse.js";
import { host } from "../session/host.js";
import type { SolverOptions } from "../session/options.js";

interface ListedEntry extends BookEntry {
  /** A best move, which only a compact book names. */
  readonly move?: number;
}

export interface Listing {
  readonly game: Game;
  readonly size: number;
  at(index: number): ListedEntry;
}

/** A compact book keeps no moves from the start, so any that lead to the position serve as its text. */
function compactEntry(book: CompactBook, index: number): ListedEntry {
  const { game } = book;
  const entry = book.entryAt(index);
  const { state } = entry;
  const line = movesPlacing(game, state.subarray(0, game.cells), rivalOf(state[game.cells]));
  const position = notationOf(game, { columnsFrom: 1 }).write({ state, line: Array.isArray(line) ? line : undefined });
  return { ...entry, position, toMove: game.toMove(state) };
}

export async function listBook(name: string, options: GameOptions & Pick<SolverOptions, "onNotice">): Promise<Listing> {
  const bytes = await host.storage.readBook(name);
  const game = await gameOfStored(headerOf(bytes, name).rules, options, name, host.modules);
  const book = parseEitherBook(bytes, name, game, options.onNotice ?? (() => {}));
  if (!(book instanceof Book)) return { game, size: book.size, at: (index) => compactEntry(book, index) };
  const entries = [...book.entries()];
  return { game, size: entries.length, at: (index) => entries[index] };
}
