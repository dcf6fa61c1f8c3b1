// Lines on a bitboard. A direction is the distance in bits from one cell of a line to the next.

import {
  ALL_CELLS,
  BITS,
  CYLINDER,
  FITS_ACROSS,
  FITS_DIAGONALLY,
  FITS_UP,
  GRAVITY,
  HIGH_STARTS,
  LAST_ROW,
  LINE,
  LOW_STARTS,
  STRIDE,
  TIGHT,
} from "../constants";
import { and, Board, count, isEmpty, none, or, shiftDown, shiftUp } from "./board";

export function across(): i32 {
  return STRIDE;
}

export function rising(): i32 {
  return STRIDE + 1;
}

export function falling(): i32 {
  return STRIDE - 1;
}

/** @noinline */
function rotate(cells: Board, bits: i32): Board {
  if (bits === 0) return cells;
  return and(or(shiftUp(cells, bits), shiftDown(cells, BITS - bits)), or(ALL_CELLS, LAST_ROW));
}

export function forward(cells: Board, bits: i32): Board {
  if (CYLINDER) return rotate(cells, bits % BITS);
  return shiftUp(cells, bits);
}

function back(cells: Board, bits: i32): Board {
  if (CYLINDER) return rotate(cells, (BITS - (bits % BITS)) % BITS);
  return shiftDown(cells, bits);
}

function isUnrolled(): bool {
  return LINE === 4 || LINE === 5;
}

/** On a tight board, a line could run on into the next column. This keeps the cells that can be so many steps into a real one. */
function atStep(cells: Board, direction: i32, step: i32): Board {
  if (!TIGHT || direction === across()) return cells;
  return and(cells, shiftUp(direction === falling() ? HIGH_STARTS : LOW_STARTS, step * direction));
}

/** The first cell of each line in one direction that lies within `cells`. */
export function lineStarts(cells: Board, direction: i32): Board {
  if (!isUnrolled()) return lineStartsOfAnyLength(cells, direction);
  const pairs = and(cells, back(cells, direction));
  const fours = and(pairs, back(pairs, 2 * direction));
  return atStep(LINE === 4 ? fours : and(fours, back(fours, direction)), direction, 0);
}

/** @noinline */
function lineStartsOfAnyLength(cells: Board, direction: i32): Board {
  let starts = cells;
  for (let length = 1; length < LINE; length++) starts = and(cells, back(starts, direction));
  return starts;
}

/** All the cells of the lines that begin at `starts`. */
export function linesFrom(starts: Board, direction: i32): Board {
  if (!isUnrolled()) return linesOfAnyLengthFrom(starts, direction);
  const pairs = or(starts, forward(starts, direction));
  const fours = or(pairs, forward(pairs, 2 * direction));
  return LINE === 4 ? fours : or(fours, forward(fours, direction));
}

/** @noinline */
function linesOfAnyLengthFrom(starts: Board, direction: i32): Board {
  let cells = starts;
  for (let length = 1; length < LINE; length++) cells = or(cells, forward(cells, direction));
  return cells;
}

export function holdsLine(cells: Board): bool {
  let starts = none();
  if (FITS_UP) starts = lineStarts(cells, 1);
  if (FITS_ACROSS) starts = or(starts, lineStarts(cells, across()));
  if (FITS_DIAGONALLY) {
    starts = or(starts, or(lineStarts(cells, rising()), lineStarts(cells, falling())));
  }
  return !isEmpty(starts);
}

export function countLines(cells: Board): i32 {
  let lines = 0;
  if (FITS_UP) lines = count(lineStarts(cells, 1));
  if (FITS_ACROSS) lines += count(lineStarts(cells, across()));
  if (FITS_DIAGONALLY) {
    lines += count(lineStarts(cells, rising())) + count(lineStarts(cells, falling()));
  }
  return lines;
}

function cellsOnLinesAlong(cells: Board, direction: i32): Board {
  return linesFrom(lineStarts(cells, direction), direction);
}

