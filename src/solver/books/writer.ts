import { ArbreError, type Notify } from "../../errors.js";
import type { Game, State } from "../../rules/games/game.js";
import { storedRulesOf } from "../../rules/games/stored-rules.js";
import { notationOf } from "../../rules/notation/position.js";
import { type Bounds, intersect, UNKNOWN } from "../../rules/values/value.js";
import { Book } from "./book.js";
import { type BookRecord, formatRecord, type Header, headerFor } from "./format.js";
import { headerOf, headOf, parseBook } from "./parse.js";
import type { AppendableFile, Storage } from "./storage.js";

const NEWLINE = 10;
/** The file is written afresh once it has more dropped records than this, and than others. */
const FEWEST_DROPPED = 1000;
/** A full file needs the room sooner, though not for every record: writing it afresh takes long. */
const STALE_SHARE_WHEN_FULL = 0.1;
const PIECE_LENGTH = 2 ** 20;

/** The only writer of a book. It appends a record at a time, so a kill can tear the last one and no other. */
export class BookWriter {
  /** The records that have been dropped: in all, and since the file was last written afresh. */
  private dropped = 0;
  private stale = 0;
  /** Whether the book has records for which the file had no room. */
  private isFull = false;

  private constructor(
    readonly book: Book,
    private readonly header: Header,
    private readonly file: AppendableFile,
    private readonly notify: Notify,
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
      return new BookWriter(book, isUnwritten ? header : headerOf(contents, path), file, notify);
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  /** Adds an entry that a build or a merge was asked for, unless the book knows as much. It fails if the file is full. */
  add(state: State, bounds: Bounds, position: string): void {
    const record = this.newsOf(state, bounds, position);
    if (!record) return;
    this.append(record);
    this.book.add(state, record);
  }

  /** The same for a search. Its records only save work, so it goes on to its result when the file is full. */
  record(state: State, bounds: Bounds): void {
    const record = this.newsOf(state, bounds);
    if (!record) return;
    this.ifItFits(() => this.append(record));
    this.book.add(state, record);
  }

  bookmark(state: State): void {
    const record = this.recordOf(state, UNKNOWN);
    this.ifItFits(() => this.append(record));
    this.book.add(state, record);
  }

  drop(state: State): void {
    this.book.forget(state);
    this.dropped++;
    this.stale++;
    const live = this.book.size - this.dropped;
    const tolerated = this.isFull ? live * STALE_SHARE_WHEN_FULL : live;
    if (this.stale > Math.max(FEWEST_DROPPED, tolerated)) this.compact();
  }

  async close(): Promise<void> {
    try {
      // What was dropped may leave room for the last records, which hold the result.
      if (this.isFull && this.stale > 0) this.compact();
    } finally {
      await this.file.close();
    }
  }

  private newsOf(state: State, bounds: Bounds, position?: string): BookRecord | undefined {
    const known = this.book.lookUp(state);
    if (bounds.min <= known.min && bounds.max >= known.max) return undefined;
    return this.recordOf(state, intersect(bounds, known), position);
  }

  private recordOf(state: State, bounds: Bounds, position = notationOf(this.book.game).writeState(state)): BookRecord {
    return { position, toMove: this.book.game.toMove(state), bounds };
  }

  private append(record: BookRecord): void {
    this.file.append(`${formatRecord(record, this.header)}\n`);
  }

  private compact(): void {
    this.ifItFits(() => {
      this.file.replace(...this.pieces());
      this.isFull = false;
    });
    this.stale = 0;
  }

  /** The whole book as a file, in pieces, since no string can hold the largest. */
  private *pieces(): Generator<Uint8Array> {
    const { book, header } = this;
    const encoder = new TextEncoder();
    let piece = `${header.line}\n`;
    for (const records of [book.entries(), book.bookmarks.values()]) {
      for (const record of records) {
        piece += `${formatRecord(record, header)}\n`;
        if (piece.length < PIECE_LENGTH) continue;
        yield encoder.encode(piece);
        piece = "";
      }
    }
    yield encoder.encode(piece);
  }

  private ifItFits(write: () => void): void {
    try {
      write();
    } catch (error) {
      if (!(error instanceof ArbreError && error.code === "TOO_LARGE")) throw error;
      if (!this.isFull) this.notify(`${error.message}: the search goes on, but what does not fit is not recorded`);
      this.isFull = true;
    }
  }
}
