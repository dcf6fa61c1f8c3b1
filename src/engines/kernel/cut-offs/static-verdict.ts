// What is known of a position without a search. docs/search.md has the proofs.

import { by, Rule } from "../audit";
import { and, Board, firstOf, isEmpty, none, or, without, withoutFirst } from "../bitboards/board";
import { above, buriedCells } from "../bitboards/columns";
import { threatsAfter } from "../bitboards/crossings";
import { holdsLine } from "../bitboards/lines";
import { nonLosingMoves } from "../bitboards/moves";
import { ALL_CELLS, GRAVITY, LINE, MISERE, OPEN, USES_RULES } from "../constants";
import { restOn } from "../partition/grounds";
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
    const threats = threatsAfter(moverThreats, or(mover, move), move);
    if (!isEmpty(nonLosingMoves(or(filled, move), rivalThreats, threats))) continue;
    const buried = buriedCells(or(filled, move));
    restOn(or(buried, move), or(move, without(and(threats, without(ALL_CELLS, filled)), above(buried))));
    return true;
  }
  // Three plies reach only the lowest three cells of a column.
  const buried = buriedCells(filled);
  const deeper = and(buried, above(buried));
  restOn(and(deeper, above(deeper)), without(and(rivalThreats, buried), deeper));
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
  const filled = or(mover, rival);
  if (ceiling < bound) {
    restOn(MISERE ? without(ALL_CELLS, filled) : buriedCells(filled), none());
    return ceiling;
  }
  const floor = -winAfter(MISERE ? 3 : 4, empties);
  if (floor >= bound) {
    const move = firstOf(nonLosingMoves(filled, moverThreats, rivalThreats));
    restOn(MISERE ? without(ALL_CELLS, or(filled, move)) : or(buriedCells(or(filled, move)), move), none());
    return floor;
  }
  if (!USES_RULES) return OPEN;

  // A side with no line left cannot win, or under misère cannot lose. Where the reply rules would find that, it is left to them.
  const moverMustWin = bound > 0;
  const isLeftToReplies = GRAVITY && !MISERE && LINE > 2 && moverMustWin;
  if (!isLeftToReplies && !holdsLine(without(ALL_CELLS, moverMustWin !== MISERE ? rival : mover))) {
    restOn(none(), none(), MISERE ? none() : buriedCells(filled));
    return by(Rule.NoLineLeft, 0);
  }

  const verdict = GRAVITY ? replyVerdict(mover, rival, MISERE ? moverThreats : rivalThreats, empties, bound) : OPEN;
  if (verdict !== OPEN) return verdict;
  if (MISERE) return GRAVITY ? by(Rule.Avoidance, avoidanceVerdict(mover, rival, empties, bound)) : OPEN;
  if (GRAVITY && moverMustWin && empties & 1 && holdsWithOneColumn(mover, rival)) return by(Rule.OneClaimedColumn, 0);
  if (winAfter(5, empties) >= bound) return OPEN;
  // Only the quickest win would do, and it takes no table to find that.
  return by(Rule.WinInThree, winAfter(winsInThree(mover, rival, moverThreats, rivalThreats) ? 3 : 5, empties));
}
