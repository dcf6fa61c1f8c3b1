// What the predictor sees of a position: the class of each empty cell, and of each line that is still open.
// No class depends on the size of the board, so one set of weights serves them all.

import { Board, firstIndex, isEmpty, or, withoutFirst } from "../bitboards/board";
import { legalMoves } from "../bitboards/moves";
import { Child } from "../child";
import { KNOWN_CLASSES, LINE, LINE_COUNT, LINE_TABLE, ROWS, STRIDE } from "../constants";

// A cell's code is a set of counters, so that the sum over a line's cells counts each.
const ATTACKER: i32 = 1;
const DEFENDER: i32 = 1 << 3;
const UPPER: i32 = 1 << 6;
const DEPTH: i32 = 1 << 9;
const DIRECTION: i32 = 1 << 14;

/** Playable, 1, 2, or 3 and more cells above that; and on an upper or a lower row. */
export const CELL_CLASSES: i32 = 8;
/** Whose the line is and how many cells it lacks; its direction and rows; and how deep its gaps lie. */
export const LINE_CLASSES: i32 = 9 * 5 * 4;
export const DEAD: i32 = -1;

/** The features of a position are the code of each cell, and from this offset the class of each line. */
const CLASSES: usize = 4 * 128;
export const FEATURES_BYTES: usize = CLASSES + 4 * 512;

/** The top row and every second row below it are upper rows. */
export function isUpper(row: i32): i32 {
  return (ROWS - row) & 1;
}

export function cellClassOf(row: i32, depth: i32): i32 {
  return 2 * min<i32>(depth, 3) + isUpper(row);
}

function markStones(codes: usize, stones: Board, code: i32): void {
  for (let rest = stones; !isEmpty(rest); rest = withoutFirst(rest)) store<i32>(codes + 4 * firstIndex(rest), code);
}

function codeCells(codes: usize, child: Child): void {
  markStones(codes, child.mover, select<i32>(ATTACKER, DEFENDER, child.bound > 0));
  markStones(codes, child.rival, select<i32>(DEFENDER, ATTACKER, child.bound > 0));
  for (let rest = legalMoves(or(child.mover, child.rival)); !isEmpty(rest); rest = withoutFirst(rest)) {
    const lowest = firstIndex(rest);
    const height = lowest % STRIDE;
    for (let depth = 0; depth < ROWS - height; depth++) {
      store<i32>(codes + 4 * (lowest + depth), isUpper(height + depth) * UPPER + min<i32>(depth, 5) * DEPTH);
    }
  }
}

/** @noinline */
function lineClassOf(sum: i32): i32 {
  const direction = sum / DIRECTION;
  const attackers = sum & 7;
  const defenders = (sum / DEFENDER) & 7;
  const gaps = LINE - attackers - defenders;
  const uppers = (sum / UPPER) & 7;
  const depths = (sum / DEPTH) & 31;
  const kind = select<i32>(0, min<i32>(gaps, 4) + select<i32>(4, 0, defenders), gaps === LINE);
  // Up, across, or along a diagonal whose gaps are on one kind of row, mostly lower ones or mostly upper ones.
  const mix = select<i32>(0, 1 + i32(2 * uppers >= gaps), i32(uppers === 0) | i32(uppers === gaps));
  const shape = direction + select<i32>(mix, 0, direction === 2);
  const depth = i32(2 * depths > gaps) + i32(2 * depths > 3 * gaps) + i32(depths >= 3 * gaps);
  return select<i32>(DEAD, (kind * 5 + shape) * 4 + depth, attackers * defenders);
}

/** Few sums ever occur, so each one's class is worked out once. It is kept 2 higher, which leaves 0 for one not met yet. */
function knownClassOf(sum: i32): i32 {
  const known = <usize>(KNOWN_CLASSES + sum);
  if (load<u8>(known) === 0) store<u8>(known, lineClassOf(sum) + 2);
  return <i32>load<u8>(known) - 2;
}

export function lineClassAt(features: usize, line: i32): i32 {
  return load<i32>(features + 4 * line, CLASSES);
}

/** Writes the features of a position. */
export function classifyLines(features: usize, child: Child): void {
  codeCells(features, child);
  for (let line = 0; line < LINE_COUNT; line++) {
    const cells = <usize>(LINE_TABLE + 8 * line);
    let sum =
      load<i32>(features + 4 * load<u8>(cells, 0)) +
      load<i32>(features + 4 * load<u8>(cells, 1)) +
      load<i32>(features + 4 * load<u8>(cells, 2)) +
      load<i32>(features + 4 * load<u8>(cells, 3));
    for (let step = 4; step < LINE; step++) sum += load<i32>(features + 4 * load<u8>(cells + step));
    store<i32>(features + 4 * line, knownClassOf(sum + DIRECTION * <i32>load<u8>(cells, 7)), CLASSES);
  }
}