/**
 * The cells that lie on some line within `cells`.
 * @noinline
 */
export function cellsOnLines(cells: Board): Board {
  let found = none();
  if (FITS_UP) found = cellsOnLinesAlong(cells, 1);
  if (FITS_ACROSS) found = or(found, cellsOnLinesAlong(cells, across()));
  if (FITS_DIAGONALLY) {
    found = or(found, or(cellsOnLinesAlong(cells, rising()), cellsOnLinesAlong(cells, falling())));
  }
  return found;
}

function halfLinesAlong(stones: Board, room: Board, direction: i32): Board {
  const next = back(stones, direction);
  const both = and(stones, next);
  const either = or(stones, next);
  const twoOfFour = or(or(both, back(both, 2 * direction)), and(either, back(either, 2 * direction)));
  return linesFrom(and(twoOfFour, lineStarts(room, direction)), direction);
}

/**
 * The cells of the lines within `room`, vertical ones aside, that have two stones among their first
 * four cells. It only guides the move order, and does so best for lines of four.
 */
export function halfLines(stones: Board, room: Board): Board {
  let cells = none();
  if (LINE < 4) return cells;
  if (FITS_ACROSS) cells = halfLinesAlong(stones, room, across());
  if (FITS_DIAGONALLY) {
    cells = or(cells, or(halfLinesAlong(stones, room, rising()), halfLinesAlong(stones, room, falling())));
  }
  return cells;
}

function gapsAlong(stones: Board, direction: i32): Board {
  if (!isUnrolled()) return gapsOfAnyLength(stones, direction);
  const before = forward(stones, direction);
  const after = back(stones, direction);
  const pairs = and(stones, after);
  const twoBefore = forward(pairs, 2 * direction);
  const twoAfter = back(pairs, direction);
  const thirdBefore = forward(stones, 3 * direction);
  const thirdAfter = back(stones, 3 * direction);
  // With all but one of the stones on one side of a gap, the last may lie at either end.
  const fromBefore = or(
    atStep(LINE === 4 ? thirdBefore : forward(stones, 4 * direction), direction, LINE - 1),
    atStep(after, direction, LINE - 2),
  );
  const fromAfter = or(
    atStep(LINE === 4 ? thirdAfter : back(stones, 4 * direction), direction, 0),
    atStep(before, direction, 1),
  );
  if (LINE === 4) return or(and(twoBefore, fromBefore), and(twoAfter, fromAfter));
  return or(
    atStep(and(twoBefore, twoAfter), direction, 2),
    or(and(and(twoBefore, thirdBefore), fromBefore), and(and(twoAfter, thirdAfter), fromAfter)),
  );
}

/** @noinline */
function gapsOfAnyLength(stones: Board, direction: i32): Board {
  let full = stones;
  let oneShort = ALL_CELLS;
  for (let length = 1; length < LINE; length++) {
    const fullTail = back(full, direction);
    oneShort = and(ALL_CELLS, or(fullTail, and(stones, back(oneShort, direction))));
    full = and(stones, fullTail);
  }
  return linesOfAnyLengthFrom(oneShort, direction);
}

/** The cells where one more stone would complete a line. It may include filled cells. */
export function threatsOf(stones: Board): Board {
  let gaps = none();
  if (FITS_UP) {
    // Under gravity only the top of a vertical line can be empty.
    if (GRAVITY && isUnrolled()) {
      gaps = and(shiftUp(stones, 1), and(shiftUp(stones, 2), shiftUp(stones, 3)));
      if (LINE === 5) gaps = and(gaps, shiftUp(stones, 4));
      gaps = atStep(gaps, 1, LINE - 1);
    } else gaps = gapsAlong(stones, 1);
  }
  if (FITS_ACROSS) gaps = or(gaps, gapsAlong(stones, across()));
  if (FITS_DIAGONALLY) {
    gaps = or(gaps, or(gapsAlong(stones, rising()), gapsAlong(stones, falling())));
  }
  return gaps;
}
