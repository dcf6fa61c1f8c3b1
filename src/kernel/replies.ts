// Reply rules: what the side not on move can guarantee, under gravity, by answering each move
// with its partner in a fixed pairing of the empty cells. docs/search.md has the proofs.
//
// Each column is paired from the top, and the follower claims the upper cell of each pair. A column
// with an odd number of empty cells has its lowest one left over; the leftovers pair with each other.

import { and, Board, count, isEmpty, none, or, without, withoutFirst, xor } from "./board";
import { beneath, columnMarks, columnsOf, surfaceOf, upwardFrom } from "./columns";
import { ALL_CELLS, CYLINDER, FITS_ACROSS, FITS_DIAGONALLY, FITS_UP, OPEN, UPPER_ROWS } from "./constants";
import { across, falling, holdsLine, lineStarts, linesFrom, rising } from "./lines";
import { firstOf } from "./moves";

/** For a mover with no threat to block, in normal play: a verdict below `bound`, or OPEN. */
export function replyVerdict(mover: Board, follower: Board, followerThreats: Board, empties: i32, bound: i32): i32 {
  const filled = or(mover, follower);
  const surface = surfaceOf(filled);
  const buried = without(ALL_CELLS, or(filled, surface));
  let rows = UPPER_ROWS;
  if (empties & 1) {
    // A column that ends at such a threat loses an odd number of cells, and so evens the count.
    const threats = without(and(followerThreats, buried), UPPER_ROWS);
    if (isEmpty(threats)) return OPEN;
    rows = xor(rows, columnsOf(firstOf(threats)));
  }
  const claimed = and(buried, rows);
  const followerCells = or(follower, claimed);
  const traps = and(claimed, followerThreats);
  const unreached = upwardFrom(traps);

  // The mover must play under some trap in the end, and what lies above the traps stays empty.
  let ceiling = -((count(unreached) + count(columnMarks(traps))) >> 1);
  if (ceiling >= bound) {
    if (bound < 0 || !holdsLine(followerCells)) return OPEN;
    ceiling = -1;
  }
  const moverCells = without(ALL_CELLS, or(followerCells, unreached));
  if (!holdsLine(moverCells)) return ceiling;
  return refutesEachLine(moverCells, follower, claimed, and(surface, rows)) ? ceiling : OPEN;
}

/** The leftovers that have no partner yet, and the last two that were given each other. */
let unpaired = none();
let pair = none();

/** The mover cannot have both of two leftovers, if the follower chooses to pair them. */
function pairsOff(line: Board): bool {
  if (count(and(line, pair)) === 2) return true;
  const free = and(line, unpaired);
  if (isEmpty(withoutFirst(free))) return false;
  pair = or(firstOf(free), firstOf(withoutFirst(free)));
  unpaired = xor(unpaired, pair);
  return true;
}

function refutesLinesAlong(moverCells: Board, follower: Board, claimed: Board, direction: i32): bool {
  for (let starts = lineStarts(moverCells, direction); !isEmpty(starts); starts = withoutFirst(starts)) {
    const line = linesFrom(firstOf(starts), direction);
    // The follower has every claimed cell under a line before the mover can complete it.
    if (!pairsOff(line) && !holdsLine(or(follower, and(claimed, beneath(line))))) return false;
  }
  return true;
}

/** @noinline */
function refutesEachLine(moverCells: Board, follower: Board, claimed: Board, leftovers: Board): bool {
  // `beneath` needs a line to have one cell a column, which fails on a narrow cylinder.
  if (CYLINDER && !FITS_ACROSS) return false;
  if (FITS_UP && !isEmpty(lineStarts(moverCells, 1))) return false;
  unpaired = leftovers;
  pair = none();
  if (FITS_ACROSS && !refutesLinesAlong(moverCells, follower, claimed, across())) return false;
  if (!FITS_DIAGONALLY) return true;
  return (
    refutesLinesAlong(moverCells, follower, claimed, rising()) &&
    refutesLinesAlong(moverCells, follower, claimed, falling())
  );
}

/** Under misère the follower is safe if no line lies within the cells that it could be left with. */
export function misereReplyVerdict(mover: Board, follower: Board, empties: i32, bound: i32): i32 {
  if (empties & 1) return OPEN;
  const followerCells = or(follower, without(UPPER_ROWS, mover));
  if (holdsLine(followerCells)) return OPEN;
  const ceiling = holdsLine(without(ALL_CELLS, followerCells)) ? -1 : 0;
  return ceiling < bound ? ceiling : OPEN;
}
