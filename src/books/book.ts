import { type Bounds, intersect, UNKNOWN } from "../engines/value.js";
import type { Game, State } from "../games/game.js";
import { symmetricKeyOf } from "../games/identity.js";
import { parseStored } from "../notation/stored.js";
import type { BookRecord } from "./format.js";

/** Proven bounds in memory, with one entry for a position and its symmetric images. */
export class Book {
  private readonly entries = new Map<string, BookRecord>();

  constructor(readonly game: Game) {}

  lookUp(state: State): Bounds {
    if (this.entries.size === 0) return UNKNOWN;
    return this.entries.get(symmetricKeyOf(this.game, state))?.bounds ?? UNKNOWN;
  }

  /** Takes in a record of `state`, and returns all that is now known of it. */
  add(state: State, record: BookRecord): Bounds {
    const key = symmetricKeyOf(this.game, state);
    const bounds = intersect(record.bounds, this.entries.get(key)?.bounds ?? UNKNOWN);
    this.entries.set(key, { ...record, bounds });
    return bounds;
  }

  records(): BookRecord[] {
    return [...this.entries.values()];
  }

  stateOf({ position, toMove }: BookRecord): State {
    return parseStored(this.game, position, toMove);
  }
}
