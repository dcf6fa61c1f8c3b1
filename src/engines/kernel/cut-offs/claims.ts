// What the follower's claims are worth, if the mover can be kept from every line. docs/search.md has the proofs.

import { Board, count, isEmpty, or, without } from "../bitboards/board";
import { above, columnMarks, upwardFrom } from "../bitboards/columns";
import { holdsLine } from "../bitboards/lines";
import { ALL_CELLS, OPEN } from "../constants";
import { restOn } from "../partition/grounds";

/** A verdict below `bound`, or OPEN. `held` has the follower's stones and claims, and `traps` the claims that are threats. */
export function verdictOfClaims(held: Board, traps: Board, bound: i32): i32 {
  // The mover must play under some trap in the end, and what lies above the traps stays empty.
  // A score counts one for every two empty cells.
  const ceiling = -((count(upwardFrom(traps)) + count(columnMarks(traps))) >> 1);
  if (ceiling < bound) return ceiling;
  // If the traps alone do not bring the score below the bound, the follower needs a line of its own.
  return bound === 0 && holdsLine(held) ? -1 : OPEN;
}

/** The mover's stones, and the cells that it may still get. */
export function moverCellsOf(held: Board, traps: Board): Board {
  return without(ALL_CELLS, or(held, upwardFrom(traps)));
}

/** The grounds of that verdict. Of the traps, only the lowest of each column matters. */
export function restOnClaims(claimed: Board, traps: Board, bound: i32): void {
  const neverPlayed = upwardFrom(traps);
  const needsLine = bound === 0 && isEmpty(traps);
  restOn(or(claimed, neverPlayed), needsLine ? claimed : without(traps, above(neverPlayed)));
}
