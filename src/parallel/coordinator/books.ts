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
  /** Whether one of them is a checkpoint. */
  readonly isRecording: boolean;
  lookUp(state: State): Bounds;
  bestMove(state: State): Candidate;
  /** The value of an unfinished position and a best move, if they follow from the records with no search. */
  answerFor(state: State, weak: boolean): Finding | undefined;
  /** Hears of a position that was solved with no graph, for a checkpoint to keep. */
  keep(state: State, finding: Finding, weak: boolean): void;
  /** A checkpoint marks the positions that a solve was in. This is the place of one among those, or else Infinity. */
  bookmarkRank(state: State): number;
}
