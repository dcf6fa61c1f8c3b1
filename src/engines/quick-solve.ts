import { type Game, passesTurn, type State, stateAfter } from "../rules/games/game.js";
import {
  type Bounds,
  boundAfterMove,
  boundsOfMove,
  decides,
  exactly,
  finalValue,
  intersect,
  UNKNOWN,
} from "../rules/values/value.js";
import type { Budget } from "./budget.js";
import type { Engine } from "./engine.js";
import { type Approach, boundForBestMove, isSolved, nextBound } from "./next-bound.js";

/** What is proven of a position. `move` is there once it is solved, unless the game is over. */
export interface Finding {
  readonly bounds: Bounds;
  readonly move?: number;
  /** The whole best line, where it came at no extra cost. */
  readonly line?: number[];
}

/** The share of the nodes kept back to look for a short win that the main search wandered past. */
const SPRINT_SHARE = 0.2;

export function searchPosition(game: Game, engine: Engine, state: State, bound: number, budget: Budget): Bounds {
  const final = finalValue(game, state);
  return final === undefined ? engine.search(state, bound, budget) : exactly(final);
}

/** A win needs only the search for a win, and a loss only the search for a draw. So the likelier of the two decides. */
export function approachTo({ predictor }: Engine, state: State): Approach {
  const chanceOfLoss = 1 - (predictor?.chanceOfPassing(state, 0) ?? 1);
  return chanceOfLoss > 0 && chanceOfLoss > (predictor?.chanceOfPassing(state, 1) ?? 1) ? "draw first" : "win first";
}

/** A guess at the cost of both searches for the outcome: the engine's, or failing that the game's far rougher one. */
export function nodesForOutcome(game: Game, { predictor }: Engine, state: State): number {
  if (!predictor) return game.expectedNodes?.(state) ?? 0;
  return predictor.expectedNodes(state, 1) + predictor.expectedNodes(state, 0);
}

/** Searches the bounds that `choose` picks, until the value is known, it picks none, or the budget runs out. */
export function narrow(
  engine: Engine,
  state: State,
  known: Bounds,
  choose: (known: Bounds) => number | undefined,
  budget: Budget,
): Bounds {
  let bounds = known;
  while (bounds.min < bounds.max) {
    const bound = choose(bounds);
    if (bound === undefined) break;
    bounds = intersect(bounds, engine.search(state, bound, budget));
    if (!decides(bounds, bound)) break;
  }
  return bounds;
}

function moveWorth(game: Game, engine: Engine, state: State, target: number, budget: Budget): number | undefined {
  return engine.orderedMoves(state, target).find((move) => {
    const next = stateAfter(game, state, move);
    const turnPasses = passesTurn(game, state, next);
    const after = searchPosition(game, engine, next, boundAfterMove(target, turnPasses), budget);
    return boundsOfMove(after, turnPasses).min >= target;
  });
}

/** Solves a position on this thread alone, if the budget is enough. */
export function quickSolve(game: Game, engine: Engine, state: State, weak: boolean, budget: Budget): Finding {
  const final = finalValue(game, state);
  if (final !== undefined) return { bounds: exactly(final) };

  const beforeSprint = budget.part({ nodes: budget.limit - Math.min(budget.limit, engine.taskNodes) * SPRINT_SHARE });
  const approach = approachTo(engine, state);
  const first = narrow(engine, state, UNKNOWN, (known) => nextBound(game, known, weak, approach), beforeSprint);
  const bounds = narrow(engine, state, first, (known) => nextBound(game, known, weak, "deepening"), budget);
  const target = isSolved(bounds, weak) ? boundForBestMove(game, bounds, weak) : undefined;
  return { bounds, move: target === undefined ? undefined : moveWorth(game, engine, state, target, budget) };
}
