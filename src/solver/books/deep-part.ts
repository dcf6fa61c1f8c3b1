import { messageOf, type Notify } from "../../errors.js";
import type { State } from "../../rules/games/game.js";
import type { CompactBook } from "./compact-book.js";

/** The rest of a book of which only the top has been downloaded. */
export class DeepPart {
  private download?: Promise<void>;

  constructor(
    private readonly book: CompactBook,
    private readonly fetchWhole: () => Promise<CompactBook>,
    private readonly notify: Notify,
  ) {}

  /** Begins to complete the book, if a position or its children may be in the part that is missing. It gives the end of that. */
  reach(state: State): Promise<void> | undefined {
    const { shelves } = this.book;
    const ply = this.book.plyOf(state);
    if (shelves.slice(ply, ply + 2).every(({ size }) => size > 0)) return undefined;
    return this.complete();
  }

  complete(): Promise<void> {
    this.download ??= this.fetchWhole().then(
      (whole) => void this.book.shelves.splice(0, Infinity, ...whole.shelves),
      (error) => {
        this.download = undefined;
        this.notify(`the deep part of the book is not to be had, so a search takes its place: ${messageOf(error)}`);
      },
    );
    return this.download;
  }
}
