import type { Game, Player } from "../games/game.js";
import { isScored } from "../games/line-game.js";
import { isOutcomeKnown, isSolved } from "../values/next-bound.js";
import { ScoreScale, winScore } from "../values/score-scale.js";
import { type Bounds, exactly, pliesOf, WIN } from "../values/value.js";

export type Outcome = "win" | "draw" | "loss" | "unknown";

/** What is proven of a position or a move. */
export interface Valuation {
  outcome: Outcome;
  /** Whether the distance is proven too. */
  exact: boolean;
  /** Moves left until the win or loss, when the winner hurries and the loser delays. */
  plies: number | null;
  /** 0 for a draw, else 1 + half the cells left empty, negative for a loss. When weak: 1, 0 or -1. */
  score: number | null;
  /** What is proven of the score, where the game has one. */
  bounds: { min: number; max: number } | null;
}

export interface Throughput {
  nodes: number;
  seconds: number;
  nodesPerSecond: number;
}

/** The value of a position, for the side to move. */
export interface Result extends Valuation, Throughput {
  /** The position, as canonical text. */
  position: string;
  toMove: Player;
  /** A move proven to achieve the value. */
  bestMove: string | null;
  /** The move to play, proven or not. */
  suggestedMove: string | null;
  /** How many plies the search behind an unproven suggestion looked. */
  depth: number | null;
  /** Whether a book or a checkpoint had the value. */
  fromBook: boolean;
  threads: number;
  tableBytes: number;
}

export function throughputOf(nodes: number, seconds: number): Throughput {
  return { nodes, seconds, nodesPerSecond: seconds > 0 ? Math.round(nodes / seconds) : 0 };
}

function outcomeOf(bounds: Bounds): Outcome {
  if (!isOutcomeKnown(bounds)) return "unknown";
  if (bounds.min > 0) return "win";
  return bounds.max < 0 ? "loss" : "draw";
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
  const hasDistance = exact && bounds.min !== 0;
  const scores = scoreBounds(game, empties, bounds, weak);
  return {
    outcome: outcomeOf(bounds),
    exact,
    plies: isOver ? 0 : hasDistance ? pliesOf(bounds.min) : null,
    score: scores && isSolved(bounds, weak) ? scores.min : null,
    bounds: scores,
  };
}
