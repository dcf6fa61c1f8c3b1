// Without gravity: the lines that a side can still complete, noted cell by cell.

import {
  and,
  Board,
  count,
  firstIndex,
  firstOf,
  isEmpty,
  none,
  or,
  without,
  withoutFirst,
  xor,
} from "../bitboards/board";
import { lineStarts, linesFrom } from "../bitboards/lines";
import { ALL_CELLS, DIRECTIONS } from "../constants";

/** A line weighs this much, halved for each of its empty cells and rounded up. */
export const FULL_WEIGHT: i32 = 1 << 16;
const NOTE_BYTES: i32 = 32;
export const NOTES_BYTES: i32 = 128 * NOTE_BYTES;

class Note {
  /** The empty cells that lie on every noted line through this one. */
  companions: Board;
  /** The total weight of the noted lines through this cell. */
  weight: i32;
}

let notes: usize = 0;

export function useNotes(address: usize): void {
  notes = address;
}

/** The note on the first of `cells`. */
function noteOn(cells: Board): Note {
  return changetype<Note>(notes + NOTE_BYTES * firstIndex(cells));
}

function weightOfLine(gaps: Board): i32 {
  return max<i32>(FULL_WEIGHT >> count(gaps), 1);
}

export function weightOf(cell: Board): i32 {
  return noteOn(cell).weight;
}

export function clearNotes(cells: Board): void {
  for (let rest = cells; !isEmpty(rest); rest = withoutFirst(rest)) {
    const note = noteOn(rest);
    note.companions = ALL_CELLS;
    note.weight = 0;
  }
}

function noteLinesAlong(stones: Board, room: Board, direction: i32): i32 {
  let total = 0;
  for (let starts = lineStarts(room, direction); !isEmpty(starts); starts = withoutFirst(starts)) {
    const gaps = without(linesFrom(firstOf(starts), direction), stones);
    const weight = weightOfLine(gaps);
    total += weight;
    for (let rest = gaps; !isEmpty(rest); rest = withoutFirst(rest)) {
      const note = noteOn(rest);
      note.companions = and(note.companions, gaps);
      note.weight += weight;
    }
  }
  return total;
}

/**
 * Adds the lines within `room` to the notes on their empty cells, and returns their weight.
 * @noinline
 */
export function noteLines(stones: Board, room: Board): i32 {
  let total = 0;
  for (const direction of DIRECTIONS) total += noteLinesAlong(stones, room, direction);
  return total;
}

/**
 * Pairs of `cells` that lie on exactly the same noted lines.
 * @noinline
 */
export function twinsAmong(cells: Board): Board {
  let twins = none();
  for (let rest = cells; !isEmpty(rest); rest = without(withoutFirst(rest), twins)) {
    const cell = firstOf(rest);
    for (let others = and(noteOn(cell).companions, xor(rest, cell)); !isEmpty(others); others = withoutFirst(others)) {
      if (isEmpty(and(noteOn(others).companions, cell))) continue;
      twins = or(twins, or(cell, firstOf(others)));
      break;
    }
  }
  return twins;
}

/**
 * Drops each cell whose noted lines all cross another that is kept.
 * @noinline
 */
export function withoutDominated(cells: Board): Board {
  let kept = cells;
  for (let rest = cells; !isEmpty(rest); rest = withoutFirst(rest)) {
    const others = xor(kept, firstOf(rest));
    if (!isEmpty(and(noteOn(rest).companions, others))) kept = others;
  }
  return kept;
}

function weightAlong(cell: Board, stones: Board, room: Board, direction: i32): i32 {
  let total = 0;
  const starts = lineStarts(room, direction);
  const crossing = without(starts, lineStarts(xor(room, cell), direction));
  for (let rest = crossing; !isEmpty(rest); rest = withoutFirst(rest)) {
    total += weightOfLine(without(linesFrom(firstOf(rest), direction), stones));
  }
  return total;
}

/**
 * The weight of the lines within `room` that cross one cell of it. It needs no notes.
 * @noinline
 */
export function weightThrough(cell: Board, stones: Board, room: Board): i32 {
  let total = 0;
  for (const direction of DIRECTIONS) total += weightAlong(cell, stones, room, direction);
  return total;
}
