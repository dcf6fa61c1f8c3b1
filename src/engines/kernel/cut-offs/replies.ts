// Reply rules: what the side not on move can guarantee, under gravity, by answering each move
// with its partner in a fixed pairing of the empty cells. docs/search.md has the proofs.
//
// Each column is paired from the top, and the follower claims the upper cell of each pair. A column
// with an odd number of empty cells has its lowest one left over; the leftovers pair with each other.

import { by, Rule } from "../audit";
import { and, Board, count, firstOf, isEmpty, none, or, without, xor } from "../bitboards/board";
import { buriedCells, columnsOf, surfaceOf, upwardFrom } from "../bitboards/columns";
import { holdsLine } from "../bitboards/lines";
import { ALL_CELLS, CHECKED, MISERE, OPEN, UPPER_ROWS } from "../constants";
import { restOn } from "../partition/grounds";
import { winAfter } from "../scores";
import { canCutOffLines } from "./avoidance";
import { moverCellsOf, restOnClaims, verdictOfClaims } from "./claims";
import { refutesByPairs, verdictByRefuting } from "./refutations";

function ruleOf(rows: Board, traps: Board): Rule {
  if (!isEmpty(xor(rows, UPPER_ROWS))) return Rule.ShiftedColumn;
  return isEmpty(traps) ? Rule.Pairing : Rule.Traps;
}

/** The verdict of the pairing in which the follower claims the cells of `rows`. */
function pairingVerdict(follower: Board, threats: Board, surface: Board, buried: Board, rows: Board, bound: i32): i32 {
  const claimed = and(buried, rows);
  const held = or(follower, claimed);
  const traps = and(claimed, threats);
  const verdict = verdictOfClaims(held, traps, bound);
  if (verdict === OPEN) return OPEN;
  if (holdsLine(moverCellsOf(held, traps)))
    return by(Rule.RefutedLines, verdictByRefuting(follower, threats, surface, claimed, and(surface, rows), bound));
  restOnClaims(claimed, traps, bound);
  return CHECKED ? by(ruleOf(rows, traps), verdict) : verdict;
}

/**
 * The same pairing under misère. It is the follower that must be kept from its lines, by the lower cells, which the mover
 * is sure to get. A trap is such a cell that is a threat of the mover's.
 * @noinline
 */
function misereVerdict(mover: Board, follower: Board, threats: Board, surface: Board, rows: Board, bound: i32): i32 {
  const empty = without(ALL_CELLS, or(mover, follower));
  const lowerCells = without(empty, rows);
  const neverPlayed = upwardFrom(and(lowerCells, threats));
  const followerCells = or(follower, without(and(empty, rows), neverPlayed));
  const hasLines = holdsLine(followerCells);
  if (hasLines && !refutesByPairs(followerCells, mover, lowerCells, and(surface, rows))) return OPEN;

  const rule = hasLines ? Rule.RefutedLines : Rule.MiserePairing;
  const ceiling = -winAfter(1, count(neverPlayed));
  if (ceiling < bound) {
    restOn(or(lowerCells, neverPlayed), hasLines ? lowerCells : and(lowerCells, threats));
    return by(rule, ceiling);
  }
  // The mover reaches the bound only if it can fill all but so many cells without a line.
  const spare = -2 * bound - count(neverPlayed);
  const moverCells = without(or(mover, lowerCells), neverPlayed);
  if (canCutOffLines(moverCells, without(empty, neverPlayed), spare)) return OPEN;
  restOn(or(lowerCells, neverPlayed), lowerCells);
  return by(Rule.MisereLength, bound - 1);
}

/**
 * For a mover with no threat to block: a verdict below `bound`, or OPEN.
 * @param stoppers the threats that the mover dare not let be filled: the follower's, or under misère its own
 */
export function replyVerdict(mover: Board, follower: Board, stoppers: Board, empties: i32, bound: i32): i32 {
  const filled = or(mover, follower);
  const surface = surfaceOf(filled);
  const buried = buriedCells(filled);
  const threats = and(stoppers, MISERE ? without(ALL_CELLS, filled) : buried);

  // The pairing needs an even count. A column whose threat would fall to the other side may be shifted: paired from there
  // down. Play in it stops at the threat, and an odd number of cells drop out of the count.
  const misplaced = MISERE ? and(threats, UPPER_ROWS) : without(threats, UPPER_ROWS);
  if (empties & 1 && isEmpty(misplaced)) return OPEN;
  const first = columnsOf(firstOf(misplaced));
  const second = columnsOf(firstOf(without(misplaced, first)));
  let shifted = select<Board>(first, none(), empties & 1);
  while (true) {
    const rows = xor(UPPER_ROWS, shifted);
    const verdict = MISERE
      ? misereVerdict(mover, follower, threats, surface, rows, bound)
      : pairingVerdict(follower, threats, surface, buried, rows, bound);
    if (verdict !== OPEN || isEmpty(without(second, shifted))) return verdict;
    shifted = xor(shifted, or(first, second));
  }
}
