// What gravity adds to a bitboard. A subtraction works on all columns at once: its borrows stop at the last row.

import { ALL_CELLS, BOTTOM_ROW, LAST_ROW, STRIDE, TIGHT, UPPER_ROWS } from "../constants";
import { and, Board, minus, or, shiftDown, shiftUp, without } from "./board";

/** The cells just above `cells`. Above the top row lies the spare one, or on a tight board nothing. */
export function above(cells: Board): Board {
  return TIGHT ? without(shiftUp(cells, 1), BOTTOM_ROW) : shiftUp(cells, 1);
}

export function below(cells: Board): Board {
  return TIGHT ? without(shiftDown(cells, 1), LAST_ROW) : shiftDown(cells, 1);
}

/** The lowest free cell of each column. That of a full column is off the board, or is missing. */
export function surfaceOf(filled: Board): Board {
  return without(or(shiftUp(filled, 1), BOTTOM_ROW), filled);
}

/** The empty cells that are not playable yet. */
export function buriedCells(filled: Board): Board {
  return without(ALL_CELLS, or(filled, surfaceOf(filled)));
}

/** The rows that the mover gets if every move from now on is answered in its own column. */
export function ownRowsOf(empties: i32): Board {
  return select<Board>(UPPER_ROWS, without(ALL_CELLS, UPPER_ROWS), empties & 1);
}

/** A bit in the last row for each column that holds one of `cells`. */
export function columnMarks(cells: Board): Board {
  if (!TIGHT) return without(LAST_ROW, minus(LAST_ROW, cells));
  return without(LAST_ROW, without(minus(LAST_ROW, without(cells, LAST_ROW)), cells));
}

/** In each column, the lowest of `cells` and everything above it. */
export function upwardFrom(cells: Board): Board {
  if (!TIGHT) return and(or(minus(LAST_ROW, cells), cells), ALL_CELLS);
  const lower = without(cells, LAST_ROW);
  return or(without(or(minus(LAST_ROW, lower), lower), LAST_ROW), columnMarks(cells));
}

export function columnsOf(cells: Board): Board {
  const marks = columnMarks(cells);
  const lower = minus(marks, shiftDown(marks, STRIDE - 1));
  return TIGHT ? or(lower, marks) : lower;
}

/** All the cells under `cells`, which holds at most one of each column. */
export function beneath(cells: Board): Board {
  return minus(cells, shiftDown(columnMarks(cells), STRIDE - 1));
}
