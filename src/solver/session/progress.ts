// What a search tells of itself while it runs.

import { isBestAmong } from "../../engines/next-bound.js";
import type { Search } from "../../parallel/coordinator/search.js";
import { type Game, moveText, type State } from "../../rules/games/game.js";
import { emptyCellsOf } from "../../rules/games/line-game.js";
import { formatMoves } from "../../rules/notation/notation.js";
import { type Bounds, UNKNOWN } from "../../rules/values/value.js";
import { outlookOf } from "./outlook.js";
import type { MoveValue, Progress } from "./result.js";
import { throughputOf, valuationOf } from "./valuation.js";

/** @param whole what is proven of the position itself */
export function moveValueOf(
  game: Game,
  state: State,
  move: number,
  worth: Bounds,
  whole: Bounds,
  weak: boolean,
): MoveValue {
  const { outcome, plies, score, margin } = valuationOf(game, emptyCellsOf(game, state), false, worth, weak);
  const best = isBestAmong(worth, whole, weak);
  return { move: moveText(game, state, move), outcome, plies, score, ...(game.isForMargin && { margin }), best };
}

/** @param game the rules, with the columns numbered as the caller has them */
export function progressOf(game: Game, search: Search, weak: boolean): Progress {
  const { subject: state, seconds } = search;
  const isOver = game.result(state) !== undefined;
  const outlook = outlookOf(search, state);
  const whole = outlook?.graph.bounds ?? UNKNOWN;
  const { bounds, outcome } = valuationOf(game, emptyCellsOf(game, state), isOver, whole, weak);
  const moves = (isOver ? [] : game.moves(state)).map((move) => ({
    ...moveValueOf(game, state, move, outlook?.graph.worths.get(move) ?? UNKNOWN, whole, weak),
    nodes: outlook?.nodesByMove.get(move) ?? 0,
  }));
  return {
    bounds,
    outcome,
    line: formatMoves(game, state, outlook?.line ?? []),
    moves,
    isOrdering: search.isOrdering,
    subtreesSettled: search.subtreesSettled,
    fraction: null,
    secondsLeft: null,
    ...throughputOf(search.liveNodes, seconds),
  };
}
