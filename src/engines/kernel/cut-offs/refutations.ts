// The lines that the pairing of replies.ts leaves to the mover, refuted one by one. docs/search.md has the proofs.
//
// A vertical pairs an unclaimed cell with the one above it, so that the mover cannot have both.
// It costs the claim on the next cell up.

import { and, Board, count, isEmpty, none, or, without, withoutFirst, xor } from "../bitboards/board";
import { above, below, beneath } from "../bitboards/columns";
import { cellsOnLines, holdsLine, lineStarts, linesFrom } from "../bitboards/lines";
import { firstOf } from "../bitboards/moves";
import { ACROSS, ALL_CELLS, CYLINDER, SLANTS, UP } from "../constants";

/** The leftovers that have no partner yet, and the last two that were given each other. */
let unpaired = none();
let pair = none();

export function beginPairing(cells: Board): void {
  unpaired = cells;
  pair = none();
}

/** Whether the follower can pair two leftovers among `cells`. */
export function pairsOff(cells: Board): bool {
  if (count(and(cells, pair)) === 2) return true;
  const free = and(cells, unpaired);
  if (isEmpty(withoutFirst(free))) return false;
  pair = or(firstOf(free), firstOf(withoutFirst(free)));
  unpaired = xor(unpaired, pair);
  return true;
}

/** What the follower holds by the time that the mover could complete a line. Verticals are given by their lower cells. */
function heldBefore(line: Board, follower: Board, claimed: Board, verticals: Board): Board {
  return or(follower, or(and(claimed, beneath(line)), and(verticals, below(line))));
}

/** A line, not an upright one, that nothing refutes, if there is one. */
function unrefutedLine(moverCells: Board, follower: Board, claimed: Board, verticals: Board): Board {
  for (const direction of SLANTS) {
    for (let starts = lineStarts(moverCells, direction); !isEmpty(starts); starts = withoutFirst(starts)) {
      const line = linesFrom(firstOf(starts), direction);
      // Of two paired leftovers the follower gets one; if they are verticals, one of the two cells above them.
      if (pairsOff(without(line, verticals)) || pairsOff(and(verticals, below(line)))) continue;
      if (!holdsLine(heldBefore(line, follower, claimed, verticals))) return line;
    }
  }
  return none();
}

/** The cells just under a line that, as verticals, would give the follower a line first, or else two leftovers among them. */
function verticalsAgainst(line: Board, held: Board, unclaimed: Board, leftovers: Board): Board {
  const under = and(unclaimed, below(line));
  const forLine = and(under, cellsOnLines(or(held, under)));
  if (!isEmpty(forLine)) return forLine;
  const lowest = and(leftovers, below(line));
  if (isEmpty(withoutFirst(lowest))) return none();
  return and(under, or(firstOf(lowest), firstOf(withoutFirst(lowest))));
}

/**
 * Whether the mover can be kept from every line, with as many verticals as that takes.
 * If `needsLine`, the claims that are left must still give the follower a line.
 * @noinline
 */
export function refutesEachLine(
  follower: Board,
  claimed: Board,
  leftovers: Board,
  unreached: Board,
  needsLine: bool,
): bool {
  // `beneath` needs a line to have one cell a column, which fails on a narrow cylinder.
  if (CYLINDER && ACROSS === 0) return false;
  let verticals = none();
  let unclaimed = leftovers;
  while (true) {
    const moverCells = without(ALL_CELLS, or(or(follower, claimed), unreached));
    const upright = UP > 0 ? lineStarts(without(moverCells, above(verticals)), 1) : none();
    let wanted = none();
    if (isEmpty(upright)) {
      beginPairing(leftovers);
      const line = unrefutedLine(moverCells, follower, claimed, verticals);
      if (isEmpty(line)) return true;
      if (isEmpty(and(unclaimed, below(line)))) return false;
      wanted = verticalsAgainst(line, heldBefore(line, follower, claimed, verticals), unclaimed, leftovers);
    } else {
      const line = linesFrom(firstOf(upright), 1);
      wanted = and(unclaimed, and(line, below(line)));
    }

    const forgone = and(claimed, above(above(wanted)));
    // The bound counts on every trap.
    if (isEmpty(wanted) || !isEmpty(and(forgone, unreached))) return false;
    verticals = or(verticals, wanted);
    claimed = xor(claimed, forgone);
    unclaimed = or(xor(unclaimed, wanted), forgone);
    if (needsLine && !holdsLine(or(follower, claimed))) return false;
  }
}
