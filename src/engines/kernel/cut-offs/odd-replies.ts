// With an odd number of empty cells the follower runs out of moves first, and can make its claims good
// in one column alone. Pairs and verticals need no zugzwang, and serve in all the others. docs/search.md has the proof.

import { and, Board, firstOf, isEmpty, none, or, without, withoutFirst } from "../bitboards/board";
import { above, below, columnsOf } from "../bitboards/columns";
import { firstLineIn, lineStarts, linesFrom } from "../bitboards/lines";
import { legalMoves } from "../bitboards/moves";
import { ALL_CELLS, LINE, SLANTS, UP, UPPER_ROWS } from "../constants";
import { restOn } from "../partition/grounds";
import { beginPairing, heldBefore, linesRevisitColumns, pairsOff, unpairedCells, withdraw } from "./refutations";

/** The lower cells of the verticals so far, and the cells that are in no vertical or claim, and not playable. */
let verticals = none();
let free = none();
/** The cells of the lines by which the follower wins first. */
let ownLines = none();

/**
 * Whether the follower has a line first, once it has added verticals just under this one.
 * @noinline
 */
function precedes(line: Board, follower: Board, claimed: Board): bool {
  // Shorter upright lines could slip between the verticals.
  if (LINE < 4 || linesRevisitColumns()) return false;
  const candidates = and(below(and(line, free)), or(free, unpairedCells()));
  const own = firstLineIn(or(heldBefore(line, follower, claimed, verticals), candidates));
  const added = and(own, candidates);
  verticals = or(verticals, added);
  free = without(free, or(added, above(added)));
  withdraw(added);
  ownLines = or(ownLines, own);
  return !isEmpty(own);
}

/**
 * Lays out the replies afresh, and gives a line, not an upright one, that they leave to the mover.
 * @param upright the verticals that the mover's upright lines call for
 * @noinline
 */
function lineLeftOpen(follower: Board, empty: Board, surface: Board, upright: Board, claimed: Board): Board {
  const taken = or(or(claimed, below(claimed)), or(upright, above(upright)));
  verticals = upright;
  ownLines = none();
  free = without(empty, or(surface, taken));
  beginPairing(without(surface, taken));
  const moverCells = without(ALL_CELLS, or(follower, claimed));
  for (const direction of SLANTS) {
    for (let starts = lineStarts(moverCells, direction); !isEmpty(starts); starts = withoutFirst(starts)) {
      const line = linesFrom(firstOf(starts), direction);
      if (!pairsOff(line) && !precedes(line, follower, claimed)) return line;
    }
  }
  restOn(claimed, ownLines, or(above(verticals), and(free, above(or(free, unpairedCells())))));
  return none();
}

/** The playable cells of the columns in which the mover's stones and `gaps` hold an upright line. */
function uprightStarts(mover: Board, gaps: Board, surface: Board): Board {
  return UP > 0 ? and(surface, linesFrom(lineStarts(or(mover, and(gaps, ALL_CELLS)), 1), 1)) : none();
}

/**
 * Whether the follower can keep the mover from every line.
 * @noinline
 */
export function holdsWithOneColumn(mover: Board, follower: Board): bool {
  if (LINE < 3) return false;
  const filled = or(mover, follower);
  const empty = without(ALL_CELLS, filled);
  const surface = legalMoves(filled);
  const claimable = without(empty, or(surface, UPPER_ROWS));

  // An upright line that lacks two cells, or three, needs a vertical on its top two. Any longer one is sure to hold some vertical.
  const lowestTwo = or(surface, and(above(surface), empty));
  const lacksTwo = uprightStarts(mover, lowestTwo, surface);
  const lacksThree = without(uprightStarts(mover, or(lowestTwo, above(lowestTwo)), surface), lacksTwo);
  const upright = or(lacksTwo, above(lacksThree));
  const line = lineLeftOpen(follower, empty, surface, upright, none());
  if (isEmpty(line)) return true;

  for (let cells = and(line, claimable); !isEmpty(cells); cells = withoutFirst(cells)) {
    const column = columnsOf(firstOf(cells));
    const claimed = and(claimable, column);
    if (!isEmpty(and(without(lacksTwo, below(claimed)), column))) continue;
    if (isEmpty(lineLeftOpen(follower, empty, surface, without(upright, column), claimed))) return true;
  }
  return false;
}
