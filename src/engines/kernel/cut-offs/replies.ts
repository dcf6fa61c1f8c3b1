// Reply rules: what the side not on move can guarantee, under gravity, by answering each move
// with its partner in a fixed pairing of the empty cells. docs/search.md has the proofs.
//
// Each column is paired from the top, and the follower claims the upper cell of each pair. A column
// with an odd number of empty cells has its lowest one left over; the leftovers pair with each other.

import { and, Board, count, isEmpty, or, without, xor } from "../bitboards/board";
import { columnMarks, columnsOf, surfaceOf, upwardFrom } from "../bitboards/columns";
import { holdsLine } from "../bitboards/lines";
import { firstOf } from "../bitboards/moves";
import { ALL_CELLS, OPEN, UPPER_ROWS } from "../constants";
import { refutesEachLine } from "./refutations";

/** For a mover with no threat to block, in normal play: a verdict below `bound`, or OPEN. */
export function replyVerdict(mover: Board, follower: Board, followerThreats: Board, empties: i32, bound: i32): i32 {
  const filled = or(mover, follower);
  const surface = surfaceOf(filled);
  const buried = without(ALL_CELLS, or(filled, surface));
  let rows = UPPER_ROWS;
  if (empties & 1) {
    // The pairing needs an even count. A threat of the follower's on a lower row will do: play in its column stops
    // there, and the odd number of cells above it drop out of the count.
    const threats = without(and(followerThreats, buried), UPPER_ROWS);
    if (isEmpty(threats)) return OPEN;
    rows = xor(rows, columnsOf(firstOf(threats)));
  }
  const claimed = and(buried, rows);
  const followerCells = or(follower, claimed);
  const traps = and(claimed, followerThreats);
  const unreached = upwardFrom(traps);

  // The mover must play under some trap in the end, and what lies above the traps stays empty.
  // A score counts one for every two empty cells.
  const ceiling = -((count(unreached) + count(columnMarks(traps))) >> 1);
  // If the traps alone do not bring the score below the bound, the follower needs a line of its own.
  const needsLine = ceiling >= bound;
  if (needsLine && (bound < 0 || !holdsLine(followerCells))) return OPEN;

  const moverCells = without(ALL_CELLS, or(followerCells, unreached));
  if (holdsLine(moverCells) && !refutesEachLine(follower, claimed, and(surface, rows), unreached, needsLine)) {
    return OPEN;
  }
  return needsLine ? -1 : ceiling;
}

/** Under misère the follower is safe if no line lies within the cells that it could be left with. */
export function misereReplyVerdict(mover: Board, follower: Board, empties: i32, bound: i32): i32 {
  if (empties & 1) return OPEN;
  const followerCells = or(follower, without(UPPER_ROWS, mover));
  if (holdsLine(followerCells)) return OPEN;
  const ceiling = holdsLine(without(ALL_CELLS, followerCells)) ? -1 : 0;
  return ceiling < bound ? ceiling : OPEN;
}
