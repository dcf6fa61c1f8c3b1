// The windows that textbook alpha-beta would have in a tree that is unfolded bit by bit.

import type { Player } from "../../../browser.js";
import type { Winner } from "../../views/words.js";

/** What the first player is sure of, and what the second can hold it to: 1 for a win of the first's, and -1 for a loss. */
export interface SearchWindow {
  readonly alpha: number;
  readonly beta: number;
}

export const OPEN_WINDOW: SearchWindow = { alpha: -Infinity, beta: Infinity };
const VALUES = { first: 1, draw: 0, second: -1 };

export function isClosed(window?: SearchWindow): boolean {
  return window !== undefined && window.alpha >= window.beta;
}

/** The window once some moves have been searched, which lead to these winners. */
export function narrowed({ alpha, beta }: SearchWindow, mover: Player, winners: readonly Winner[]): SearchWindow {
  const values = winners.flatMap((winner) => (winner === "unknown" ? [] : VALUES[winner]));
  return mover === "first" ? { alpha: Math.max(alpha, ...values), beta } : { alpha, beta: Math.min(beta, ...values) };
}
