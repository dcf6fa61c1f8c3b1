import type { Game, State } from "./game.js";
import { EMPTY, LineGame } from "./line-game.js";

/**
 * A guess, good to a power of ten or two, at the nodes that a hard position like this one takes.
 * It is fitted to the empty boards from 6x6 to 9x5. Only line games have one; for the rest it is 0.
 */
export function expectedNodes(game: Game, state: State): number {
  if (game.result(state) !== undefined || !(game instanceof LineGame)) return 0;
  const { gravity, popout, misere, line, columns, rows } = game.rules;
  const isTrivial = (line <= 3 && !misere) || line > Math.max(columns, rows) || Math.min(columns, rows) <= 2;
  if (isTrivial) return 0;
  const empties = game.count(state, EMPTY);
  if (!gravity) return 10 ** (0.25 * empties + (misere ? 1 : 0));
  return (
    10 **
    (0.19 * empties +
      0.45 * Math.min(columns, game.moves(state as Uint8Array).length) -
      3.95 +
      (popout || misere ? 1.5 : 0))
  );
}
