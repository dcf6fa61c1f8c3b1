// A score is for the side to move: 0 for a draw, else 1 + half the cells left empty at the end.
//
// A verdict answers "is the score at least `bound`?". One that reaches the bound is a proven
// minimum, one below it is a proven maximum, and OPEN is no answer.

import { POPOUT, TOP_SCORE } from "./constants";

/** The winner's score if the game ends after `plies` more moves; 0 if the board fills first. */
export function winAfter(plies: i32, empties: i32): i32 {
  return max<i32>((empties - plies + 2) >> 1, 0);
}

/** How many more plies can matter to a search: a later win would score too little to reach its bound. */
export function horizonOf(empties: i32, bound: i32): i32 {
  return (POPOUT ? 2 * TOP_SCORE : empties) - 2 * max<i32>(bound - 1, -bound);
}
