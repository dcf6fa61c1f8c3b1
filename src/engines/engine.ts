import type { State } from "../rules/games/game.js";
import type { Bounds } from "../rules/values/value.js";
import type { Budget } from "./budget.js";

/** A move, and where the engine has them, its guesses at the chance of a cut-off and at the nodes below it. */
export interface RankedMove {
  readonly move: number;
  readonly chance?: number;
  readonly nodes?: number;
}

/** All that the rest of arbre asks of a search. Positions given to it are unfinished. */
export interface Engine {
  /** The nodes that take some tens of milliseconds: the unit in which work is handed out. */
  readonly taskNodes: number;
  /** Whether threads that are given the same test divide its work among themselves. */
  readonly sharesWork?: boolean;
  /** For Lazy SMP. With a seed from 1, tests ignore other threads, and from 2 vary their order by it. 0 ends that. */
  vary(seed: number): void;
  /** The legal moves, in the order that a test of `bound` should try them. */
  orderedMoves(state: State, bound: number): number[];
  /** Whether it has guesses, and so whether `rankMoves` is worth a thread's time. */
  readonly predicts?: boolean;
  /** The same order, with all the thought that a test of at least `leastNodes` deserves. That may take a search. */
  rankMoves?(state: State, bound: number, leastNodes: number, budget: Budget): RankedMove[];
  /**
   * Is the position worth at least `bound`? The result decides that, unless the budget stopped the
   * search. With no nodes to spend, it tells what is known without a search.
   */
  test(state: State, bound: number, budget: Budget): Bounds;
  /** Whether the game turns on forced wins that `hunt` finds far sooner than `test` does. */
  readonly hunts?: boolean;
  /** A test that only looks for the win which would decide it. Failing, it proves nothing. The next hunt goes on from there. */
  hunt?(state: State, bound: number, budget: Budget): Bounds;
  /** A guess at a test, where the engine has one. It may order work, and never decide a value. */
  chanceOfPassing?(state: State, bound: number): number | undefined;
  /** Likewise, a guess at the nodes that a test would take with an empty table. */
  expectedNodes?(state: State, bound: number): number | undefined;
  /** Puts bounds that were costly to prove in the table. */
  remember(state: State, bounds: Bounds): void;
  /** A journal holds the costly results between these two calls, for the same engine on another machine to remember. */
  beginJournal?(): void;
  endJournal?(): Uint8Array;
  rememberJournal?(journal: Uint8Array): void;
  /** Running totals of table look-ups, and of those that spared a search. */
  tableUse(): { probes: number; hits: number };
}
