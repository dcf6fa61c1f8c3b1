// Three searches as the textbooks give them, to measure the real one against. Each finds only who wins:
// 1 for the first player, who maximises, -1 for the second, who minimises, and 0 for a draw.

import { type Game, movesOf, type State, stateAfter } from "../rules/games/game.js";
import { keyOf } from "../rules/games/identity.js";
import type { Budget } from "./budget.js";
import { MAX_DEPTH, refuseEndlessPlay } from "./general/general-engine.js";

export const TEXTBOOK_SEARCHES = ["minimax", "alphabeta", "table"] as const;
export type TextbookSearch = (typeof TEXTBOOK_SEARCHES)[number];

const VALUES = { first: 1, draw: 0, second: -1 };
/** The table starts afresh when it has this many entries. */
const MAX_ENTRIES = 4_000_000;

class OutOfBudget extends Error {}

export class Textbook {
  /** Every position that was met, finished games included. */
  visited = 0;
  private readonly known = new Map<string, { min: number; max: number }>();

  constructor(
    private readonly game: Game,
    private readonly budget: Budget,
  ) {}

  /** The value of a position, or undefined if the budget ran out. */
  run(search: TextbookSearch, state: State): number | undefined {
    try {
      return search === "minimax" ? this.minimax(state, 0) : this[search](state, -Infinity, Infinity, 0);
    } catch (error) {
      if (error instanceof OutOfBudget) return undefined;
      throw error;
    }
  }

  /** Tries every move, and takes the best. */
  private minimax(state: State, depth: number): number {
    const final = this.visit(state, depth);
    if (final !== undefined) return final;
    const values = movesOf(this.game, state).map((move) => this.minimax(stateAfter(this.game, state, move), depth + 1));
    return this.game.toMove(state) === "first" ? Math.max(...values) : Math.min(...values);
  }

  /**
   * The first player is sure of `alpha` elsewhere, and the second of `beta`. Once those meet, one of the two would never
   * let play come here, so the other moves do not matter. A result outside the window is only a bound on the value.
   */
  private alphabeta(state: State, alpha: number, beta: number, depth: number, below = this.alphabeta): number {
    const final = this.visit(state, depth);
    if (final !== undefined) return final;
    const maximises = this.game.toMove(state) === "first";
    for (const move of movesOf(this.game, state)) {
      const value = below.call(this, stateAfter(this.game, state, move), alpha, beta, depth + 1);
      if (maximises) alpha = Math.max(alpha, value);
      else beta = Math.min(beta, value);
      if (alpha >= beta) break;
    }
    return maximises ? alpha : beta;
  }

  /** Alpha-beta that remembers its bounds, since many orders of moves lead to one position. */
  private table(state: State, alpha: number, beta: number, depth: number): number {
    const key = keyOf(this.game, state);
    const { min, max } = this.known.get(key) ?? { min: -Infinity, max: Infinity };
    if (min >= beta || max <= alpha || min === max) {
      this.visited++;
      return min >= beta ? min : max;
    }
    const value = this.alphabeta(state, alpha, beta, depth, this.table);
    if (this.known.size === MAX_ENTRIES) this.known.clear();
    this.known.set(key, { min: value > alpha ? value : min, max: value < beta ? value : max });
    return value;
  }

  /** Counts a position, and gives its value if the game is over. */
  private visit(state: State, depth: number): number | undefined {
    const result = this.game.result(state);
    if (result === undefined && this.budget.grant(1) === 0) throw new OutOfBudget();
    if (depth > MAX_DEPTH) refuseEndlessPlay();
    this.visited++;
    return result && VALUES[result];
  }
}
