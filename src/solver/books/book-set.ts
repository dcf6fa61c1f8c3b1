import type { Engine } from "../../engines/engine.js";
import type { Notify } from "../../errors.js";
import type { Books } from "../../parallel/coordinator/split-tree.js";
import type { Game, State } from "../../rules/games/game.js";
import { type Bounds, intersect, UNKNOWN } from "../../rules/values/value.js";
import type { Book } from "./book.js";
import { parseBook } from "./parse.js";
import type { Storage } from "./storage.js";
import { BookWriter } from "./writer.js";

/** A subtree that took fewer nodes is quicker to search again than to record. */
const MIN_NODES = 1000;
/** Nor is one recorded that is less than this share of the work so far, so the file grows with the log of the work. */
const MIN_SHARE = 1e-5;

/** A solver's books, and the checkpoint that it adds to. */
export class BookSet implements Books {
  private readonly books: Book[] = [];
  private checkpoint?: BookWriter;
  private nodesRecorded = 0;

  static async open(
    storage: Storage,
    game: Game,
    { book, checkpoint }: { book?: string | false; checkpoint?: string },
    notify: Notify,
  ): Promise<BookSet> {
    const set = new BookSet();
    if (typeof book === "string") set.add(parseBook(await storage.readBook(book), book, game, notify).book);
    if (checkpoint !== undefined) {
      set.checkpoint = await BookWriter.open(storage, checkpoint, game, notify);
      set.add(set.checkpoint.book);
      const { size } = set.checkpoint.book;
      if (size > 0) notify(`resuming from ${checkpoint}: recovered ${size} settled subtree${size === 1 ? "" : "s"}`);
    }
    return set;
  }

  get isEmpty(): boolean {
    return this.books.length === 0;
  }

  get isRecording(): boolean {
    return this.checkpoint !== undefined;
  }

  add(book: Book): void {
    this.books.push(book);
  }

  lookUp(state: State): Bounds {
    return this.books.reduce((known, book) => intersect(known, book.lookUp(state)), UNKNOWN);
  }

  offer(state: State, bounds: Bounds, nodes: number): boolean {
    const { checkpoint } = this;
    if (!checkpoint || nodes < Math.max(MIN_NODES, MIN_SHARE * this.nodesRecorded)) return false;
    if (checkpoint.book.game.result(state) === undefined) checkpoint.record(state, bounds);
    if (nodes < Infinity) this.nodesRecorded += nodes;
    return true;
  }

  /** Puts every entry in the table, where a search finds it by whichever path it arrives. */
  teach(engine: Engine): void {
    for (const book of this.books) {
      for (const { state, bounds } of book.entries()) engine.remember(state, bounds);
    }
  }

  async close(): Promise<void> {
    await this.checkpoint?.close();
  }
}
