// A lock that only its owner's death frees. The libraries' locks go by a timer, and are lost in a pause.
//
// The lock is a folder. Whoever wants it puts a file there, and has it if no other live process has one.

import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ArbreError } from "../../errors.js";
import { targetOf } from "./identity.js";
import { isLeftBehind, newOwnedName } from "./owner.js";

/** Two who come at once both step back, and try again after different pauses. */
const TRIES = 12;
const LONGEST_PAUSE_MILLISECONDS = 150;
/** A process on another machine cannot be asked, so it shows that it lives by touching its file. */
const TOUCH_MILLISECONDS = 1000;
const SILENCE_MILLISECONDS = 60_000;

export class Lock {
  private readonly own: string;
  private timer?: NodeJS.Timeout;

  private constructor(private readonly folder: string) {
    this.own = join(folder, newOwnedName());
  }

  static async take(path: string): Promise<Lock> {
    const lock = new Lock(`${targetOf(path)}.lock`);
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
    for (const other of fs.readdirSync(this.folder).map((name) => join(this.folder, name))) {
      if (other === this.own) continue;
      if (!isLeftBehind(other, SILENCE_MILLISECONDS)) return false;
      fs.rmSync(other, { force: true });
    }
    process.once("exit", this.release);
    this.timer = setInterval(() => fs.utimes(this.own, new Date(), new Date(), () => {}), TOUCH_MILLISECONDS).unref();
    return true;
  }
}
