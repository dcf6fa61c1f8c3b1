// Under misère and gravity: how long a side can keep clear of its own lines. docs/search.md has the proofs.

import {
  and,
  Board,
  count,
  firstOf,
  isEmpty,
  minus,
  none,
  or,
  shiftDown,
  shiftUp,
  without,
  withoutFirst,
} from "../bitboards/board";
import { beneath, upwardFrom } from "../bitboards/columns";
import { firstLineIn, holdsLine, lineStarts } from "../bitboards/lines";
import { ALL_CELLS, BOTTOM_ROW, LINE, OPEN, ROWS, UP } from "../constants";
import { restOn } from "../partition/grounds";

/** The cells that were left by the last cut that succeeded. */
let linelessCells = none();

/** The cells of `empty` that have so many others, or more, above them. */
function deeperThan(empty: Board, cells: i32): Board {
  if (cells >= ROWS) return none();
  const lowRows = minus(shiftUp(BOTTOM_ROW, ROWS - cells), BOTTOM_ROW);
  return and(lowRows, shiftDown(empty, cells));
}

/**
 * Whether the tops of some columns, `spare` cells of `empty` at most, can be cut off so that no line is left within `cells`.
 * @noinline
 */
export function canCutOffLines(cells: Board, empty: Board, spare: i32): bool {
  empty = without(empty, deeperThan(empty, spare));
  if (holdsLine(without(cells, empty))) return false;
  const line = firstLineIn(cells);
  if (isEmpty(line)) {
    linelessCells = cells;
    return true;
  }
  for (let gaps = and(line, empty); !isEmpty(gaps); gaps = withoutFirst(gaps)) {
    const gap = firstOf(gaps);
    const cut = and(upwardFrom(gap), empty);
    if (canCutOffLines(without(cells, cut), without(empty, cut), spare - count(cut))) return true;
    // Every way that cuts this cell off has been tried.
    empty = without(empty, or(gap, beneath(gap)));
  }
  return false;
}

/**
 * A mover that need only put off its loss can do so, if it has no line outside a few cells that it never plays.
 * Its own moves cannot bring that about, so there is no need to ask this of the side that has just moved.
 */
export function avoidanceVerdict(mover: Board, rival: Board, empties: i32, bound: i32): i32 {
  if (bound > 0) return OPEN;
  const empty = without(ALL_CELLS, or(mover, rival));
  // A score counts one for every two empty cells, and the mover can be stuck only on its own turn.
  const spare = -2 * bound + 1 - (empties & 1);
  // An upright line can be cut only in its own column, and its top cell is the cheapest place.
  const room = or(mover, empty);
  const cut = UP > 0 ? upwardFrom(shiftUp(lineStarts(room, 1), LINE - 1)) : none();
  const left = spare - count(cut);
  if (left < 0 || !canCutOffLines(without(room, cut), without(empty, cut), left)) return OPEN;
  restOn(without(empty, linelessCells), none());
  return bound;
}
