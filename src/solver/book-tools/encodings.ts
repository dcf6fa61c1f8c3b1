// The two ways in which a build keeps what it solves.

import { ArbreError } from "../../errors.js";
import type { Game } from "../../rules/games/game.js";
import type { LineGame } from "../../rules/games/line-game.js";
import type { Book } from "../books/book.js";
import { CompactBook } from "../books/compact-book.js";
import { formatCompactBook, parseCompactBook } from "../books/compact-format.js";
import { headerForGame } from "../books/parse.js";
import type { CompactRecord } from "../books/shelf.js";
import { BookWriter } from "../books/writer.js";
import { host } from "../session/host.js";
import type { BookOptions } from "./options.js";
import type { Solved } from "./solve-each.js";

export interface OpenBook {
  readonly book: Book | CompactBook;
  add(solved: Solved): void;
  /** Follows the positions of each ply. */
  endPly?(ply: number): void;
  /** Follows the last, or a stop. */
  save?(): void;
  close(): Promise<void>;
}

export async function openAsText(path: string, game: Game, { onNotice = () => {} }: BookOptions): Promise<OpenBook> {
  const writer = await BookWriter.open(host.storage, path, game, onNotice);
  return {
    book: writer.book,
    add: ({ position, bounds }) => writer.add(position.state, bounds, position.numberedFrom(1).text),
    close: () => writer.close(),
  };
}

/** What the file holds already, to add to. */
function compactBookIn(contents: Uint8Array, path: string, game: LineGame, weak: boolean): CompactBook {
  if (contents.length === 0) return new CompactBook(game, weak);
  if (!headerForGame(contents, path, game).isCompact)
    throw new ArbreError("BAD_FILE", `${path} is a text book: give it as \`book\`, and build into another file`);
  const book = parseCompactBook(contents, path, game);
  if (book.isWeak === weak) return book;
  throw new ArbreError("BAD_FILE", `${path} was made ${book.isWeak ? "with" : "without"} \`weak\`, and must go on so`);
}

export async function openAsCompact(path: string, game: Game, { weak = false }: BookOptions): Promise<OpenBook> {
  const file = await host.storage.openToAppend(path);
  try {
    const book = compactBookIn(file.contents, path, game as LineGame, weak);
    const records: CompactRecord[] = [];
    return {
      book,
      add: ({ position, score, move }) => records.push(book.recordOf(position.state, score as number, move as number)),
      endPly: (ply) => book.add(ply, records.splice(0)),
      save: () => file.replace(formatCompactBook(book)),
      close: () => file.close(),
    };
  } catch (error) {
    await file.close();
    throw error;
  }
}
