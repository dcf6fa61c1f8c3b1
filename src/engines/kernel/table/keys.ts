// Keys identify a position exactly, up to the symmetries of the board.

import {
  and,
  Board,
  cellAt,
  firstIndex,
  highWord,
  isEmpty,
  lowWord,
  none,
  or,
  shiftDown,
  shiftUp,
  withoutFirst,
  xor,
} from "../bitboards/board";
import { surfaceOf } from "../bitboards/columns";
import { forward } from "../bitboards/lines";
import { Child } from "../child";
import {
  ALL_CELLS,
  BITS,
  CELLS,
  CYLINDER,
  GRAVITY,
  LAST_ROW,
  ROWS,
  RUNS_OF_2,
  RUNS_OF_4,
  RUNS_OF_8,
  RUNS_OF_16,
  RUNS_OF_32,
  STRIDE,
  SYMMETRIES,
  SYMMETRY_EMPTIES,
  SYMMETRY_MAPS,
  TIGHT,
} from "../constants";

function imageOf(cells: Board, map: usize): Board {
  let image = none();
  for (let rest = cells; !isEmpty(rest); rest = withoutFirst(rest)) {
    image = or(image, cellAt(load<u8>(map + firstIndex(rest))));
  }
  return image;
}

function precedes(a: Board, b: Board): bool {
  return highWord(a) === highWord(b) ? lowWord(a) < lowWord(b) : highWord(a) < highWord(b);
}

function takeIfLess(child: Child, image: Board, imageRest: Board): void {
  if (precedes(child.key, image)) return;
  if (isEmpty(xor(child.key, image)) && precedes(child.keyRest, imageRest)) return;
  child.key = image;
  child.keyRest = imageRest;
}

/**
 * Under gravity a cylinder's rotations have no maps, since a shift by one column is far quicker.
 * @noinline
 */
function takeLeastRotation(child: Child, key: Board, keyRest: Board): void {
  for (let turned = STRIDE; turned < BITS; turned += STRIDE) {
    key = and(forward(key, STRIDE), or(ALL_CELLS, LAST_ROW));
    keyRest = and(forward(keyRest, STRIDE), ALL_CELLS);
    takeIfLess(child, key, keyRest);
  }
}

/** @noinline */
function takeLeastImage(child: Child): void {
  const key = child.key;
  const keyRest = GRAVITY && !TIGHT ? none() : child.keyRest;
  if (CYLINDER && GRAVITY) takeLeastRotation(child, key, keyRest);
  for (let symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
    const map = <usize>(SYMMETRY_MAPS + symmetry * BITS);
    const image = imageOf(key, map);
    if (!(CYLINDER && GRAVITY) && precedes(child.key, image)) continue;
    const imageRest = imageOf(keyRest, map);
    takeIfLess(child, image, imageRest);
    if (CYLINDER && GRAVITY) takeLeastRotation(child, image, imageRest);
  }
}

/** Joins each run of `length` marks to the next, where the board has so many columns. `runs` has the bits that they come to. */
function joined(marks: Board, length: i32, runs: Board): Board {
  return length * ROWS < CELLS ? and(or(marks, shiftDown(marks, length * (ROWS - 1))), runs) : marks;
}

/** On a tight board, a bit for each column that is full. */
export function fullColumnsOf(filled: Board): Board {
  const marks = shiftDown(and(filled, LAST_ROW), ROWS - 1);
  const eights = joined(joined(joined(marks, 1, RUNS_OF_2), 2, RUNS_OF_4), 4, RUNS_OF_8);
  return joined(joined(eights, 8, RUNS_OF_16), 16, RUNS_OF_32);
}

/** Puts the marks of the full columns in the bits after the last cell. What passes 64 bits stays in `keyRest`. */
function appendFullColumns(child: Child): void {
  const full = fullColumnsOf(child.keyRest);
  if (CELLS < 64) child.key = or(child.key, shiftUp(full, CELLS));
  child.keyRest = shiftDown(full, 64 - CELLS);
}

/** The bits of a key from the 65th on. */
export function highBitsOf(key: Board, keyRest: Board): u64 {
  return TIGHT ? lowWord(keyRest) : highWord(key);
}

/**
 * Under gravity, a column's height and the mover's stones in it say whose the others are. A bit on top of the column
 * gives its height. A tight board has no room for that on a full column, and lists those apart.
 */
export function assignKey(child: Child, mover: Board, rival: Board, empties: i32): void {
  const filled = or(mover, rival);
  if (GRAVITY && TIGHT) {
    child.key = or(mover, and(surfaceOf(filled), ALL_CELLS));
    child.keyRest = and(filled, LAST_ROW);
  } else if (GRAVITY) child.key = or(mover, surfaceOf(filled));
  else {
    child.key = mover;
    child.keyRest = rival;
  }
  if (empties >= SYMMETRY_EMPTIES) takeLeastImage(child);
  if (GRAVITY && TIGHT) appendFullColumns(child);
}

/**
 * Without gravity, changes a key into one that no real position has: with cells in the spare row,
 * or on a tight board with its empty cells, of which there must be some, in both parts.
 */
export function setKeyApart(child: Child): void {
  if (TIGHT) child.key = xor(child.key, ALL_CELLS);
  child.keyRest = TIGHT ? xor(child.keyRest, ALL_CELLS) : or(child.keyRest, LAST_ROW);
}
