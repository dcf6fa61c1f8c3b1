import type { Finding } from "../../engines/quick-solve.js";
import type { State } from "../../rules/games/game.js";
import type { Bounds } from "../../rules/values/value.js";

/** A move, and the least that it is proven to be worth. */
export interface Candidate {
  readonly move?: number;
  readonly worth: number;
}

export const NO_MOVE: Candidate = { worth: -Infinity };

export function better(a: Candidate, b: Candidate): Candidate {
  return b.worth > a.worth ? b : a;
}

/** Proven bounds that outlive a search: books and checkpoints. */
export interface Books {
  readonly isRecording: boolean;
  lookUp(state: State): Bounds;
  bestMove(state: State): Candidate;
  /** The value of an unfinished position and a best move, if they follow from the records with no search. */
  answerFor(state: State, weak: boolean): Finding | undefined;
  /** Hears of a solved position, whose value and best move a checkpoint must have however cheap they were. */
  keep(state: State, finding: Finding, weak: boolean): void;
  /** Hears of each settled subtree, with the nodes that no lasting record accounts for. Says if it made one. */
  offer(state: State, bounds: Bounds, nodes: number): boolean;
  /** Hears of each open subtree that has a lasting record beneath it. */
  bookmark(state: State): void;
  /** Which of the bookmarks a position has, from the oldest at 0. One that has none has Infinity. */
  bookmarkRank(state: State): number;
  /** Hears of each subtree that no open question depends on any more. */
  release(state: State): void;
}
