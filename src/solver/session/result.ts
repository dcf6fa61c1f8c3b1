// What a solver's calls give.

import type { Row } from "../../rules/datasets/row.js";
import type { Player } from "../../rules/games/game.js";
import type { Outcome } from "../../rules/values/outcome.js";

/** What is proven of a position or a move. */
export interface Valuation {
  outcome: Outcome;
  /** Whether the distance is proven too, or with the option `margin` the margin. */
  exact: boolean;
  /** Moves left until the win or loss, when the winner hurries and the loser delays. */
  plies: number | null;
  /** 0 for a draw, else 1 + half the cells left empty, negative for a loss. When weak: 1, 0 or -1. */
  score: number | null;
  /** What is proven of the score, where the game has one. */
  bounds: { min: number; max: number } | null;
  /** Present with the option `margin`: the points by which the side to move ends ahead, or null unless `exact`. */
  margin?: number | null;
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
  /** With the option `estimate`, if a sample can tell: how much longer the search would take. */
  secondsLeft?: number;
  /** Beside that estimate: the range that the truth probably lies in. */
  secondsLeftRange?: { min: number; max: number };
  /** And the nodes that the rest would take. */
  nodesLeft?: number;
  /** Why the value is unknown, if more time would not help; or why there is no estimate. */
  reason?: string;
}

export interface SolveResult extends Result {
  perThread: Throughput[];
  /** The best line, if it was asked for. It ends early if the search was stopped or play repeats. */
  pv?: string[];
}

/** A move's value for the player who makes it. `plies` counts the move itself. */
export interface MoveValue extends Pick<Valuation, "margin"> {
  move: string;
  outcome: Outcome;
  plies: number | null;
  score: number | null;
  /** Whether it is proven that no move is better. */
  best: boolean;
  /** Present while any move is unknown: a guess from -1 to 1 that ranks the moves. It proves nothing. */
  estimate?: number;
}

export interface Analysis extends Result {
  /** Every legal move, in board order. */
  moves: MoveValue[];
  /** Those that are proven to achieve the value. */
  bestMoves: string[];
}

export interface BadRow {
  input: string;
  error: string;
}

/**
 * `slower` keeps the outcome, by a worse score. A `mistake` draws a win or loses a draw, and a `blunder` loses a win.
 * `unknown` comes of a limit.
 */
export type MoveVerdict = "best" | "slower" | "mistake" | "blunder" | "illegal" | "unknown";

export interface Judgement {
  move: string;
  verdict: MoveVerdict;
  /** The moves that had been played before it, if the position tells. */
  ply: number | null;
}

/** A row's result, with how that differs from the row's label if it was checked; or why the row is bad. */
export type RowResult =
  | {
      row: Row;
      result: Result & Partial<Pick<Analysis, "moves" | "bestMoves"> & Judgement & Review>;
      difference?: string;
      /** Present if the difference is only that the search was stopped. */
      unfinished?: true;
      error?: undefined;
    }
  | { row: Row; error: string; result?: undefined; difference?: undefined; unfinished?: undefined };

export interface ReviewedMove {
  ply: number;
  player: Player;
  move: string;
  /** What the player had, and what was left after the move. */
  before: Outcome;
  after: Outcome;
  /** The plies to the end after best play, this move included. */
  plies: number | null;
  gaveAway: "win" | "draw" | null;
  verdict: MoveVerdict;
  bestMove: string | null;
}

export interface Review {
  position: string;
  review: ReviewedMove[];
}

export interface ChosenMove {
  move: string;
  /** What the search proved, at the perfect level. */
  result: Result | null;
}

export interface Progress extends Throughput, Pick<Result, "secondsLeftRange"> {
  bounds: Valuation["bounds"];
  outcome: Outcome;
  subtreesSettled: number;
  /** Whether the threads are choosing which move to search first, so that `nodes` grows slowly. */
  isOrdering: boolean;
  /** The moves that are being searched, from the position on. */
  line: string[];
  /** What is proven of each move of the position so far, and the nodes that it has taken. */
  moves: (MoveValue & { nodes: number })[];
  /** In `review`, the moves that are judged so far. The last are judged first. */
  review?: ReviewedMove[];
  /** How many a compact proof has so far, once it is being written. */
  positions?: number;
  /** While a compact proof is written: estimates of the share that is done, from 0 to 1, and of the time left. Else null. */
  fraction: number | null;
  secondsLeft: number | null;
}
