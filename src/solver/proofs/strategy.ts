import type { Player } from "../../rules/games/game.js";

/** A position in a strategy that has been checked. */
export interface Place {
  /** The same for each way of reaching it. */
  readonly key: string | number;
  /** The prover's move, if it is the prover's turn in an unfinished game. */
  readonly move?: number;
  /** In a win, a bound on the plies that the strategy can still take. */
  readonly plies: number | null;
  /** Whether a pairing plays the rest. */
  readonly isPaired: boolean;
  /** The move must be legal, and at the prover's turn the strategy's own. */
  after(move: number): Place;
}

/** The winner's first place, or for a draw each side's. */
export type Strategies = Map<Player, Place>;
