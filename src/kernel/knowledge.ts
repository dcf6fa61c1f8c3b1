// What is known of a position without a search. docs/search.md has the proofs.

import { Board, without } from "./board";
import { ALL_CELLS, GRAVITY, MISERE } from "./constants";
import { holdsLine } from "./lines";
import { misereReplyVerdict, replyVerdict } from "./replies";
import { OPEN, winAfter } from "./scores";

/** A verdict for a mover who cannot win at once and has several moves that do not lose at once. */
export function staticVerdict(mover: Board, rival: Board, rivalThreats: Board, empties: i32, bound: i32): i32 {
  // Neither side can do better than to end the game at its next chance.
  const ceiling = winAfter(MISERE ? 2 : 3, empties);
  if (ceiling < bound) return ceiling;
  const floor = -winAfter(MISERE ? 3 : 4, empties);
  if (floor >= bound) return floor;

  // A side with no line left cannot win, or under misère cannot lose.
  const moverMustWin = bound > 0;
  const blockers = moverMustWin !== MISERE ? rival : mover;
  if (!holdsLine(without(ALL_CELLS, blockers))) return 0;

  if (!GRAVITY) return OPEN;
  if (MISERE) return misereReplyVerdict(mover, rival, empties, bound);
  return replyVerdict(mover, rival, rivalThreats, empties, bound);
}
