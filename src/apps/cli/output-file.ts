import * as fs from "node:fs";
import { clearDraftsBeside, Draft } from "../../hosts/files/draft.js";
import { fileError } from "../../hosts/files/errors.js";
import { ArbreError } from "../../index.js";
import { writeBytes } from "./output.js";
import { notify } from "./terminal.js";

const BOOK_MAGIC = "arbre-book";
/** Enough for the byte-order mark that an editor may have put before it. */
const HEAD_BYTES = 64;

function isBook(path: string): boolean {
  const file = fs.openSync(path, "r");
  const head = Buffer.alloc(HEAD_BYTES);
  fs.readSync(file, head);
  fs.closeSync(file);
  return head.toString().trimStart().startsWith(BOOK_MAGIC);
}

/** Another command may have taken the name while the work went on. */
function obstacleAt(path: string): string | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats === undefined) return undefined;
  if (!stats.isFile()) return `${path} is not a plain file now`;
  return isBook(path) ? `${path} is a book or a checkpoint now` : undefined;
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
      if (this.isDevice) return;
      if (this.old && isBook(path))
        throw new ArbreError("BAD_FILE", `${path} is a book or a checkpoint: choose another file, or remove it first`);
      clearDraftsBeside(path);
      new Draft(path).discard();
    });
  }

  get isStandardOutput(): boolean {
    // Windows numbers its files past 2^53, and gives 0 where it has no number.
    const { dev, ino } = fs.fstatSync(process.stdout.fd, { bigint: true });
    const named = this.old && fs.statSync(this.path, { bigint: true, throwIfNoEntry: false });
    return ino !== 0n && named?.dev === dev && named.ino === ino;
  }

  write(content: string): Promise<void> {
    return this.fill((put) => put(content));
  }

  /** Writes all that `produce` puts. A failure of either leaves whatever a plain file held before. */
  async fill<Out>(produce: (put: typeof writeBytes) => Promise<Out>): Promise<Out> {
    if (this.isStandardOutput) return produce(writeBytes);
    if (this.isDevice) return this.fillDevice(produce);
    const draft = this.orFail(() => new Draft(this.path));
    try {
      const produced = await produce(async (piece) => this.orFail(() => draft.write(piece)));
      this.orFail(() => draft.commit(() => obstacleAt(this.path)));
      return produced;
    } finally {
      draft.discard();
    }
  }

  /** A pipe or a device is written in place: renaming a file over it would destroy it. */
  private get isDevice(): boolean {
    return this.old !== undefined && !this.old.isFile();
  }

  /** Only once the work is over: a write can block, and no signal would be heard meanwhile. */
  private async fillDevice<Out>(produce: (put: typeof writeBytes) => Promise<Out>): Promise<Out> {
    const pieces: Buffer[] = [];
    const produced = await produce(async (piece) => void pieces.push(Buffer.from(piece)));
    if (this.old?.isFIFO()) notify(`${this.path} is a pipe: waiting until it is read`);
    this.orFail(() => fs.writeFileSync(this.path, Buffer.concat(pieces)));
    return produced;
  }

  private orFail<Out>(action: () => Out): Out {
    try {
      return action();
    } catch (error) {
      throw fileError("write", this.path, error);
    }
  }
}
