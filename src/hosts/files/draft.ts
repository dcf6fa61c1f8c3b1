import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { targetOf } from "./identity.js";
import { isLeftBehind, newOwnedName } from "./owner.js";

const PREFIX = ".arbre-";
/** A draft may lie untouched for as long as a solve takes. */
const PATIENCE_MILLISECONDS = 90 * 86_400_000;

/** A new name outlasts a power cut only once its folder is synced. Windows, and some file systems, have no such call. */
export function syncFolderOf(path: string): void {
  let folder: number | undefined;
  try {
    folder = fs.openSync(dirname(targetOf(path)), "r");
    fs.fsyncSync(folder);
  } catch (error) {
    if (!["EISDIR", "EINVAL", "EPERM", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  } finally {
    if (folder !== undefined) fs.closeSync(folder);
  }
}

/** Removes the drafts beside a file that killed processes have left. */
export function clearDraftsBeside(path: string): void {
  const folder = dirname(targetOf(path));
  try {
    for (const name of fs.readdirSync(folder)) {
      const draft = join(folder, name);
      if (name.startsWith(PREFIX) && isLeftBehind(draft, PATIENCE_MILLISECONDS)) fs.rmSync(draft);
    }
  } catch {
    // They are another user's, or the folder may not be listed.
  }
}

/** New contents for a file, which take its place only once they are whole. Every draft must be discarded in the end. */
export class Draft {
  private readonly path: string;
  private readonly file: number;

  constructor(private readonly target: string) {
    const old = fs.statSync(target, { throwIfNoEntry: false });
    this.path = join(dirname(targetOf(target)), PREFIX + newOwnedName());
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
    syncFolderOf(this.target);
  }

  readonly discard = (): void => {
    process.off("exit", this.discard);
    fs.closeSync(this.file);
    fs.rmSync(this.path, { force: true });
  };
}
