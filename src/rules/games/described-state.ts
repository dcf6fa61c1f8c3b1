// A position of a user's game that is given by a picture, and not by its moves.

import { ArbreError, refusePosition } from "../../errors.js";
import { type Game, type Player, type State, stateWritten } from "./game.js";

/** Such a position is written as the numbers of its state, which any game with `parse` reads back. */
function stateReadBack(game: Game, text: string): State | undefined {
  const state = stateWritten(game, text);
  if (!state) return undefined;
  // Numbers can be anything, so they must stand for a picture that the game takes.
  const picture = game.draw?.(state);
  return picture === undefined || game.parse?.(picture) ? state : undefined;
}

/** What `readMoves` gives, or if that refuses the text, the state that the game's own `parse` finds in it. */
export function orDescribed<Played>(
  game: Game,
  text: string,
  toMove: Player | undefined,
  readMoves: () => Played,
): Played | { state: State } {
  try {
    return readMoves();
  } catch (error) {
    if (!(game.parse && error instanceof ArbreError && error.code === "BAD_POSITION")) throw error;
    const picture = text.replace(/\r\n?/g, "\n").replace(/^\s*\n|\s+$/g, "");
    const state = stateReadBack(game, picture.trim()) ?? game.parse(picture);
    if (!state) {
      error.message += ", and the game does not read the text as a board either";
      throw error;
    }
    if (toMove && toMove !== game.toMove(state))
      refusePosition(`this board has the ${game.toMove(state)} player on move, not the ${toMove}`);
    return { state };
  }
}
