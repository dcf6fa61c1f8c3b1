import * as fs from "node:fs";
import { ArbreError } from "../../errors.js";
import type { AppendableFile } from "../../solver/books/storage.js";
import { clearDraftsBeside, Draft, syncFolderOf } from "../files/draft.js";
import { fileError } from "../files/errors.js";
import { placeOf, targetOf } from "../files/identity.js";
import { Lock } from "../files/lock.js";
import { readBookFile, requireReadableSize } from "./book-files.js";

/**
 * A file under a lock, to which each text is added whole or not at all. A new one is made only by the first write.
 *
 * The lock binds only arbre, so another program may delete, move or replace the file. It is therefore held open, and
 * put back from there whenever its name no longer leads to it.
 */
export class LockedFile implements AppendableFile {
  readonly contents: Uint8Array;
  /** The path in a form that does not depend on the working folder. */
  private readonly place: string;
  private file?: number;
  private length: number;
  private hasWritten = false;
  /** Why nothing more can be written. */
  private refusal?: ArbreError;

  private constructor(
    private readonly path: string,
    private readonly lock: Lock,
  ) {
    const isThere = fs.existsSync(path);
    this.place = placeOf(path);
    this.contents = isThere ? readBookFile(path) : new Uint8Array();
    this.length = this.contents.length;
    if (isThere) this.file = fs.openSync(path, "a+");
  }

  static async open(path: string): Promise<LockedFile> {
    let lock: Lock | undefined;
    try {
      lock = await Lock.take(path);
      clearDraftsBeside(path);
      return new LockedFile(path, lock);
    } catch (error) {
      lock?.release();
      throw fileError("write", path, error);
    }
  }

  /** By path, since Windows does not truncate through a descriptor that appends. */
  truncate(length: number): void {
    this.write(() => {
      this.putBackIfGone();
      fs.truncateSync(this.place, length);
      this.length = length;
    });
  }

  append(text: string): void {
    const bytes = Buffer.from(text);
    requireReadableSize(this.path, this.length + bytes.length);
    this.write(() => {
      this.putBackIfGone();
      this.file ??= fs.openSync(this.place, "a+");
      try {
        fs.appendFileSync(this.file, bytes);
      } catch (error) {
        // A later record must not land behind half of this one.
        fs.truncateSync(this.place, this.length);
        throw error;
      }
      this.length += bytes.length;
    });
  }

  replace(...pieces: Uint8Array[]): void {
    requireReadableSize(this.path, lengthOf(pieces));
    this.write(() => this.install(pieces));
  }

  async close(): Promise<void> {
    try {
      if (this.hasWritten && !this.refusal) this.saveForGood();
    } catch (error) {
      throw fileError("write", this.path, error);
    } finally {
      this.refusal = new ArbreError("CLOSED", `${this.path} is closed`);
      this.lock.release();
      this.closeFile();
    }
  }

  private get changed(): string {
    return `${this.path} was changed by another program`;
  }

  private saveForGood(): void {
    if (!this.isInPlace()) this.write(() => this.putBackIfGone());
    if (this.file !== undefined) fs.fsyncSync(this.file);
    syncFolderOf(this.place);
  }

  /** Whether the open file is as long as it was left. If not, another program has written into it. */
  private isIntact(): boolean {
    return this.file === undefined || fs.fstatSync(this.file).size === this.length;
  }

  private isInPlace(): boolean {
    const named = fs.statSync(this.place, { bigint: true, throwIfNoEntry: false });
    if (this.file === undefined) return named === undefined;
    return named?.ino === fs.fstatSync(this.file, { bigint: true }).ino && Number(named.size) === this.length;
  }

  private putBackIfGone(): void {
    if (!this.isInPlace()) this.install([this.ownBytes()]);
  }

  private ownBytes(): Buffer {
    const bytes = Buffer.alloc(this.length);
    for (let done = 0; done < bytes.length; ) {
      if (!this.isIntact()) throw new ArbreError("BAD_FILE", this.changed);
      done += fs.readSync(this.file as number, bytes, done, bytes.length - done, done);
    }
    return bytes;
  }

  /** Whether nothing is lost by writing over what has the name now: it is this file, or an earlier copy, or is missing. */
  private mayReplace(): boolean {
    if (this.isInPlace()) return true;
    if (targetOf(this.place) !== this.lock.target) return false;
    const named = fs.statSync(this.place, { throwIfNoEntry: false });
    if (named === undefined) return true;
    if (!named.isFile() || named.size > this.length || !this.isIntact()) return false;
    return this.ownBytes().subarray(0, named.size).equals(fs.readFileSync(this.place));
  }

  private install(pieces: Uint8Array[]): void {
    const draft = new Draft(this.place);
    try {
      for (const piece of pieces) draft.write(piece);
      this.commit(draft);
      this.length = lengthOf(pieces);
    } finally {
      draft.discard();
    }
  }

  private commit(draft: Draft): void {
    try {
      draft.commit(() => {
        const obstacle = this.mayReplace() ? undefined : this.changed;
        // Windows does not rename over a file that is open.
        this.closeFile();
        return obstacle;
      });
      this.file = fs.openSync(this.place, "a+");
    } catch (error) {
      // With no file open, there is no telling any more whose file has the name.
      if (this.file === undefined) this.refusal = fileError("write", this.path, error);
      throw error;
    }
  }

  private closeFile(): void {
    const { file } = this;
    this.file = undefined;
    if (file !== undefined) fs.closeSync(file);
  }

  private write(action: () => void): void {
    if (this.refusal) throw this.refusal;
    if (!this.lock.isHeld) throw new ArbreError("BAD_FILE", `the lock on ${this.path} was removed or taken over`);
    try {
      action();
      this.hasWritten = true;
    } catch (error) {
      throw fileError("write", this.path, error);
    }
  }
}

function lengthOf(pieces: Uint8Array[]): number {
  return pieces.reduce((total, { length }) => total + length, 0);
}
