import { ArbreError } from "../../errors.js";
import { type Game, movesOf, orderedMovesOf, type State } from "../../games/game.js";
import { identityOf, symmetricIdentityOf } from "../../games/identity.js";
import type { Engine } from "../engine.js";
import { allocateShared } from "../memory.js";
import { Meter } from "../meter.js";
import { type Bounds, boundAfterMove, decides, finalValue, intersect, valueOfMove, WIN } from "../value.js";
import { Table } from "./table.js";

/** An unfinished game lasts at least one more ply. */
const UNFINISHED: Bounds = { min: 1 - WIN, max: WIN - 1 };
/** The verdict of a stopped search. */
const STOPPED = -2 * WIN;
const MAX_DEPTH = 4000;

export interface SharedTable {
  readonly kind: "general";
  readonly memory: WebAssembly.Memory;
  readonly tablesAt: number;
  readonly tableBytes: number;
}

export function shareTable(tableBytes: number): SharedTable {
  return { kind: "general", memory: allocateShared(tableBytes), tablesAt: 0, tableBytes };
}

function boundsFrom(verdict: number, bound: number): Bounds {
  return verdict >= bound ? { min: verdict, max: UNFINISHED.max } : { min: UNFINISHED.min, max: verdict };
}

/**
 * Null-window alpha-beta for any Game. Its only cut-off besides alpha-beta's is by distance, so a
 * test of "wins within n plies" ends after n, and is sound even where play can cycle.
 */
export class GeneralEngine implements Engine {
  readonly sliceNodes = 16_384;
  private readonly table: Table;
  /** A state to work in at each depth. */
  private readonly scratch: State[] = [];
  private meter = new Meter();
  private probes = 0;
  private hits = 0;

  constructor(
    private readonly game: Game,
    { memory, tableBytes }: SharedTable,
  ) {
    this.table = new Table(memory.buffer, tableBytes, identityOf(game, game.start()));
  }

  orderedMoves(state: State): number[] {
    return orderedMovesOf(this.game, state);
  }

  test(state: State, bound: number, meter: Meter): Bounds {
    const known = intersect(UNFINISHED, this.table.read(symmetricIdentityOf(this.game, state)));
    if (decides(known, bound)) return known;
    this.meter = meter;
    const verdict = this.search(state, bound, 0);
    return verdict === STOPPED ? known : intersect(known, boundsFrom(verdict, bound));
  }

  remember(state: State, bounds: Bounds): void {
    this.table.write(symmetricIdentityOf(this.game, state), bounds, this.sliceNodes);
  }

  tableUse(): { probes: number; hits: number } {
    return { probes: this.probes, hits: this.hits };
  }

  /** A proven minimum if it reaches `bound`, and otherwise a proven maximum. */
  private search(state: State, bound: number, depth: number): number {
    if (bound > UNFINISHED.max) return UNFINISHED.max;
    if (bound <= UNFINISHED.min) return UNFINISHED.min;
    // One ply settles these two, for less than the table would cost.
    if (bound === UNFINISHED.max || bound === UNFINISHED.min + 1) return this.tryMoves(state, bound, depth, movesOf);

    const identity = symmetricIdentityOf(this.game, state);
    const known = this.table.read(identity);
    this.probes++;
    if (decides(known, bound)) {
      this.hits++;
      return known.min >= bound ? known.min : known.max;
    }
    const nodesBefore = this.meter.nodes;
    const verdict = this.tryMoves(state, bound, depth, orderedMovesOf);
    if (verdict !== STOPPED) this.table.write(identity, boundsFrom(verdict, bound), this.meter.nodes - nodesBefore);
    return verdict;
  }

  private tryMoves(state: State, bound: number, depth: number, listMoves: typeof movesOf): number {
    if (this.meter.grant(1) === 0) return STOPPED;
    if (depth > MAX_DEPTH) {
      throw new ArbreError(
        "BAD_GAME",
        `a line of play is over ${MAX_DEPTH} plies long: if positions can recur, the game must declare cycles: true`,
      );
    }
    const { game } = this;
    const mover = game.toMove(state);
    this.scratch[depth] ??= state.slice();
    const next = this.scratch[depth];
    let best = -WIN;
    for (const move of listMoves(game, state)) {
      next.set(state);
      game.play(next, move);
      const turnPasses = game.toMove(next) !== mover;
      const after = finalValue(game, next) ?? this.search(next, boundAfterMove(bound, turnPasses), depth + 1);
      if (after === STOPPED) return STOPPED;
      best = Math.max(best, valueOfMove(after, turnPasses));
      if (best >= bound) break;
    }
    return best;
  }
}
