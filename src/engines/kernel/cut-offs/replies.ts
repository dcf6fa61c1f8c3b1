// Reply rules: what the side not on move can guarantee, under gravity, by answering each move
// with its partner in a fixed pairing of the empty cells. docs/search.md has the proofs.
//
// Each column is paired from the top, and the follower claims the upper cell of each pair. A column
// with an odd number of empty cells has its lowest one left over; the leftovers pair with each other.

import { by, Rule } from "../audit";
import { and, Board, isEmpty, none, or, without, xor } from "../bitboards/board";
import { columnsOf, surfaceOf } from "../bitboards/columns";
import { holdsLine } from "../bitboards/lines";
import { firstOf } from "../bitboards/moves";
import { ALL_CELLS, CHECKED, OPEN, UPPER_ROWS } from "../constants";
import { moverCellsOf, verdictOfClaims } from "./claims";
import { verdictByRefuting } from "./refutations";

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
  // Refuting begins with the same steps, but most positions end here and are spared the call.
  if (verdict === OPEN || !holdsLine(moverCellsOf(held, traps)))
    return CHECKED ? by(ruleOf(rows, traps), verdict) : verdict;
  return by(Rule.RefutedLines, verdictByRefuting(follower, threats, surface, claimed, and(surface, rows), bound));
}

/** For a mover with no threat to block, in normal play: a verdict below `bound`, or OPEN. */
export function replyVerdict(mover: Board, follower: Board, followerThreats: Board, empties: i32, bound: i32): i32 {
  const filled = or(mover, follower);
  const surface = surfaceOf(filled);
  const buried = without(ALL_CELLS, or(filled, surface));
  const threats = and(followerThreats, buried);

  // The pairing needs an even count. A column with a threat of the follower's on a lower row may be shifted: paired from
  // there down. Play in it stops at the threat, and the odd number of cells above that drop out of the count.
  const lowerThreats = without(threats, UPPER_ROWS);
  if (empties & 1 && isEmpty(lowerThreats)) return OPEN;
  const first = columnsOf(firstOf(lowerThreats));
  const second = columnsOf(firstOf(without(lowerThreats, first)));
  let shifted = select<Board>(first, none(), empties & 1);
  while (true) {
    const verdict = pairingVerdict(follower, threats, surface, buried, xor(UPPER_ROWS, shifted), bound);
    if (verdict !== OPEN || isEmpty(without(second, shifted))) return verdict;
    shifted = xor(shifted, or(first, second));
  }
}

/** Under misère the follower is safe if no line lies within the cells that it could be left with. */
export function misereReplyVerdict(mover: Board, follower: Board, empties: i32, bound: i32): i32 {
  if (empties & 1) return OPEN;
  const followerCells = or(follower, without(UPPER_ROWS, mover));
  if (holdsLine(followerCells)) return OPEN;
  const ceiling = holdsLine(without(ALL_CELLS, followerCells)) ? -1 : 0;
  return ceiling < bound ? ceiling : OPEN;
}
