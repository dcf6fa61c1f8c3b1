// With an odd number of empty cells the follower runs out of moves first, and can make its claims good
// in one column alone. docs/search.md has the proof.

import { and, Board, isEmpty, none, or, without, withoutFirst, xor } from "../bitboards/board";
import { above, below, columnsOf } from "../bitboards/columns";
import { lineStarts, linesFrom } from "../bitboards/lines";
import { firstOf, legalMoves } from "../bitboards/moves";
import { ALL_CELLS, LINE, SLANTS, UP, UPPER_ROWS } from "../constants";
import { beginPairing, pairsOff } from "./refutations";

/**
 * A line, not an upright one, that is left once the `playable` cells have been paired, if there is one.
 * @noinline
 */
function unpairedLine(moverCells: Board, playable: Board): Board {
  beginPairing(playable);
  for (const direction of SLANTS) {
    for (let starts = lineStarts(moverCells, direction); !isEmpty(starts); starts = withoutFirst(starts)) {
      const line = linesFrom(firstOf(starts), direction);
      if (!pairsOff(line)) return line;
    }
  }
  return none();
}

/**
 * Whether the follower can keep the mover from every line.
 * @noinline
 */
export function holdsWithOneColumn(mover: Board, follower: Board): bool {
  if (LINE < 3) return false;
  const filled = or(mover, follower);
  const surface = legalMoves(filled);
  const claimable = without(ALL_CELLS, or(or(filled, surface), UPPER_ROWS));
  const room = without(ALL_CELLS, follower);

  // A column's lowest two empty cells must pair with each other if they would complete a line.
  const lowestTwo = or(surface, and(above(surface), ALL_CELLS));
  const urgent = UP > 0 ? and(surface, linesFrom(lineStarts(or(mover, lowestTwo), 1), 1)) : none();
  const playable = without(surface, urgent);
  const line = unpairedLine(room, playable);
  if (isEmpty(line)) return true;

  for (let cells = and(line, claimable); !isEmpty(cells); cells = withoutFirst(cells)) {
    const column = columnsOf(firstOf(cells));
    const claimed = and(claimable, column);
    if (!isEmpty(and(without(urgent, below(claimed)), column))) continue;
    if (isEmpty(unpairedLine(xor(room, claimed), without(playable, below(claimed))))) return true;
  }
  return false;
}
