import {
  accessSync,
  appendFileSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  openSync,
  truncateSync,
} from "node:fs";
import { ArbreError } from "../../errors.js";
import type { AppendableFile } from "../../solver/books/storage.js";
import { clearDraftsBeside, Draft, syncFolderOf } from "../files/draft.js";
import { fileError } from "../files/errors.js";
import { Lock } from "../files/lock.js";
import { readBookFile } from "./book-files.js";

/** A file under a lock, to which each text is added whole or not at all. A new one is made only by the first write. */
export class LockedFile implements AppendableFile {
  private file?: number;
  private length: number;
  private isClosed = false;

  private constructor(
    private readonly path: string,
    private readonly lock: Lock,
    readonly contents: Uint8Array,
  ) {
    this.length = contents.length;
  }

  static async open(path: string): Promise<LockedFile> {
    let lock: Lock | undefined;
    try {
      lock = await Lock.take(path);
      const isThere = existsSync(path);
      if (isThere) accessSync(path, constants.W_OK);
      clearDraftsBeside(path);
      return new LockedFile(path, lock, isThere ? readBookFile(path) : new Uint8Array());
    } catch (error) {
      lock?.release();
      throw fileError("write", path, error);
    }
  }

  /** By path, since Windows does not truncate through a descriptor that appends. */
  truncate(length: number): void {
    this.write(() => truncateSync(this.path, length));
    this.length = length;
  }

  append(text: string): void {
    this.write(() => {
      this.file ??= openSync(this.path, "a");
      try {
        appendFileSync(this.file, text);
      } catch (error) {
        // A later record must not land behind half of this one.
        this.truncate(this.length);
        throw error;
      }
    });
    this.length += Buffer.byteLength(text);
  }

  replace(contents: string | Uint8Array): void {
    this.write(() => {
      // Windows does not rename over a file that is open.
      this.syncAndClose();
      const draft = new Draft(this.path);
      try {
        draft.write(contents);
        draft.commit();
      } finally {
        draft.discard();
      }
    });
    this.length = Buffer.byteLength(contents);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    try {
      this.syncAndClose();
    } catch (error) {
      throw fileError("write", this.path, error);
    } finally {
      this.lock.release();
    }
  }

  private syncAndClose(): void {
    const { file } = this;
    if (file === undefined) return;
    this.file = undefined;
    try {
      fsyncSync(file);
      syncFolderOf(this.path);
    } finally {
      closeSync(file);
    }
  }

  private write(action: () => void): void {
    if (this.isClosed) throw new ArbreError("CLOSED", `${this.path} is closed`);
    if (!this.lock.isHeld) throw new ArbreError("BAD_FILE", `the lock on ${this.path} was removed or taken over`);
    try {
      action();
    } catch (error) {
      throw fileError("write", this.path, error);
    }
  }
}
