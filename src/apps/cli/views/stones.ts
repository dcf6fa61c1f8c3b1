import colours from "yoctocolors";
import type { Position } from "../../../index.js";
import { usesColour } from "../terminal.js";

/** A board to play on: each side's stones in a colour, and those that the last move placed in capitals. */
export function formatPlayBoard(position: Position, previous: Position = position): string {
  const picture = position.draw();
  if (!position.board) return picture;
  const before = previous.draw();
  const labelsAt = picture.lastIndexOf("\n");
  const stones = picture.slice(0, labelsAt).replace(/[xo]/g, (stone, at: number) => {
    const shown = before[at] === stone ? stone : stone.toUpperCase();
    return usesColour() ? (stone === "x" ? colours.red : colours.yellow)(shown) : shown;
  });
  return stones + picture.slice(labelsAt);
}
