import type { Engine } from "../../engines/engine.js";
import { isSolved, targetOf } from "../../engines/next-bound.js";
import type { Finding } from "../../engines/quick-solve.js";
import type { Notify } from "../../errors.js";
import { type Books, better, type Candidate, NO_MOVE } from "../../parallel/coordinator/books.js";
import { type Game, passesTurn, type State, stateAfter } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import {
  type Bounds,
  bestOf,
  boundsAfterMove,
  boundsOfMove,
  exactly,
  finalValue,
  intersect,
  reconcile,
  UNKNOWN,
} from "../../rules/values/value.js";
import { Book } from "./book.js";
import { CompactBook } from "./compact-book.js";
import { DeepPart } from "./deep-part.js";
import { BUILT_IN, parseEitherBook } from "./parse.js";
import type { Storage } from "./storage.js";
import { BookWriter } from "./writer.js";

/**
 * A subtree is recorded once it has cost so many nodes, and this share of the work so far. Its record is dropped again
 * when an ancestor is settled, unless it was costly enough to last: other paths lead there too, and an outline needs it.
 */
const PASSING = { nodes: 1000, share: 1e-5 };
const LASTING = { nodes: 1e7, share: 1e-4 };

interface RecordedMove {
  readonly move: number;
  readonly worth: Bounds;
  readonly rank: number;
}

/** A solver's books, and the checkpoint that it adds to. */
export class BookSet implements Books {
  private readonly books: (Book | CompactBook)[] = [];
  private deepPart?: DeepPart;
  private checkpoint?: BookWriter;
  private nodesRecorded = 0;
  /** The keys of the records that may be dropped. None that the file held before is among them. */
  private readonly passing = new Set<string>();

  private constructor(private readonly game: Game) {}

  static async open(
    storage: Storage,
    game: Game,
    { book: names, checkpoint }: { book?: string | readonly string[] | false; checkpoint?: string },
    notify: Notify,
  ): Promise<BookSet> {
    const set = new BookSet(game);
    for (const book of new Set([names || []].flat())) {
      const whole = async (): Promise<Book | CompactBook> =>
        parseEitherBook(await storage.readBook(book), book, game, notify);
      const top = book === BUILT_IN ? await storage.readBuiltInTop?.() : undefined;
      const first = top ? parseEitherBook(top, book, game, notify) : await whole();
      set.add(first);
      if (top) set.deepPart = new DeepPart(first as CompactBook, whole as () => Promise<CompactBook>, notify);
    }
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

  add(book: Book | CompactBook): void {
    this.books.push(book);
  }

  /** Sends for any part of a book that this position calls for. Nothing waits for that, since a download can stall. */
  reach(state: State): Promise<void> | undefined {
    return this.deepPart?.reach(state);
  }

  async whenWhole(): Promise<void> {
    await this.deepPart?.complete();
  }

  lookUp(state: State): Bounds {
    return this.books.reduce((known, book) => intersect(known, book.lookUp(state)), UNKNOWN);
  }

  bestMove(state: State): Candidate {
    return better(this.storedMove(state), this.bestChild(this.movesFrom(state)));
  }

  answerFor(state: State, weak: boolean): Finding | undefined {
    if (this.isEmpty) return undefined;
    const answerFrom = (bounds: Bounds, { move, worth }: Candidate): Finding | undefined =>
      isSolved(bounds, weak) && worth >= targetOf(bounds, weak) ? { bounds, move } : undefined;
    const own = this.lookUp(state);
    const stored = answerFrom(own, this.storedMove(state));
    if (stored) return stored;
    const moves = this.movesFrom(state);
    return answerFrom(reconcile(own, bestOf(moves.map(({ worth }) => worth))), this.bestChild(moves));
  }

  /** A best move is recorded as the value of the position after it. */
  keep(state: State, { bounds, move }: Finding, weak: boolean): void {
    if (!this.checkpoint) return;
    if (move !== undefined) {
      const next = stateAfter(this.game, state, move);
      const worth = { min: targetOf(bounds, weak), max: bounds.max };
      this.offer(next, boundsAfterMove(worth, passesTurn(this.game, state, next)), Infinity);
    }
    this.offer(state, bounds, Infinity);
  }

  /** Hears of a settled subtree, with the nodes that no lasting record accounts for. Says if it made a lasting one. */
  offer(state: State, bounds: Bounds, nodes: number): boolean {
    const { checkpoint } = this;
    const reaches = (least: typeof LASTING): boolean =>
      nodes >= Math.max(least.nodes, least.share * this.nodesRecorded);
    if (!checkpoint || !reaches(PASSING) || this.game.result(state) !== undefined) return false;
    const lasts = reaches(LASTING);
    const key = symmetricKeyOf(this.game, state);
    if (lasts) this.passing.delete(key);
    else if (!checkpoint.book.has(state)) this.passing.add(key);
    checkpoint.record(state, bounds);
    if (lasts && nodes < Infinity) this.nodesRecorded += nodes;
    return lasts;
  }

  bookmark(state: State): void {
    const { checkpoint } = this;
    if (checkpoint && !checkpoint.book.bookmarks.has(symmetricKeyOf(this.game, state))) checkpoint.bookmark(state);
  }

  bookmarkRank(state: State): number {
    const bookmarks = this.checkpoint?.book.bookmarks;
    const key = bookmarks?.size ? symmetricKeyOf(this.game, state) : "";
    return bookmarks?.has(key) ? [...bookmarks.keys()].indexOf(key) : Infinity;
  }

  /** Hears of a subtree that no open node depends on any more. */
  release(state: State): void {
    const { checkpoint } = this;
    if (checkpoint && this.passing.delete(symmetricKeyOf(this.game, state))) checkpoint.drop(state);
  }

  /** Puts every entry of the text books in the table, where a search finds it by whichever path it arrives. */
  teach(engine: Engine): void {
    for (const book of this.books.filter((each) => each instanceof Book)) {
      for (const { state, bounds } of book.entries()) engine.remember(state, bounds);
    }
  }

  async close(): Promise<void> {
    await this.checkpoint?.close();
  }

  private storedMove(state: State): Candidate {
    const answers = this.books.map((book) => (book instanceof CompactBook ? book.find(state) : undefined));
    return answers
      .map((found) => (found ? { move: found.move, worth: found.bounds.min } : NO_MOVE))
      .reduce(better, NO_MOVE);
  }

  private movesFrom(state: State): RecordedMove[] {
    const { game } = this;
    return game.moves(state).map((move) => {
      const next = stateAfter(game, state, move);
      const final = finalValue(game, next);
      const after = final === undefined ? this.lookUp(next) : exactly(final);
      const rank = this.checkpoint?.book.rankOf(next) ?? -1;
      return { move, worth: boundsOfMove(after, passesTurn(game, state, next)), rank };
    });
  }

  /** Of moves that tie, the one recorded first. So later records do not change the choice, and a rerun repeats it. */
  private bestChild(moves: RecordedMove[]): Candidate {
    const byAge = moves.toSorted((a, b) => a.rank - b.rank);
    return byAge.map(({ move, worth }) => ({ move, worth: worth.min })).reduce(better, NO_MOVE);
  }
}
