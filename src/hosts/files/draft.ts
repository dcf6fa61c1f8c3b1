import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { ArbreError } from "../../errors.js";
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

/** Even root may be refused, in a container. An owner may have no number there, and some file systems have no owners. */
function whereAllowed(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!["EPERM", "EACCES", "EINVAL", "ENOTSUP", "ENOSYS"].includes((error as NodeJS.ErrnoException).code ?? ""))
      throw error;
  }
}

/** The owner goes last, since only the owner may change the rest. */
function copyAccess(file: number, { mode, uid, gid }: fs.Stats): void {
  const unchanged = -1;
  whereAllowed(() => fs.fchmodSync(file, mode | 0o200));
  whereAllowed(() => fs.fchownSync(file, unchanged, gid));
  whereAllowed(() => fs.fchownSync(file, uid, unchanged));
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
    if (old) copyAccess(this.file, old);
  }

  write(piece: string | Uint8Array): void {
    fs.writeFileSync(this.file, piece);
  }

  /**
   * @param findObstacle is asked at the last moment why the file must not be replaced. If it gives a reason, both are
   * kept: the draft takes a name beside the file, and an error says which.
   */
  commit(findObstacle?: () => string | undefined): void {
    fs.fsyncSync(this.file);
    const obstacle = findObstacle?.();
    const path = obstacle ? `${this.target}.kept-${randomUUID().slice(0, 8)}` : targetOf(this.target);
    fs.renameSync(this.path, path);
    syncFolderOf(path);
    if (obstacle) throw new ArbreError("BAD_FILE", `${obstacle}, and is left alone: the work is in ${path}`);
  }

  readonly discard = (): void => {
    process.off("exit", this.discard);
    fs.closeSync(this.file);
    fs.rmSync(this.path, { force: true });
  };
}
