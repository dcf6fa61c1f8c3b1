import { type Game, orderedMovesOf, passesTurn, type State } from "../../rules/games/game.js";
import { hashOf } from "../../rules/games/identity.js";
import { finalValue } from "../../rules/values/value.js";
import type { Budget } from "../budget.js";

/** A finished game is worth this, which is more than any evaluation. */
export const DECISIVE = 1e15;
const HINT_SLOTS = 1 << 16;

/** Depth-limited alpha-beta with the game's evaluation. Its values are guesses, and are never stored. */
export class Estimator {
  isStopped = false;
  /** Whether the last search left any line unfinished. */
  metHorizon = false;
  /** The move that was best last time, by hash. It only orders moves, so collisions are harmless. */
  private readonly hints = new Int32Array(HINT_SLOTS);

  constructor(
    private readonly game: Game,
    private readonly budget: Budget,
  ) {}

  bestOf(
    state: State,
    moves: number[],
    depth: number,
    floor: number,
    ceiling: number,
  ): { move: number; value: number } {
    const { game } = this;
    const next = state.slice();
    let best = { move: moves[0], value: -Infinity };
    for (const move of moves) {
      next.set(state);
      game.play(next, move);
      const low = Math.max(floor, best.value);
      const value = passesTurn(game, state, next)
        ? -this.valueOf(next, depth - 1, -ceiling, -low)
        : this.valueOf(next, depth - 1, low, ceiling);
      if (this.isStopped) break;
      if (value > best.value) best = { move, value };
      if (value >= ceiling) break;
    }
    return best;
  }

  private valueOf(state: State, depth: number, floor: number, ceiling: number): number {
    const final = finalValue(this.game, state);
    if (final !== undefined) return Math.sign(final) * (DECISIVE + (this.game.isForMargin ? Math.abs(final) : depth));
    if (depth === 0) {
      this.metHorizon = true;
      return this.game.evaluate?.(state) ?? 0;
    }
    this.isStopped = this.budget.grant(1) === 0;
    if (this.isStopped) return 0;
    const slot = hashOf(state) % HINT_SLOTS;
    const { move, value } = this.bestOf(
      state,
      toFront(orderedMovesOf(this.game, state), this.hints[slot] - 1),
      depth,
      floor,
      ceiling,
    );
    if (value > floor) this.hints[slot] = move + 1;
    return value;
  }
}

export function toFront(moves: number[], move: number): number[] {
  return moves.includes(move) ? [move, ...moves.filter((other) => other !== move)] : moves;
}
