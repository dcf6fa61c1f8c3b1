import type { Engine } from "../../engines/engine.js";
import type { Notify } from "../../errors.js";
import type { Books } from "../../parallel/coordinator/split-tree.js";
import type { Game, State } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import { type Bounds, intersect, UNKNOWN } from "../../rules/values/value.js";
import type { Book } from "./book.js";
import { parseBook } from "./parse.js";
import type { Storage } from "./storage.js";
import { BookWriter } from "./writer.js";

/**
 * A subtree is recorded once it has cost so many nodes, and this share of the work so far. Its record is dropped again
 * when an ancestor is settled, unless it was costly enough to last: other paths lead there too, and an outline needs it.
 */
const PASSING = { nodes: 1000, share: 1e-5 };
const LASTING = { nodes: 1e7, share: 1e-4 };

/** A solver's books, and the checkpoint that it adds to. */
export class BookSet implements Books {
  private readonly books: Book[] = [];
  private checkpoint?: BookWriter;
  private nodesRecorded = 0;
  /** The keys of the records that may be dropped. None that the file held before is among them. */
  private readonly passing = new Set<string>();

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
    const reaches = (least: typeof LASTING): boolean =>
      nodes >= Math.max(least.nodes, least.share * this.nodesRecorded);
    if (!checkpoint || !reaches(PASSING) || checkpoint.book.game.result(state) !== undefined) return false;
    const lasts = reaches(LASTING);
    const key = symmetricKeyOf(checkpoint.book.game, state);
    if (lasts) this.passing.delete(key);
    else if (!checkpoint.book.has(state)) this.passing.add(key);
    checkpoint.record(state, bounds);
    if (lasts && nodes < Infinity) this.nodesRecorded += nodes;
    return lasts;
  }

  release(state: State): void {
    const { checkpoint } = this;
    if (checkpoint && this.passing.delete(symmetricKeyOf(checkpoint.book.game, state))) checkpoint.drop(state);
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
