// A lock that only its owner's death frees. The libraries' locks go by a timer, and are lost in a pause.
//
// The lock is a folder. Whoever wants it puts a file there, and has it if no other live process has one.

import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ArbreError } from "../../errors.js";
import { targetOf } from "./identity.js";
import { isLeftBehind, isOwnedName, newOwnedName } from "./owner.js";
import { hasWriter } from "./processes.js";

/** Two who come at once both step back, and try again after different pauses. */
const TRIES = 12;
const LONGEST_PAUSE_MILLISECONDS = 150;
/** A process on another machine cannot be asked, so it shows that it lives by touching its file. */
const TOUCH_MILLISECONDS = 1000;
const SILENCE_MILLISECONDS = 60_000;

/** Each hard link has a lock of its own, so a writer through another must be looked for. */
function isWrittenByAnotherName(path: string): boolean {
  const stats = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
  if (!stats?.isFile()) return false;
  return stats.nlink > 1n && hasWriter(stats);
}

export class Lock {
  private readonly folder: string;
  private readonly own: string;
  private timer?: NodeJS.Timeout;

  private constructor(readonly target: string) {
    this.folder = `${target}.lock`;
    this.own = join(this.folder, newOwnedName());
  }

  static async take(path: string): Promise<Lock> {
    if (isWrittenByAnotherName(path))
      throw new ArbreError("BAD_FILE", `${path} is locked: another process is writing to it, or to a hard link to it`);
    const lock = new Lock(targetOf(path));
    for (let tries = 0; tries < TRIES; tries++) {
      if (lock.tryToTake()) return lock;
      lock.release();
      await sleep(LONGEST_PAUSE_MILLISECONDS * Math.random());
    }
    throw new ArbreError(
      "BAD_FILE",
      `${path} is locked: another process is writing to it (if none is, remove ${lock.folder})`,
    );
  }

  get isHeld(): boolean {
    return fs.existsSync(this.own);
  }

  readonly release = (): void => {
    clearInterval(this.timer);
    process.off("exit", this.release);
    try {
      fs.rmSync(this.own, { force: true });
      fs.rmdirSync(this.folder);
    } catch {
      // Another process has a file there, or has removed the folder.
    }
  };

  private tryToTake(): boolean {
    fs.mkdirSync(this.folder, { recursive: true });
    try {
      fs.writeFileSync(this.own, "");
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
      throw error;
    }
    // A file manager may have left a file of its own there, such as .DS_Store.
    for (const name of fs.readdirSync(this.folder).filter(isOwnedName)) {
      const other = join(this.folder, name);
      if (other === this.own) continue;
      if (!isLeftBehind(other, SILENCE_MILLISECONDS)) return false;
      fs.rmSync(other, { force: true });
    }
    process.once("exit", this.release);
    this.timer = setInterval(() => fs.utimes(this.own, new Date(), new Date(), () => {}), TOUCH_MILLISECONDS).unref();
    return true;
  }
}
