// One scale for every game, for the side to move: a win in n plies is worth WIN - n, a loss in
// n plies n - WIN, and a draw 0. So the winner hurries and the loser delays.
// In a game that is played for its margin, the value is that margin, whatever the plies.

import { ArbreError } from "../../errors.js";
import { type Game, MAX_MARGIN, type State } from "../games/game.js";

export const WIN = 32_000;

/** What is proven of a value. */
export interface Bounds {
  readonly min: number;
  readonly max: number;
}

export const UNKNOWN: Bounds = { min: -WIN, max: WIN };

export function exactly(value: number): Bounds {
  return { min: value, max: value };
}

export function intersect(a: Bounds, b: Bounds): Bounds {
  return { min: Math.max(a.min, b.min), max: Math.min(a.max, b.max) };
}

/** The intersection of bounds from different sources, one of which could be false. */
export function reconcile(a: Bounds, b: Bounds): Bounds {
  const both = intersect(a, b);
  if (both.min <= both.max) return both;
  throw new ArbreError(
    "CHECK_FAILED",
    "two results contradict each other: a book is false, or the game breaks its contract",
  );
}

/** Whether `bounds` answer the question "is the value at least `bound`?". */
export function decides(bounds: Bounds, bound: number): boolean {
  return bounds.min >= bound || bounds.max < bound;
}

export function pliesOf(value: number): number {
  return WIN - Math.abs(value);
}

/** The value of a finished game, or undefined if play goes on. */
export function finalValue(game: Game, state: State): number | undefined {
  const result = game.result(state);
  if (result === undefined) return undefined;
  const size = game.isForMargin ? Math.abs(game.margin?.(state) as number) : WIN;
  if (result === "draw") return 0;
  return result === game.toMove(state) ? size : -size;
}

/** How much a ply changes a value. Every win or loss is far from 0, and a draw or a margin has no distance. */
function stepOf(value: number): number {
  return Math.abs(value) > MAX_MARGIN + 1 ? Math.sign(value) : 0;
}

/** What a move is worth, given the value of the position after it. */
export function valueOfMove(after: number, turnPasses: boolean): number {
  const onePlyLonger = after - stepOf(after);
  return turnPasses ? 0 - onePlyLonger : onePlyLonger;
}

/** The inverse: the value of the position after a move that is worth `value`. */
export function valueAfterMove(value: number, turnPasses: boolean): number {
  const onePlyShorter = value + stepOf(value);
  return turnPasses ? 0 - onePlyShorter : onePlyShorter;
}

/** What a position is worth, given what each of its moves is. */
export function bestOf(moves: readonly Bounds[]): Bounds {
  return moves.reduce((a, b) => ({ min: Math.max(a.min, b.min), max: Math.max(a.max, b.max) }));
}

export function boundsOfMove(after: Bounds, turnPasses: boolean): Bounds {
  return {
    min: valueOfMove(turnPasses ? after.max : after.min, turnPasses),
    max: valueOfMove(turnPasses ? after.min : after.max, turnPasses),
  };
}

/** The inverse: what is proven of the position after a move, given what the move is worth. */
export function boundsAfterMove(worth: Bounds, turnPasses: boolean): Bounds {
  return intersect(UNKNOWN, {
    min: valueAfterMove(turnPasses ? worth.max : worth.min, turnPasses),
    max: valueAfterMove(turnPasses ? worth.min : worth.max, turnPasses),
  });
}

/** The bound to search after a move, in order to learn whether the move is worth `bound`. */
export function boundAfterMove(bound: number, turnPasses: boolean): number {
  const shifted = bound + stepOf(bound);
  return turnPasses ? 1 - shifted : shifted;
}
