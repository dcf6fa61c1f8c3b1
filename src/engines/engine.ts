import type { State } from "../rules/games/game.js";
import type { Bounds } from "../rules/values/value.js";
import type { Budget } from "./budget.js";

/** A move, and where there is a predictor, its guesses at the chance of a cut-off and at the nodes below it. */
export interface OrderedMove {
  readonly move: number;
  readonly chance?: number;
  readonly nodes?: number;
}

/** Guesses at a null-window search. They may order work, and never decide a value. */
export interface Predictor {
  /** The chance that the position is worth at least `bound`. There is none near the end, or before the weights are loaded. */
  chanceOfPassing(state: State, bound: number): number | undefined;
  /** The nodes that it would take with an empty table. */
  expectedNodes(state: State, bound: number): number;
  /** The moves, with all the thought that a search of at least `leastNodes` deserves. That may take a search of its own. */
  order(state: State, bound: number, leastNodes: number, budget: Budget): OrderedMove[];
}

/** Costly results, for the same engine on another machine. They come in pages: the board's own, then each adviser's. */
export interface Journal {
  /** What the other threads have proven since the last call, as far as it is worth telling to so many. */
  read(readers: number): Uint8Array[];
  remember(pages: readonly Uint8Array[]): void;
}

/** What one thread can do. Positions given to it are unfinished. */
export interface Engine {
  /** The nodes that take some tens of milliseconds: the unit in which work is handed out. */
  readonly taskNodes: number;
  /** Whether threads that are given the same search divide its work among themselves. */
  readonly sharesWork: boolean;
  /**
   * A null-window search: is the position worth at least `bound`? The result decides that, unless the budget stopped the
   * search. With no nodes to spend, it tells what is known without a search.
   */
  search(state: State, bound: number, budget: Budget): Bounds;
  /** The legal moves, in the order that such a search should try them. */
  orderedMoves(state: State, bound: number): number[];
  /** For Lazy SMP. With a seed from 1, searches ignore other threads, and from 2 vary their order by it. 0 ends that. */
  vary(seed: number): void;
  /** Puts bounds that were costly to prove in the table. */
  remember(state: State, bounds: Bounds): void;
  /** Running totals of table look-ups, and of those that spared a search. */
  tableUse(): { probes: number; hits: number };

  readonly predictor?: Predictor;
  /** The moves of a position that has taken so many nodes, with the help of playouts if they have proved their worth. */
  readonly orderByPlayouts?: (state: State, bound: number, nodes: number, budget: Budget) => OrderedMove[];
  readonly journal?: Journal;
  /** Looks only for a forced win that would decide the bound. Failing, it proves nothing, and the next call goes on from there. */
  readonly searchThreatSpace?: (state: State, bound: number, budget: Budget) => Bounds;
}
