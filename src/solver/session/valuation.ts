import { isSolved } from "../../engines/next-bound.js";
import type { Game } from "../../rules/games/game.js";
import { isScored } from "../../rules/games/line-game.js";
import { outcomeOf } from "../../rules/values/outcome.js";
import { ScoreScale, winScore } from "../../rules/values/score-scale.js";
import { type Bounds, exactly, pliesOf, WIN } from "../../rules/values/value.js";

import type { Throughput, Valuation } from "./result.js";

export function throughputOf(nodes: number, seconds: number): Throughput {
  return { nodes, seconds, nodesPerSecond: seconds > 0 ? Math.round(nodes / seconds) : 0 };
}

function scoreBounds(game: Game, empties: number, bounds: Bounds, weak: boolean): Bounds | null {
  if (!isScored(game)) return null;
  const isOver = bounds.min === WIN || bounds.max === -WIN;
  const scores = isOver
    ? exactly(Math.sign(bounds.min) * winScore(empties))
    : new ScoreScale(empties, game.rules.misere).scoresWithin(bounds);
  return weak ? { min: Math.sign(scores.min), max: Math.sign(scores.max) } : scores;
}

export function valuationOf(game: Game, empties: number, isOver: boolean, bounds: Bounds, weak: boolean): Valuation {
  const exact = !weak && bounds.min === bounds.max;
  if (game.isForMargin)
    return {
      outcome: outcomeOf(bounds),
      exact,
      plies: null,
      score: null,
      bounds: null,
      margin: exact ? bounds.min : null,
    };
  const distance = exact && bounds.min !== 0 ? pliesOf(bounds.min) : null;
  const scores = scoreBounds(game, empties, bounds, weak);
  return {
    outcome: outcomeOf(bounds),
    exact,
    plies: isOver ? 0 : distance,
    score: scores && isSolved(bounds, weak) ? scores.min : null,
    bounds: scores,
  };
}
