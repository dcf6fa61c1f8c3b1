import { appendFileSync, closeSync, existsSync, fsyncSync, openSync, realpathSync, truncateSync } from "node:fs";
import lockfile from "proper-lockfile";
import { ArbreError } from "../../errors.js";
import type { AppendableFile } from "../../solver/books/storage.js";
import { Draft } from "../files/draft.js";
import { fileError } from "../files/errors.js";
import { readBookFile } from "./book-files.js";

/** A live writer touches its lock every second. The retries outlast the time in which a dead one's goes stale. */
const LOCKING = { stale: 3000, update: 1000, realpath: false, retries: { retries: 45, factor: 1, minTimeout: 100 } };

/** A file under a lock, to which each text is added whole or not at all. */
export class LockedFile implements AppendableFile {
  contents: Uint8Array = new Uint8Array();
  private file?: number;
  private length = 0;
  private unlock?: () => Promise<void>;
  private hasLostLock = false;

  private constructor(private readonly path: string) {}

  static async open(path: string): Promise<LockedFile> {
    const locked = new LockedFile(path);
    try {
      await locked.lock();
      if (existsSync(path)) locked.contents = readBookFile(path);
      locked.length = locked.contents.length;
      locked.file = openSync(path, "a");
      return locked;
    } catch (error) {
      await locked.close();
      throw fileError("write", path, error);
    }
  }

  /** By path, since Windows does not truncate through a descriptor that appends. */
  truncate(length: number): void {
    try {
      truncateSync(this.path, length);
      this.length = length;
    } catch (error) {
      throw fileError("write", this.path, error);
    }
  }

  append(text: string): void {
    const file = this.requireOpen();
    try {
      appendFileSync(file, text);
      this.length += Buffer.byteLength(text);
    } catch (error) {
      // A later record must not land behind half of this one.
      this.truncate(this.length);
      throw fileError("write", this.path, error);
    }
  }

  replace(contents: string | Uint8Array): void {
    // Windows does not rename over a file that is open.
    closeSync(this.requireOpen());
    this.file = undefined;
    let draft: Draft | undefined;
    try {
      draft = new Draft(this.path);
      draft.write(contents);
      draft.commit();
      this.length = Buffer.byteLength(contents);
      this.file = openSync(this.path, "a");
    } catch (error) {
      throw fileError("write", this.path, error);
    } finally {
      draft?.discard();
    }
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

  private requireOpen(): number {
    if (this.file === undefined) throw new ArbreError("CLOSED", `${this.path} is closed`);
    if (this.hasLostLock) throw new ArbreError("BAD_FILE", `the lock on ${this.path} was removed or taken over`);
    return this.file;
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
}
