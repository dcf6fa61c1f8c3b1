// Keys identify a position exactly, up to the symmetries of the board.

import { Board, cellAt, firstIndex, highWord, isEmpty, lowWord, none, or, withoutFirst, xor } from "../bitboards/board";
import { surfaceOf } from "../bitboards/columns";
import { Child } from "../child";
import { BITS, GRAVITY, SYMMETRIES, SYMMETRY_EMPTIES, SYMMETRY_MAPS } from "../constants";

function imageOf(cells: Board, map: usize): Board {
  let image = none();
  for (let rest = cells; !isEmpty(rest); rest = withoutFirst(rest)) {
    image = or(image, cellAt(load<u8>(map + firstIndex(rest))));
  }
  return image;
}

function precedes(a: Board, b: Board): bool {
  return highWord(a) === highWord(b) ? lowWord(a) < lowWord(b) : highWord(a) < highWord(b);
}

/** @noinline */
function takeLeastImage(child: Child): void {
  const key = child.key;
  const keyRest = GRAVITY ? none() : child.keyRest;
  for (let symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
    const map = <usize>(SYMMETRY_MAPS + symmetry * BITS);
    const image = imageOf(key, map);
    if (precedes(child.key, image)) continue;
    const imageRest = imageOf(keyRest, map);
    if (isEmpty(xor(child.key, image)) && precedes(child.keyRest, imageRest)) continue;
    child.key = image;
    child.keyRest = imageRest;
  }
}

/** Under gravity, a column's height and the mover's stones in it say whose the others are. */
export function assignKey(child: Child, mover: Board, rival: Board, empties: i32): void {
  if (GRAVITY) child.key = or(mover, surfaceOf(or(mover, rival)));
  else {
    child.key = mover;
    child.keyRest = rival;
  }
  if (empties >= SYMMETRY_EMPTIES) takeLeastImage(child);
}
