import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileError } from "../files/errors.js";
import { write } from "./output.js";
import { notify } from "./terminal.js";

/** Where a symbolic link leads, even if nothing is there yet. */
function targetOf(path: string): string {
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path))) : path;
}

/** A file that a flag names. Made before the work, it refuses a path that could not take the result. */
export class OutputFile {
  private readonly old?: fs.Stats;

  constructor(readonly path: string) {
    this.old = this.orFail(() => fs.statSync(path, { throwIfNoEntry: false }));
    this.orFail(() => {
      if (this.isStandardOutput) return;
      if (this.old?.isDirectory() || /(?:^|[\\/])$/.test(path)) throw { code: "EISDIR" };
      if (this.old) fs.accessSync(path, fs.constants.W_OK);
      if (!this.isDevice) this.withDraft(() => {});
    });
  }

  get isStandardOutput(): boolean {
    const { dev, ino } = fs.fstatSync(process.stdout.fd);
    return this.old?.dev === dev && this.old.ino === ino;
  }

  /** A failure leaves whatever a plain file held before. */
  async write(content: string): Promise<void> {
    if (this.isStandardOutput) return write(content);
    if (this.old?.isFIFO()) notify(`${this.path} is a pipe: waiting until it is read`);
    this.orFail(() => (this.isDevice ? fs.writeFileSync(this.path, content) : this.replace(content)));
  }

  /** A pipe or a device is written in place: renaming a file over it would destroy it. */
  private get isDevice(): boolean {
    return this.old !== undefined && !this.old.isFile();
  }

  private replace(content: string): void {
    const { old } = this;
    this.withDraft((draft, target) => {
      if (old) fs.chmodSync(draft, old.mode | 0o200);
      if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
      fs.writeFileSync(draft, content, { flush: true });
      fs.renameSync(draft, target);
    });
  }

  private withDraft(use: (draft: string, target: string) => void): void {
    const target = targetOf(this.path);
    const draft = join(dirname(target), `.arbre-${randomUUID()}`);
    fs.writeFileSync(draft, "", { flag: "wx" });
    try {
      use(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }

  private orFail<Out>(action: () => Out): Out {
    try {
      return action();
    } catch (error) {
      throw fileError("write", this.path, error);
    }
  }
}
