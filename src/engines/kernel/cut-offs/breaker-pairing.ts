// Without gravity: a search for disjoint pairs of empty cells such that every open line holds a pair.
//
// Lines that overlap in one direction share a pair, as far as they can. Each such group asks for two of its
// common cells, and Kuhn's bipartite matching meets the demands.

import { and, Board, count, firstIndex, firstOf, isEmpty, none, or, without, withoutFirst } from "../bitboards/board";
import { forward, lineStarts, linesFrom } from "../bitboards/lines";
import { DIRECTIONS } from "../constants";

/** The address of a Board for each bit: the cells that would do as well for the demand that has this one. */
let choices: usize = 0;
let taken = none();
let visited = none();

export function useChoices(address: usize): void {
  choices = address;
}

function choicesOf(cells: Board): usize {
  return choices + sizeof<Board>() * firstIndex(cells);
}

/**
 * Takes one of `cells`, moving earlier demands on if need be.
 * @noinline
 */
function takesOneOf(cells: Board): bool {
  const free = without(cells, taken);
  if (!isEmpty(free)) {
    taken = or(taken, firstOf(free));
    store<Board>(choicesOf(free), cells);
    return true;
  }
  let rest = without(cells, visited);
  visited = or(visited, cells);
  for (; !isEmpty(rest); rest = withoutFirst(rest)) {
    if (!takesOneOf(load<Board>(choicesOf(rest)))) continue;
    store<Board>(choicesOf(rest), cells);
    return true;
  }
  return false;
}

function takesTwoOf(cells: Board): bool {
  visited = none();
  if (!takesOneOf(cells)) return false;
  visited = none();
  return takesOneOf(cells);
}

function pairsAlong(stones: Board, room: Board, direction: i32): bool {
  for (let starts = lineStarts(room, direction); !isEmpty(starts); ) {
    let start = firstOf(starts);
    let common = without(linesFrom(start, direction), stones);
    while (true) {
      starts = without(starts, start);
      start = and(starts, forward(start, direction));
      const shared = and(common, linesFrom(start, direction));
      if (count(shared) < 2) break;
      common = shared;
    }
    if (!takesTwoOf(common)) return false;
  }
  return true;
}

/**
 * Whether a pairing was found for the lines within `room`.
 * @noinline
 */
export function hasPairing(stones: Board, room: Board): bool {
  taken = none();
  for (const direction of DIRECTIONS) if (!pairsAlong(stones, room, direction)) return false;
  return true;
}
