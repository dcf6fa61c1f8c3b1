// The lines through one cell. A solid board has many directions, but few lines cross any one cell,
// so it is quicker to bring a set of cells up to date after a move than to work it out again.

import { CROSSINGS, CROSSINGS_A_CELL, SOLID } from "../constants";
import { and, Board, firstIndex, isEmpty, none, or, without, withoutFirst } from "./board";
import { threatsOf } from "./lines";

/** The address of the lines through the first of `cells`. */
export function crossingsOf(cells: Board): usize {
  return CROSSINGS + firstIndex(cells) * CROSSINGS_A_CELL * sizeof<Board>();
}

export function lineAt(crossings: usize, index: i32): Board {
  return load<Board>(crossings + index * sizeof<Board>());
}

/** The threats of `stones`, given what they were before `move`, which is one of them. */
export function threatsAfter(before: Board, stones: Board, move: Board): Board {
  if (!SOLID) return threatsOf(stones);
  const crossings = crossingsOf(move);
  let threats = before;
  for (let index = 0; index < CROSSINGS_A_CELL; index++) {
    const gaps = without(lineAt(crossings, index), stones);
    threats = or(threats, select<Board>(gaps, none(), isEmpty(withoutFirst(gaps))));
  }
  return threats;
}

/** The gaps of the open lines through the first of `cells` that lack at most two stones. To fill one makes a threat. */
export function nearThreatsThrough(cells: Board, stones: Board, rival: Board): Board {
  const crossings = crossingsOf(cells);
  let found = none();
  for (let index = 0; index < CROSSINGS_A_CELL; index++) {
    const gaps = without(lineAt(crossings, index), stones);
    const isNear = isEmpty(or(withoutFirst(withoutFirst(gaps)), and(gaps, rival)));
    found = or(found, select<Board>(gaps, none(), isNear));
  }
  return found;
}
