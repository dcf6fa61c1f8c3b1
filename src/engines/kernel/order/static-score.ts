// Which move to try first. Nothing here affects an answer, only how soon it comes.
//
// The attacker is the side that must win to reach the bound, and the defender is the other. The weights
// were fitted to node counts on several boards; docs/search.md has the method.

import { and, Board, count, firstIndex, or, without } from "../bitboards/board";
import { above, below, ownRowsOf, surfaceOf } from "../bitboards/columns";
import { countLines, halfLines } from "../bitboards/lines";
import { Child } from "../child";
import { ALL_CELLS, CELL_WORTHS, GRAVITY, MISERE, SOLID, TOP_ROW } from "../constants";
import { moverCellsOf } from "../cut-offs/claims";
import { weightThrough } from "../cut-offs/open-lines";
import { horizonOf } from "../scores";
import { freeMisereScore, scoreUnderMisere } from "./misere-score";
import { scoreOnSolid } from "./solid-score";
import { weight } from "./weight";

/** This near the horizon, looking beyond threats costs more time than it saves. */
const NEAR_HORIZON: i32 = 12;

function scoreUnderGravity(parent: Child, child: Child, mover: Board, empty: Board, worth: i32, attacks: bool): i32 {
  const rival = parent.rival;
  const surface = surfaceOf(or(mover, rival));
  const nextUp = above(surface);
  const ownRows = ownRowsOf(parent.empties);
  let score =
    ((weight(attacks, 33, 12) * worth) >> 5) +
    weight(attacks, 60, 77) * count(and(child.move, parent.rivalLive)) +
    weight(attacks, 27, 29) * count(and(child.move, ownRows)) -
    weight(attacks, 47, 45) * count(and(child.move, TOP_ROW));

  // A threat just above one of the rival's is never reached.
  const threats = without(and(child.moveThreats, empty), above(and(parent.rivalThreats, empty)));
  score +=
    weight(attacks, 69, 7) * count(threats) +
    weight(attacks, 155, 105) * count(and(threats, surface)) +
    weight(attacks, 161, 184) * count(and(threats, nextUp)) +
    weight(attacks, 56, 78) * count(and(threats, above(nextUp))) +
    weight(attacks, 93, 73) * count(and(threats, ownRows)) +
    weight(attacks, 167, 150) * count(and(threats, above(threats)));
  // Playing just under an own threat throws it away.
  score -= weight(attacks, 176, 63) * count(and(and(parent.moverThreats, empty), above(child.move)));
  // Forcing moves are cheap to search, and best if the turn comes back.
  score += weight(attacks, 181, 116) * i32(child.sign > 0) + weight(attacks, 2, 46) * (parent.empties - child.empties);
  if (horizonOf(parent.empties, parent.bound) <= NEAR_HORIZON) return score;

  // The mover wants the reply rules to apply, so that the rival has no line on the cells that they would leave it.
  const claimed = without(and(empty, ownRows), surface);
  score -= weight(attacks, 26, 26) * countLines(moverCellsOf(or(mover, claimed), and(claimed, child.moveThreats)));
  const prospects = and(halfLines(mover, without(ALL_CELLS, rival)), empty);
  return (
    score +
    weight(attacks, 8, 20) * count(prospects) +
    weight(attacks, 5, 0) * count(and(prospects, ownRows)) +
    weight(attacks, 16, 1) * count(and(prospects, surface)) +
    weight(attacks, 29, 9) * count(and(prospects, nextUp)) +
    weight(attacks, 8, 4) * count(and(prospects, above(prospects))) +
    weight(attacks, 48, 30) * count(and(prospects, or(above(threats), below(threats))))
  );
}

function scoreWithoutGravity(parent: Child, child: Child, mover: Board, empty: Board, attacks: bool): i32 {
  const rival = parent.rival;
  // The attacker builds on its own lines, and the defender cuts them.
  const attacker = attacks ? parent.mover : rival;
  const crossed = weightThrough(child.move, attacker, or(or(attacker, empty), child.move));
  return (
    weight(attacks, 12, 6) * (crossed >> 12) +
    92 * count(and(child.moveThreats, empty)) +
    weight(attacks, 14, 2) * count(and(halfLines(mover, or(mover, empty)), empty)) -
    weight(attacks, 8, -4) * count(and(halfLines(rival, or(rival, empty)), empty)) -
    8 * countLines(or(rival, empty)) +
    weight(attacks, 6, 12) * i32(child.sign > 0)
  );
}

/** How promising the move from `parent` to `child` is. */
export function moveScoreOf(parent: Child, child: Child): i32 {
  const attacks = parent.bound > 0;
  const mover = or(parent.mover, child.move);
  const empty = without(ALL_CELLS, or(mover, parent.rival));
  const worth = <i32>load<i16>(CELL_WORTHS + 4 * firstIndex(child.move) + 2 * i32(!attacks));
  if (MISERE)
    return GRAVITY
      ? scoreUnderMisere(parent, child, mover, empty, worth, attacks)
      : worth + freeMisereScore(parent, child, empty);
  if (SOLID) return scoreOnSolid(parent, child, empty, attacks);
  if (!GRAVITY) return 4 * worth + scoreWithoutGravity(parent, child, mover, empty, attacks);
  // Two copies, so that each has constant weights.
  if (attacks) return scoreUnderGravity(parent, child, mover, empty, worth, true);
  return scoreUnderGravity(parent, child, mover, empty, worth, false);
}

/**
 * The same, for all but the search itself, which alone is worth a copy of that code.
 * @noinline
 */
export function moveScoreByCall(parent: Child, child: Child): i32 {
  return moveScoreOf(parent, child);
}
