// The lines that the pairing of replies.ts leaves to the mover, refuted one by one. docs/search.md has the proofs.
//
// A vertical pairs an unclaimed cell with the one above it, so that the mover cannot have both.
// A base is a playable lower cell that is paired like a leftover. Each costs the claim on the next cell up.

import { and, Board, count, firstOf, isEmpty, none, or, without, withoutFirst, xor } from "../bitboards/board";
import { above, below, beneath } from "../bitboards/columns";
import { cellsOnLines, holdsLine, lineStarts, linesFrom } from "../bitboards/lines";
import { ACROSS, CYLINDER, OPEN, SLANTS, UP, UPPER_ROWS } from "../constants";
import { countOn } from "../partition/grounds";
import { moverCellsOf, restOnClaims, verdictOfClaims } from "./claims";

/** The leftovers that have no partner yet, and the last two that were given each other. */
let unpaired = none();
let pair = none();
/** The empty cells of the follower's own lines, where those have served to refute the mover's. */
let winningCells = none();

export function beginPairing(cells: Board): void {
  unpaired = cells;
  pair = none();
  winningCells = none();
}

export function unpairedCells(): Board {
  return unpaired;
}

/** Takes some cells out of the pairing, for another use. */
export function withdraw(cells: Board): void {
  unpaired = without(unpaired, cells);
}

/** The first two of `cells`, or none if there are not two. */
function firstTwoOf(cells: Board): Board {
  const rest = withoutFirst(cells);
  return isEmpty(rest) ? rest : xor(cells, withoutFirst(rest));
}

/** Whether the follower can pair two leftovers among `cells`. */
export function pairsOff(cells: Board): bool {
  if (count(and(cells, pair)) === 2) return true;
  const two = firstTwoOf(and(cells, unpaired));
  if (isEmpty(two)) return false;
  pair = two;
  unpaired = xor(unpaired, pair);
  return true;
}

/** On a cylinder narrower than a line, a diagonal comes back to a column. `heldBefore` needs a line to have one cell in each. */
export function linesRevisitColumns(): bool {
  return CYLINDER && ACROSS === 0;
}

/** What the follower holds by the time that the mover could complete a line. Verticals are given by their lower cells. */
export function heldBefore(line: Board, follower: Board, claimed: Board, verticals: Board): Board {
  return or(follower, or(and(claimed, beneath(line)), and(verticals, below(line))));
}

/**
 * A line, not an upright one, that nothing refutes, if there is one.
 * @noinline
 */
function unrefutedLine(moverCells: Board, follower: Board, threats: Board, claimed: Board, verticals: Board): Board {
  for (const direction of SLANTS) {
    for (let starts = lineStarts(moverCells, direction); !isEmpty(starts); starts = withoutFirst(starts)) {
      const line = linesFrom(firstOf(starts), direction);
      if (count(and(line, below(threats))) >= 2) {
        winningCells = or(winningCells, and(above(line), threats));
        continue;
      }
      // Of two paired leftovers the follower gets one; if they are verticals, one of the two cells above them.
      if (pairsOff(without(line, verticals)) || pairsOff(and(verticals, below(line)))) continue;
      const held = heldBefore(line, follower, claimed, verticals);
      if (!holdsLine(held)) return line;
      winningCells = or(winningCells, held);
    }
  }
  return none();
}

/**
 * Under misère the follower's own lines must be refuted. Each must hold two leftovers, or come after a line that the mover
 * makes of its stones and `lowerCells`.
 * @noinline
 */
export function refutesByPairs(cells: Board, mover: Board, lowerCells: Board, leftovers: Board): bool {
  if (linesRevisitColumns() || (UP > 0 && !isEmpty(lineStarts(cells, 1)))) return false;
  beginPairing(leftovers);
  return isEmpty(unrefutedLine(cells, mover, none(), lowerCells, none()));
}

/** The cells just under a line that, as verticals, would give the follower a line first, or else two leftovers among them. */
function verticalsAgainst(line: Board, held: Board, unclaimed: Board, leftovers: Board): Board {
  const under = and(unclaimed, below(line));
  const forLine = and(under, cellsOnLines(or(held, under)));
  if (!isEmpty(forLine)) return forLine;
  return and(under, firstTwoOf(and(leftovers, below(line))));
}

/** Which of `candidates` would, as bases, give a line a pair. */
function basesAgainst(line: Board, candidates: Board, verticals: Board): Board {
  const onLine = and(line, candidates);
  return isEmpty(without(and(line, unpaired), verticals)) ? firstTwoOf(onLine) : firstOf(onLine);
}

/**
 * Adds verticals and bases until the mover is kept from every line, and gives the verdict of the claims that are left.
 * @noinline
 */
export function verdictByRefuting(
  follower: Board,
  threats: Board,
  surface: Board,
  claimed: Board,
  leftovers: Board,
  bound: i32,
): i32 {
  if (linesRevisitColumns()) return OPEN;
  let verticals = none();
  let unclaimed = leftovers;
  while (true) {
    const held = or(follower, claimed);
    const traps = and(claimed, threats);
    const verdict = verdictOfClaims(held, traps, bound);
    if (verdict === OPEN) return OPEN;
    const moverCells = moverCellsOf(held, traps);
    const upright = UP > 0 ? lineStarts(without(moverCells, above(verticals)), 1) : none();
    let wanted = none();
    let bases = none();
    if (isEmpty(upright)) {
      beginPairing(leftovers);
      const line = unrefutedLine(moverCells, follower, threats, claimed, verticals);
      if (isEmpty(line)) {
        restOnClaims(claimed, traps, bound);
        countOn(winningCells);
        return verdict;
      }
      if (!isEmpty(and(unclaimed, below(line))))
        wanted = verticalsAgainst(line, heldBefore(line, follower, claimed, verticals), unclaimed, leftovers);
      if (isEmpty(wanted)) bases = basesAgainst(line, and(surface, below(claimed)), verticals);
    } else {
      const line = linesFrom(firstOf(upright), 1);
      wanted = and(unclaimed, and(line, below(line)));
    }

    const forgone = and(claimed, above(or(above(wanted), bases)));
    // The count is even only as long as each shifted column keeps its trap.
    if (isEmpty(or(wanted, bases)) || !isEmpty(without(and(forgone, threats), UPPER_ROWS))) return OPEN;
    verticals = or(verticals, wanted);
    leftovers = or(leftovers, bases);
    claimed = xor(claimed, forgone);
    unclaimed = or(xor(unclaimed, wanted), forgone);
  }
}
