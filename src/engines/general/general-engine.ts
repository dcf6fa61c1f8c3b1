import { ArbreError } from "../../errors.js";
import { type Game, movesOf, orderedMovesOf, type Player, type State } from "../../rules/games/game.js";
import { identityOf, symmetricIdentityOf } from "../../rules/games/identity.js";
import {
  type Bounds,
  boundAfterMove,
  decides,
  finalValue,
  intersect,
  valueOfMove,
  WIN,
} from "../../rules/values/value.js";
import { type Budget, NO_NODES } from "../budget.js";
import type { Engine } from "../engine.js";
import { allocateShared } from "../memory.js";
import { Table } from "./table.js";

/** An unfinished game lasts at least one more ply. */
const UNFINISHED: Bounds = { min: 1 - WIN, max: WIN - 1 };
/** The verdict of a stopped search. */
const STOPPED = -2 * WIN;
const MAX_DEPTH = 4000;

export interface TablePlan {
  readonly kind: "general";
  readonly tableBytes: number;
}

export interface SharedTable extends TablePlan {
  readonly memory: WebAssembly.Memory;
}

export function shareTable(tableBytes: number): SharedTable {
  return { kind: "general", tableBytes, memory: allocateShared(tableBytes) };
}

/** A position on the line of play that is being searched. */
interface Node {
  readonly state: State;
  readonly bound: number;
  /** Absent if the result is not worth storing. */
  readonly identity: State | undefined;
  readonly mover: Player;
  readonly moves: number[];
  readonly nodesBefore: number;
  tried: number;
  best: number;
  /** Whether the move being tried passes the turn. */
  turnPasses: boolean;
}

function boundsFrom(verdict: number, bound: number): Bounds {
  return verdict >= bound ? { min: verdict, max: UNFINISHED.max } : { min: UNFINISHED.min, max: verdict };
}

/**
 * Null-window alpha-beta for any Game. Its only cut-off besides alpha-beta's is by distance, so a
 * test of "wins within n plies" ends after n, and is sound even where play can cycle.
 */
export class GeneralEngine implements Engine {
  readonly taskNodes = 16_384;
  private readonly table: Table;
  /** A state to work in at each depth. */
  private readonly scratch: State[] = [];
  private budget = NO_NODES;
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

  test(state: State, bound: number, budget: Budget): Bounds {
    const known = intersect(UNFINISHED, this.table.read(symmetricIdentityOf(this.game, state)));
    if (decides(known, bound)) return known;
    this.budget = budget;
    const verdict = this.search(state, bound);
    return verdict === STOPPED ? known : intersect(known, boundsFrom(verdict, bound));
  }

  remember(state: State, bounds: Bounds): void {
    this.table.write(symmetricIdentityOf(this.game, state), bounds, this.taskNodes);
  }

  tableUse(): { probes: number; hits: number } {
    return { probes: this.probes, hits: this.hits };
  }

  /**
   * A proven minimum if it reaches `bound`, and otherwise a proven maximum. It keeps a stack of its own,
   * since a thread's may not hold the longest line of play.
   */
  private search(root: State, rootBound: number): number {
    const { game } = this;
    const line: Node[] = [];
    let verdict = this.enter(line, root, rootBound);
    while (line.length > 0 && verdict !== STOPPED) {
      const node = line[line.length - 1];
      if (verdict !== undefined) node.best = Math.max(node.best, valueOfMove(verdict, node.turnPasses));
      if (node.best >= node.bound || node.tried === node.moves.length) {
        verdict = node.best;
        if (node.identity)
          this.table.write(node.identity, boundsFrom(verdict, node.bound), this.budget.nodes - node.nodesBefore);
        line.pop();
        continue;
      }
      this.scratch[line.length] ??= root.slice();
      const next = this.scratch[line.length];
      next.set(node.state);
      game.play(next, node.moves[node.tried++]);
      node.turnPasses = game.toMove(next) !== node.mover;
      verdict = finalValue(game, next) ?? this.enter(line, next, boundAfterMove(node.bound, node.turnPasses));
    }
    return verdict as number;
  }

  /** Gives a verdict that takes no search, or else puts the position on the line. */
  private enter(line: Node[], state: State, bound: number): number | undefined {
    const { game } = this;
    if (bound > UNFINISHED.max) return UNFINISHED.max;
    if (bound <= UNFINISHED.min) return UNFINISHED.min;
    // One ply settles these two, for less than the table would cost.
    const isShallow = bound === UNFINISHED.max || bound === UNFINISHED.min + 1;
    const identity = isShallow ? undefined : symmetricIdentityOf(game, state);
    if (identity) {
      const known = this.table.read(identity);
      this.probes++;
      if (decides(known, bound)) {
        this.hits++;
        return known.min >= bound ? known.min : known.max;
      }
    }
    const nodesBefore = this.budget.nodes;
    if (this.budget.grant(1) === 0) return STOPPED;
    if (line.length > MAX_DEPTH) {
      throw new ArbreError(
        "BAD_GAME",
        `a line of play is over ${MAX_DEPTH} plies long: if positions can recur, the game must declare cycles: true`,
      );
    }
    const moves = isShallow ? movesOf(game, state) : orderedMovesOf(game, state);
    const mover = game.toMove(state);
    line.push({ state, bound, identity, mover, moves, tried: 0, best: -WIN, turnPasses: true, nodesBefore });
    return undefined;
  }
}
