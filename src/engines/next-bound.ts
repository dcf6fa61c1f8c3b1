// Which bound to search next, on the way from what is known of a value to the value itself.

import type { Game } from "../rules/games/game.js";
import { type Bounds, pliesOf, WIN } from "../rules/values/value.js";

/** Iterative deepening goes no further than this. */
export const MAX_DEEPENING = 200;

export function isOutcomeKnown({ min, max }: Bounds): boolean {
  return min > 0 || max < 0 || min === max;
}

export function isSolved(bounds: Bounds, weak: boolean): boolean {
  return weak ? isOutcomeKnown(bounds) : bounds.min === bounds.max;
}

/** What to ask of a position whose outcome is open. If it is lost, asking for a draw first saves a search. */
export type Approach = "win first" | "draw first" | "deepening";

/** The outcome first, then ever quicker wins or losses. Each step reuses most of the one before. */
function boundFromTheMiddle({ min, max }: Bounds, approach: Approach): number {
  if (min > 0) return min + 1;
  if (approach === "draw first" && min < 0 && max > 0) return 0;
  return max > 0 ? 1 : max;
}

/** The quickest win or loss not yet ruled out: iterative deepening. */
function boundFromTheEnds({ min, max }: Bounds): number | undefined {
  const bound = max > 0 && (min >= 0 || max >= -min) ? max : min + 1;
  return pliesOf(bound) > MAX_DEEPENING ? undefined : bound;
}

/**
 * The bound to search next, or undefined if no search can tell more. Where play can cycle, only "wins within
 * n plies" is free of the path taken, so there a search always deepens.
 */
export function nextBound(
  { cycles }: Game,
  known: Bounds,
  weak: boolean,
  approach: Approach = "win first",
): number | undefined {
  if (isSolved(known, weak)) return undefined;
  if (cycles) return boundFromTheEnds(known);
  return (approach === "deepening" ? boundFromTheEnds(known) : undefined) ?? boundFromTheMiddle(known, approach);
}

/** What a move must be worth to count as best in a solved position. */
export function targetOf({ min, max }: Bounds, weak: boolean): number {
  if (!weak || min === max) return min;
  return min > 0 ? 1 : -WIN;
}

/** The bound whose search names a best move of a solved position. A draw amid cycles has none: it would have no horizon. */
export function boundForBestMove({ cycles }: Game, known: Bounds, weak: boolean): number | undefined {
  return cycles && known.min === 0 && known.max === 0 ? undefined : targetOf(known, weak);
}

/** Whether a move is proven to achieve a position's value. When weak, all winning moves tie. */
export function isBestAmong(move: Bounds, position: Bounds, weak: boolean): boolean {
  if (!isSolved(position, weak)) return false;
  return weak ? Math.sign(move.min) === Math.sign(position.min) : move.min === position.min;
}
