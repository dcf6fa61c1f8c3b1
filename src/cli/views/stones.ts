import colours from "yoctocolors";
import { type Game, pictureOf, type State } from "../../games/game.js";
import { LineGame } from "../../games/line-game.js";
import { usesColour } from "../terminal.js";

/** A board to play on: each side's stones in a colour, and those that the last move placed in capitals. */
export function formatPlayBoard(game: Game, state: State, previous: State = state): string {
  const picture = pictureOf(game, state);
  if (!(game instanceof LineGame)) return picture;
  const before = pictureOf(game, previous);
  const labelsAt = picture.lastIndexOf("\n");
  const stones = picture.slice(0, labelsAt).replace(/[xo]/g, (stone, at: number) => {
    const shown = before[at] === stone ? stone : stone.toUpperCase();
    return usesColour() ? (stone === "x" ? colours.red : colours.yellow)(shown) : shown;
  });
  return stones + picture.slice(labelsAt);
}
