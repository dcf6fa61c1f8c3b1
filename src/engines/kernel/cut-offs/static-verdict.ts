// What is known of a position without a search. docs/search.md has the proofs.

import { by, Rule } from "../audit";
import { Board, isEmpty, or, without, withoutFirst } from "../bitboards/board";
import { threatsAfter } from "../bitboards/crossings";
import { holdsLine } from "../bitboards/lines";
import { firstOf, nonLosingMoves } from "../bitboards/moves";
import { ALL_CELLS, GRAVITY, MISERE, OPEN, USES_RULES } from "../constants";
import { winAfter } from "../scores";
import { avoidanceVerdict } from "./avoidance";
import { holdsWithOneColumn } from "./odd-replies";
import { replyVerdict } from "./replies";

/**
 * A win in three plies starts with a move that leaves no reply but losing ones.
 * @noinline
 */
function winsInThree(mover: Board, rival: Board, moverThreats: Board, rivalThreats: Board): bool {
  const filled = or(mover, rival);
  for (let moves = nonLosingMoves(filled, moverThreats, rivalThreats); !isEmpty(moves); moves = withoutFirst(moves)) {
    const move = firstOf(moves);
    if (isEmpty(nonLosingMoves(or(filled, move), rivalThreats, threatsAfter(moverThreats, or(mover, move), move))))
      return true;
  }
  return false;
}

/** A verdict for a mover who cannot win at once and has several moves that do not lose at once. */
export function staticVerdict(
  mover: Board,
  rival: Board,
  moverThreats: Board,
  rivalThreats: Board,
  empties: i32,
  bound: i32,
): i32 {
  // Neither side can do better than to end the game at its next chance.
  const ceiling = winAfter(MISERE ? 2 : 3, empties);
  if (ceiling < bound) return ceiling;
  const floor = -winAfter(MISERE ? 3 : 4, empties);
  if (floor >= bound) return floor;
  if (!USES_RULES) return OPEN;

  // A side with no line left cannot win, or under misère cannot lose.
  const moverMustWin = bound > 0;
  const blockers = moverMustWin !== MISERE ? rival : mover;
  if (!holdsLine(without(ALL_CELLS, blockers))) return by(Rule.NoLineLeft, 0);

  const verdict = GRAVITY ? replyVerdict(mover, rival, MISERE ? moverThreats : rivalThreats, empties, bound) : OPEN;
  if (verdict !== OPEN) return verdict;
  if (MISERE) return GRAVITY ? by(Rule.Avoidance, avoidanceVerdict(mover, rival, empties, bound)) : OPEN;
  if (GRAVITY && moverMustWin && empties & 1 && holdsWithOneColumn(mover, rival)) return by(Rule.OneClaimedColumn, 0);
  if (winAfter(5, empties) >= bound) return OPEN;
  // Only the quickest win would do, and it takes no table to find that.
  return by(Rule.WinInThree, winAfter(winsInThree(mover, rival, moverThreats, rivalThreats) ? 3 : 5, empties));
}
