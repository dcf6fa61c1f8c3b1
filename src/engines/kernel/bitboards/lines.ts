// Lines on a bitboard, all those of one direction at a time.

import {
  ACROSS,
  ALL_CELLS,
  BITS,
  CYLINDER,
  DIRECTIONS,
  FALLING,
  GRAVITY,
  HIGH_STARTS,
  LINE,
  LINE_STARTS,
  LOW_STARTS,
  SLANTS,
  SOLID,
  TIGHT,
  UP,
} from "../constants";
import { and, Board, count, firstOf, isEmpty, none, or, shiftDown, shiftUp } from "./board";

/**
 * On a cylinder, what passes one end of the board comes in at the other. It also stays beyond the last column, as a copy.
 * To clear those copies costs time, so it is done once, by `onBoard`, or by an AND with real cells.
 */
function rotate(cells: Board, bits: i32): Board {
  return or(shiftUp(cells, bits), shiftDown(cells, BITS - bits));
}

/**
 * Inlined on 128 bits, rotations would make every wide board slow to start.
 * @noinline
 */
function rotateWide(cells: Board, bits: i32): Board {
  const turn = ((bits % BITS) + BITS) % BITS;
  return turn === 0 ? cells : rotate(cells, turn);
}

function onBoard(cells: Board): Board {
  return CYLINDER ? and(cells, ALL_CELLS) : cells;
}

export function forward(cells: Board, bits: i32): Board {
  if (!CYLINDER) return shiftUp(cells, bits);
  return sizeof<Board>() > 8 ? rotateWide(cells, bits) : rotate(cells, bits % BITS);
}

export function back(cells: Board, bits: i32): Board {
  if (!CYLINDER) return shiftDown(cells, bits);
  return sizeof<Board>() > 8 ? rotateWide(cells, -bits) : rotate(cells, BITS - (bits % BITS));
}

function isUnrolled(): bool {
  return LINE === 4 || LINE === 5;
}

/**
 * A line could run on into the next column of a tight board, or into the next slice of a solid one.
 * This keeps the cells that can be so many steps into a real line.
 */
function atStep(cells: Board, direction: i32, step: i32): Board {
  if (SOLID) return and(cells, shiftUp(load<Board>(LINE_STARTS + sizeof<Board>() * direction), step * direction));
  if (!TIGHT || direction === ACROSS) return cells;
  return and(cells, forward(direction === FALLING ? HIGH_STARTS : LOW_STARTS, step * direction));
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
  return atStep(starts, direction, 0);
}

/** All the cells of the lines that begin at `starts`. */
export function linesFrom(starts: Board, direction: i32): Board {
  if (!isUnrolled()) return linesOfAnyLengthFrom(starts, direction);
  const pairs = or(starts, forward(starts, direction));
  const fours = or(pairs, forward(pairs, 2 * direction));
  return onBoard(LINE === 4 ? fours : or(fours, forward(fours, direction)));
}

/** @noinline */
function linesOfAnyLengthFrom(starts: Board, direction: i32): Board {
  let cells = starts;
  for (let length = 1; length < LINE; length++) cells = or(cells, forward(cells, direction));
  return onBoard(cells);
}

export function holdsLine(cells: Board): bool {
  let starts = none();
  for (const direction of DIRECTIONS) starts = or(starts, lineStarts(cells, direction));
  return !isEmpty(starts);
}

/**
 * The cells of some line within `cells`, or none.
 * @noinline
 */
export function firstLineIn(cells: Board): Board {
  for (const direction of DIRECTIONS) {
    const starts = lineStarts(cells, direction);
    if (!isEmpty(starts)) return linesFrom(firstOf(starts), direction);
  }
  return none();
}

export function countLines(cells: Board): i32 {
  let lines = 0;
  for (const direction of DIRECTIONS) lines += count(lineStarts(cells, direction));
  return lines;
}

/**
 * The cells that lie on some line within `cells`.
 * @noinline
 */
export function cellsOnLines(cells: Board): Board {
  let found = none();
  for (const direction of DIRECTIONS) found = or(found, linesFrom(lineStarts(cells, direction), direction));
  return found;
}

/** The same for the lines that are not upright. */
export function cellsOnSlants(cells: Board): Board {
  let found = none();
  for (const direction of SLANTS) found = or(found, linesFrom(lineStarts(cells, direction), direction));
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
  for (const direction of SLANTS) cells = or(cells, halfLinesAlong(stones, room, direction));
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
  return linesOfAnyLengthFrom(atStep(oneShort, direction, 0), direction);
}

/** The cells where one more stone would complete a line. It may include filled cells. */
export function threatsOf(stones: Board): Board {
  let gaps = none();
  if (UP > 0) {
    // Under gravity only the top of a vertical line can be empty.
    if (GRAVITY && isUnrolled()) {
      gaps = and(shiftUp(stones, 1), and(shiftUp(stones, 2), shiftUp(stones, 3)));
      if (LINE === 5) gaps = and(gaps, shiftUp(stones, 4));
      gaps = atStep(gaps, 1, LINE - 1);
    } else gaps = gapsAlong(stones, 1);
  }
  for (const direction of SLANTS) gaps = or(gaps, gapsAlong(stones, direction));
  return onBoard(gaps);
}
