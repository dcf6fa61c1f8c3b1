// Partial trees: a move to play when there is no time for a proof.

import { Budget } from "../engines/budget.js";
import type { Engine } from "../engines/engine.js";
import { type Game, orderedMovesOf, passesTurn, type State, stateAfter } from "../games/game.js";
import { hashOf } from "../games/identity.js";
import { boundFromTheEnds } from "../values/next-bound.js";
import { type Bounds, boundsOfMove, finalValue, intersect } from "../values/value.js";
import { narrow, testPosition } from "./quick-solve.js";

export interface Suggestion {
  readonly move: number;
  /** How many plies the deepest finished search looked. */
  readonly depth: number;
}

/** The limits of a look ahead. The time and the nodes may be infinite. */
export interface Reach {
  readonly depth: number;
  readonly milliseconds: number;
  readonly nodes: number;
}

/** Beyond any evaluation. */
const DECISIVE = 1e15;
const HINT_SLOTS = 1 << 16;
/** The share of the time and the nodes that goes to finding forced wins and losses. */
const TACTICS_SHARE = 0.2;
/** The share that goes to a depth which cannot be reached. */
const HOPELESS_SHARE = 0.02;

/** Depth-limited alpha-beta with the game's evaluation. Its values are guesses, and are never stored. */
class Estimator {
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
    if (final !== undefined) return Math.sign(final) * (DECISIVE + depth);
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

function toFront(moves: number[], move: number): number[] {
  return moves.includes(move) ? [move, ...moves.filter((other) => other !== move)] : moves;
}

/** Iterative deepening among `candidates`, until `maxDepth`, the end of the game, the budget or `givesUpAt`. */
export function deepen(
  game: Game,
  state: State,
  candidates: number[],
  maxDepth: number,
  budget: Budget,
  givesUpAt = (_depth: number): boolean => false,
): Suggestion {
  const estimator = new Estimator(game, budget);
  let suggestion = { move: candidates[0], depth: 0 };
  for (let depth = 1; depth <= maxDepth; depth++) {
    estimator.metHorizon = false;
    // The best move so far goes first, so even an unfinished pass can only improve on it.
    const { move, value } = estimator.bestOf(state, toFront(candidates, suggestion.move), depth, -Infinity, Infinity);
    suggestion = { move, depth: estimator.isStopped ? depth - 1 : depth };
    if (estimator.isStopped || !estimator.metHorizon || Math.abs(value) >= DECISIVE || givesUpAt(depth)) break;
  }
  return suggestion;
}

/** The moves that the exact engine, which sees forced lines much further, does not show to be worse than another. */
export function soundMoves(game: Game, engine: Engine, state: State, budget: Budget): number[] {
  const options = orderedMovesOf(game, state).map((move) => {
    const next = stateAfter(game, state, move);
    // A probe finds what an unfinished search for the outcome has left in the table.
    const probe = (bound: number): Bounds => testPosition(game, engine, next, bound, new Budget());
    return { move, next, after: intersect(probe(0), probe(1)) };
  });
  const isOpen = ({ after }: { after: Bounds }): boolean => after.min < after.max;
  const { limit } = budget;
  for (
    let nodes = 16;
    options.some(isOpen) && nodes < 2 ** 32 && budget.nodes < limit && !budget.isInterrupted;
    nodes *= 2
  ) {
    for (const option of options.filter(isOpen)) {
      budget.limit = Math.min(limit, budget.nodes + nodes);
      option.after = narrow(engine, option.next, option.after, boundFromTheEnds, budget);
    }
  }
  const worths = options.map(({ next, after }) => boundsOfMove(after, passesTurn(game, state, next)));
  const assured = Math.max(...worths.map(({ min }) => min));
  const hoped = Math.max(...worths.map(({ max }) => max));
  const isSound = ({ min, max }: Bounds): boolean => (assured > 0 ? min === assured : max >= Math.min(hoped, 0));
  return options.filter((_, index) => isSound(worths[index])).map(({ move }) => move);
}

export function lookAhead(
  game: Game,
  engine: Engine,
  state: State,
  { depth, milliseconds, nodes }: Reach,
  budget: Budget,
): Suggestion {
  const start = performance.now();
  const allow = (share: number): Budget =>
    Object.assign(budget, { deadline: start + milliseconds * share, limit: Math.floor(nodes * share) });
  const isLimited = milliseconds < Infinity || nodes < Infinity;
  const candidates = isLimited ? soundMoves(game, engine, state, allow(TACTICS_SHARE)) : orderedMovesOf(game, state);
  return deepen(game, state, candidates, depth, allow(1));
}

/** Looks as deep as was asked, unless that is plainly out of reach: then it leaves most of the limits to a proof. */
export function lookToDepth(
  game: Game,
  state: State,
  { depth, milliseconds, nodes }: Reach,
  budget: Budget,
): Suggestion {
  const start = performance.now();
  Object.assign(budget, { deadline: start + milliseconds, limit: nodes });
  return deepen(game, state, orderedMovesOf(game, state), depth, budget, (reached) => {
    const shareUsed = Math.max((performance.now() - start) / milliseconds, budget.nodes / nodes);
    // Each further ply at least doubles the work.
    return shareUsed > HOPELESS_SHARE && shareUsed * 2 ** (depth - reached) > 1;
  });
}
