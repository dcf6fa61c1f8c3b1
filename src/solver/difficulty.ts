import type { Game, State } from "../games/game.js";
import { EMPTY, LineGame } from "../games/line-game.js";

/**
 * A rough measure of the work in a position: the empty cells of a Connect Four board that would be as
 * hard. Every four more cost about ten times as much.
 */
export function difficultyOf(game: LineGame, state: State): number {
  const { gravity, popout, misere, line, columns, rows } = game.rules;
  const isTrivial = (line <= 3 && !misere) || line > Math.max(columns, rows) || Math.min(columns, rows) <= 2;
  if (isTrivial) return 0;
  return game.count(state, EMPTY) + (gravity ? 0 : 16) + (popout ? 6 : 0) + (misere ? 4 : 0);
}

export function isLikelyToTakeHours(game: Game, state: State): boolean {
  return game.result(state) === undefined && game instanceof LineGame && difficultyOf(game, state) >= 52;
}
