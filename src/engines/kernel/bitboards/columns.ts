// What gravity adds to a bitboard.

import { ALL_CELLS, BOTTOM_ROW, ROWS, SPARE_ROW } from "../constants";
import { and, Board, minus, or, shiftDown, shiftUp, without } from "./board";

/** The lowest free cell of each column, in the spare row if the column is full. */
export function surfaceOf(filled: Board): Board {
  return without(or(shiftUp(filled, 1), BOTTOM_ROW), filled);
}

/** In each column, the lowest of `cells` and everything above it. */
export function upwardFrom(cells: Board): Board {
  return and(or(minus(SPARE_ROW, cells), cells), ALL_CELLS);
}

/** A cell in the spare row for each column that holds one of `cells`. */
export function columnMarks(cells: Board): Board {
  return without(SPARE_ROW, minus(SPARE_ROW, cells));
}

export function columnsOf(cells: Board): Board {
  const marks = columnMarks(cells);
  return minus(marks, shiftDown(marks, ROWS));
}

/** The cells below `cells`, which holds at most one of each column. */
export function beneath(cells: Board): Board {
  return minus(cells, shiftDown(columnMarks(cells), ROWS));
}
