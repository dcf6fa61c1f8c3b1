// Finds an order in which the stones of a line game could have been played.

import { EMPTY, type LineGame, rivalOf } from "./line-game.js";

/**
 * The moves that place these stones in turn, ending with one of `last`; undefined if there are none.
 * It gives up after meeting `patience` dead ends.
 */
export function movesPlacing(
  { rules: { gravity, rows } }: LineGame,
  stones: Uint8Array,
  last: number,
  patience = Infinity,
): number[] | "gave up" | undefined {
  const left = stones.slice();
  const deadEnds = new Set<string>();
  function unplay(stone: number, count: number): ReturnType<typeof movesPlacing> {
    if (count === 0) return [];
    if (deadEnds.size > patience) return "gave up";
    if (deadEnds.size > 0 && deadEnds.has(left.join(""))) return undefined;
    for (let cell = left.length - 1; cell >= 0; cell--) {
      const isCovered = gravity && (cell + 1) % rows > 0 && left[cell + 1] !== EMPTY;
      if (left[cell] !== stone || isCovered) continue;
      left[cell] = EMPTY;
      const moves = unplay(rivalOf(stone), count - 1);
      left[cell] = stone;
      if (Array.isArray(moves)) moves.push(gravity ? Math.floor(cell / rows) : cell);
      if (moves) return moves;
    }
    deadEnds.add(left.join(""));
    return undefined;
  }
  return unplay(last, stones.filter(Boolean).length);
}
