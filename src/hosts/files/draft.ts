import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";

/** Where a symbolic link leads, even if nothing is there yet. */
function targetOf(path: string): string {
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path))) : path;
}

/** New contents for a file, which take its place only once they are whole. Every draft must be discarded in the end. */
export class Draft {
  private readonly path: string;
  private readonly file: number;

  constructor(private readonly target: string) {
    const old = fs.statSync(target, { throwIfNoEntry: false });
    this.path = join(dirname(targetOf(target)), `.arbre-${randomUUID()}`);
    this.file = fs.openSync(this.path, "wx");
    // A second interrupt ends the program at once.
    process.once("exit", this.discard);
    if (old) fs.fchmodSync(this.file, old.mode | 0o200);
    if (old && process.getuid?.() === 0) fs.fchownSync(this.file, old.uid, old.gid);
  }

  write(piece: string | Uint8Array): void {
    fs.writeFileSync(this.file, piece);
  }

  commit(): void {
    fs.fsyncSync(this.file);
    fs.renameSync(this.path, targetOf(this.target));
  }

  readonly discard = (): void => {
    process.off("exit", this.discard);
    fs.closeSync(this.file);
    fs.rmSync(this.path, { force: true });
  };
}
