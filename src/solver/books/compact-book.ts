import type { State } from "../../rules/games/game.js";
import { isSetUp } from "../../rules/games/legal-state.js";
import { EMPTY, type LineGame } from "../../rules/games/line-game.js";
import { type Bounds, exactly, UNKNOWN } from "../../rules/values/value.js";
import { codeOf, leastView, stonesOf, type View, viewsOf } from "./position-code.js";
import { type CompactRecord, Shelf } from "./shelf.js";

/** A position's value, and a move that achieves it. */
interface StoredValue {
  readonly bounds: Bounds;
  readonly move: number;
}

/** Solved positions of a line game, a few bytes each, which are searched where they lie. */
export class CompactBook {
  private readonly views: View[];

  /**
   * @param isWeak whether its scores are 1, 0 and -1, for the outcome alone
   * @param shelves one for each ply from 0
   */
  constructor(
    readonly game: LineGame,
    readonly isWeak: boolean,
    readonly shelves: Shelf[] = [],
  ) {
    this.views = viewsOf(game.rules);
  }

  get size(): number {
    return this.shelves.reduce((total, { size }) => total + size, 0);
  }

  plyOf(state: State): number {
    return this.game.cells - this.game.count(state, EMPTY);
  }

  find(state: State): StoredValue | undefined {
    const shelf = this.shelves.at(this.plyOf(state));
    // A code has only the stones, and a set-up may have the same ones with the other side to move.
    if (!shelf || isSetUp(this.game, state)) return undefined;
    const view = leastView(this.views, state as Uint8Array);
    const record = shelf.find(codeOf(this.game.rules, state as Uint8Array, view));
    return record && { bounds: this.boundsOf(record, shelf), move: this.moveShown(record.move, view) };
  }

  lookUp(state: State): Bounds {
    return this.find(state)?.bounds ?? UNKNOWN;
  }

  /** The entry of a number below `size`. The shallowest come first. */
  entryAt(index: number): StoredValue & { state: Uint8Array } {
    let ply = 0;
    let rest = index;
    while (rest >= this.shelves[ply].size) rest -= this.shelves[ply++].size;
    const record = this.shelves[ply].at(rest);
    const state = this.game.setUp(stonesOf(this.game.rules, record.code, ply), ply % 2 === 0 ? "first" : "second");
    return { state, bounds: this.boundsOf(record, this.shelves[ply]), move: record.move };
  }

  recordOf(state: State, score: number, move: number): CompactRecord {
    const view = leastView(this.views, state as Uint8Array);
    const inverse = view.map((_, cell) => view.indexOf(cell));
    return { code: codeOf(this.game.rules, state as Uint8Array, view), score, move: this.moveShown(move, inverse) };
  }

  add(ply: number, records: readonly CompactRecord[]): void {
    if (records.length === 0) return;
    while (this.shelves.length <= ply) this.shelves.push(new Shelf(this.game.rules, this.shelves.length));
    this.shelves[ply] = this.shelves[ply].with(records);
  }

  private boundsOf({ score }: CompactRecord, { scale }: Shelf): Bounds {
    if (!this.isWeak || score === 0) return scale.valuesWithin(exactly(score));
    return scale.valuesWithin(score > 0 ? { min: 1, max: scale.range.max } : { min: scale.range.min, max: -1 });
  }

  /** The move on the board that a move in its image shows. */
  private moveShown(move: number, view: View): number {
    const { gravity, rows } = this.game.rules;
    return gravity ? Math.floor(view[move * rows] / rows) : view[move];
  }
}
