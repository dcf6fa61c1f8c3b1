import {
  appendFileSync,
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  readSync,
  realpathSync,
  truncateSync,
} from "node:fs";
import lockfile from "proper-lockfile";
import { ArbreError, fileError } from "../errors.js";
import type { Game, State } from "../games/game.js";
import type { GameSpec } from "../games/spec.js";
import { storedRulesOf } from "../games/stored-rules.js";
import { formatStored } from "../notation/stored.js";
import { type Bounds, intersect } from "../values/value.js";
import { Book } from "./book.js";
import { formatRecord, type Header, headerFor } from "./format.js";
import { type Notify, readBook, readHead, readHeader } from "./read.js";

/** A live writer touches its lock every second. The retries outlast the time in which a dead one's goes stale. */
const LOCKING = { stale: 3000, update: 1000, realpath: false, retries: { retries: 45, factor: 1, minTimeout: 100 } };

/** The only writer of a book. It appends a record at a time, so a kill can tear the last one and no other. */
export class BookWriter {
  book: Book;
  private readonly header: Header;
  private file?: number;
  private length = 0;
  private unlock?: () => Promise<void>;
  private hasLostLock = false;

  private constructor(
    private readonly path: string,
    private readonly spec: GameSpec,
    game: Game,
  ) {
    this.book = new Book(game);
    this.header = headerFor(storedRulesOf(spec));
  }

  /** Opens a book to add to, or begins one. A file that is refused stays as it was. */
  static async open(path: string, spec: GameSpec, game: Game, notify: Notify): Promise<BookWriter> {
    const writer = new BookWriter(path, spec, game);
    try {
      if (!writer.isUnwritten()) readHeader(path);
      await writer.lock();
      writer.resume(notify);
      return writer;
    } catch (error) {
      await writer.close();
      throw fileError("write", path, error);
    }
  }

  /** Records bounds, unless the book knows as much already. */
  record(state: State, bounds: Bounds, position = formatStored(this.book.game, state)): void {
    const known = this.book.lookUp(state);
    if (bounds.min <= known.min && bounds.max >= known.max) return;
    const record = { position, toMove: this.book.game.toMove(state), bounds: intersect(bounds, known) };
    this.append(`${formatRecord(record, this.header)}\n`);
    this.book.add(state, record);
  }

  async close(): Promise<void> {
    const { file, unlock } = this;
    this.file = this.unlock = undefined;
    try {
      if (file !== undefined) fsyncSync(file);
    } catch (error) {
      throw fileError("write", this.path, error);
    } finally {
      if (file !== undefined) closeSync(file);
      if (!this.hasLostLock) await unlock?.();
    }
  }

  /** Whether the file is missing, or was cut off before its header was whole. */
  private isUnwritten(): boolean {
    return !existsSync(this.path) || this.header.line.startsWith(readHead(this.path));
  }

  private async lock(): Promise<void> {
    const onCompromised = (): void => {
      this.hasLostLock = true;
    };
    try {
      const target = existsSync(this.path) ? realpathSync(this.path) : this.path;
      const isHeld = await lockfile.check(target, LOCKING);
      this.unlock = await lockfile.lock(target, { ...LOCKING, retries: isHeld ? LOCKING.retries : 0, onCompromised });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      throw new ArbreError("BAD_FILE", `${this.path} is locked: another process is writing to it`);
    }
  }

  private resume(notify: Notify): void {
    if (!this.isUnwritten()) {
      ({ book: this.book, soundBytes: this.length } = readBook(this.path, this.spec, this.book.game, notify));
    }
    this.file = openSync(this.path, "a+");
    if (fstatSync(this.file).size > this.length) this.dropTornRecord();
    if (this.length === 0) this.append(`${this.header.line}\n`);
    const lastByte = Buffer.alloc(1);
    readSync(this.file, lastByte, { position: this.length - 1 });
    if (lastByte.toString() !== "\n") this.append("\n");
  }

  /** By path, since Windows does not truncate through a descriptor that appends. */
  private dropTornRecord(): void {
    truncateSync(this.path, this.length);
  }

  private append(text: string): void {
    if (this.file === undefined) throw new ArbreError("CLOSED", `${this.path} is closed`);
    if (this.hasLostLock) throw new ArbreError("BAD_FILE", `the lock on ${this.path} was removed or taken over`);
    try {
      appendFileSync(this.file, text);
      this.length += Buffer.byteLength(text);
    } catch (error) {
      // A later record must not land behind half of this one.
      this.dropTornRecord();
      throw fileError("write", this.path, error);
    }
  }
}
