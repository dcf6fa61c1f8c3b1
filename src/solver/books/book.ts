import type { Game, State } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import { PositionSet } from "../../rules/games/position-set.js";
import { type Bounds, intersect, UNKNOWN } from "../../rules/values/value.js";
import type { BookRecord } from "./format.js";

/** A record with its position read. */
export interface BookEntry extends BookRecord {
  readonly state: State;
}

/** Proven bounds in memory, with one entry for a position and its symmetric images. */
export class Book {
  private readonly positions: PositionSet;
  /** These three are indexed by the number that `positions` gives a position. */
  private readonly texts: (string | undefined)[] = [];
  private readonly minima: number[] = [];
  private readonly maxima: number[] = [];
  /** The records with no bounds, oldest first. Each marks where a search had got to, until one bears on the outcome. */
  readonly bookmarks = new Map<string, BookRecord>();

  constructor(readonly game: Game) {
    this.positions = new PositionSet(game, true);
  }

  get size(): number {
    return this.positions.size;
  }

  lookUp(state: State): Bounds {
    return this.size === 0 ? UNKNOWN : this.boundsAt(this.positions.indexOf(state));
  }

  /** Grows with each position that is added, and is -1 for one that never was. */
  rankOf(state: State): number {
    return this.positions.indexOf(state);
  }

  has(state: State): boolean {
    return this.texts[this.positions.indexOf(state)] !== undefined;
  }

  forget(state: State): void {
    const index = this.positions.indexOf(state);
    [this.texts[index], this.minima[index], this.maxima[index]] = [undefined, UNKNOWN.min, UNKNOWN.max];
  }

  /** Takes in a record of `state`, and returns all that is now known of it. */
  add(state: State, record: BookRecord): Bounds {
    if (record.bounds.min === UNKNOWN.min && record.bounds.max === UNKNOWN.max) {
      this.bookmarks.set(symmetricKeyOf(this.game, state), record);
      return this.lookUp(state);
    }
    const bearsOnOutcome = record.bounds.min >= 0 || record.bounds.max <= 0;
    if (bearsOnOutcome && this.bookmarks.size > 0) this.bookmarks.delete(symmetricKeyOf(this.game, state));
    const index = this.positions.add(state);
    const bounds = intersect(record.bounds, this.boundsAt(index));
    this.texts[index] ??= record.position;
    this.minima[index] = bounds.min;
    this.maxima[index] = bounds.max;
    return bounds;
  }

  *entries(): Generator<BookEntry> {
    for (const [index, position] of this.texts.entries()) {
      if (position === undefined) continue;
      const state = this.positions.at(index);
      yield { position, toMove: this.game.toMove(state), bounds: this.boundsAt(index), state };
    }
  }

  private boundsAt(index: number): Bounds {
    return index >= 0 && index < this.minima.length ? { min: this.minima[index], max: this.maxima[index] } : UNKNOWN;
  }
}
