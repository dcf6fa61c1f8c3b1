import type { Notify } from "../../errors.js";
import type { Game, State } from "../../rules/games/game.js";
import { storedRulesOf } from "../../rules/games/stored-rules.js";
import { notationOf } from "../../rules/notation/position.js";
import { type Bounds, intersect, UNKNOWN } from "../../rules/values/value.js";
import { Book } from "./book.js";
import { formatRecord, type Header, headerFor } from "./format.js";
import { headerOf, headOf, parseBook } from "./parse.js";
import type { AppendableFile, Storage } from "./storage.js";

const NEWLINE = 10;
/** The file is written afresh once it has more dropped records than this, and than others. */
const FEWEST_DROPPED = 1000;

/** The only writer of a book. It appends a record at a time, so a kill can tear the last one and no other. */
export class BookWriter {
  /** The records that have been dropped: in all, and since the file was last written afresh. */
  private dropped = 0;
  private stale = 0;

  private constructor(
    readonly book: Book,
    private readonly header: Header,
    private readonly file: AppendableFile,
  ) {}

  /** Opens a book to add to, or begins one. A file that is refused stays as it was. */
  static async open(storage: Storage, path: string, game: Game, notify: Notify): Promise<BookWriter> {
    const header = headerFor(storedRulesOf(game));
    const file = await storage.openToAppend(path);
    try {
      const { contents } = file;
      // A file may have been cut off before its header was whole.
      const isUnwritten = header.line.startsWith(headOf(contents));
      const { book, soundBytes } = isUnwritten
        ? { book: new Book(game), soundBytes: 0 }
        : parseBook(contents, path, game, notify);
      if (soundBytes < contents.length) file.truncate(soundBytes);
      if (isUnwritten) file.append(`${header.line}\n`);
      else if (contents[soundBytes - 1] !== NEWLINE) file.append("\n");
      // An older book keeps its own header, from which the checksums of its records go on.
      return new BookWriter(book, isUnwritten ? header : headerOf(contents, path), file);
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  /** Records bounds, unless the book knows as much already. */
  record(state: State, bounds: Bounds, position = notationOf(this.book.game).writeState(state)): void {
    const known = this.book.lookUp(state);
    if (bounds.min <= known.min && bounds.max >= known.max) return;
    this.append(state, intersect(bounds, known), position);
  }

  bookmark(state: State): void {
    this.append(state, UNKNOWN, notationOf(this.book.game).writeState(state));
  }

  drop(state: State): void {
    const { book, header } = this;
    book.forget(state);
    this.dropped++;
    this.stale++;
    const live = book.size - this.dropped;
    if (this.stale <= Math.max(FEWEST_DROPPED, live)) return;
    const records = [...book.entries(), ...book.bookmarks.values()].map((record) => formatRecord(record, header));
    this.file.replace(`${[header.line, ...records].join("\n")}\n`);
    this.stale = 0;
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private append(state: State, bounds: Bounds, position: string): void {
    const record = { position, toMove: this.book.game.toMove(state), bounds };
    this.file.append(`${formatRecord(record, this.header)}\n`);
    this.book.add(state, record);
  }
}
