// The static score on a solid board, in normal play. It looks only at the lines through the move.

import { and, Board, count, isEmpty, none, or, without } from "../bitboards/board";
import { above, ownRowsOf, surfaceOf } from "../bitboards/columns";
import { crossingsOf, lineAt } from "../bitboards/crossings";
import { Child } from "../child";
import { ALL_CELLS, CROSSINGS_A_CELL, GRAVITY } from "../constants";
import { lastChain } from "../forced-wins/hints";
import { weight } from "./weight";

function scoreOnPegs(
  parent: Child,
  child: Child,
  empty: Board,
  near: Board,
  cut: Board,
  cutNear: Board,
  attacks: bool,
): i32 {
  const surface = surfaceOf(without(ALL_CELLS, empty));
  const ownRows = ownRowsOf(parent.empties);
  const opened = and(above(child.move), empty);
  const threats = and(child.moveThreats, empty);
  const made = without(threats, parent.moverThreats);
  // A threat just above one of the rival's is never reached.
  const live = without(made, above(and(parent.rivalThreats, empty)));
  return (
    weight(attacks, 10, 10) * count(near) +
    weight(attacks, 3, 18) * count(and(near, surface)) +
    weight(attacks, 31, 8) * count(and(near, ownRows)) +
    weight(attacks, 6, 7) * count(cut) +
    weight(attacks, 11, 48) * count(cutNear) +
    weight(attacks, -2, 26) * count(and(cutNear, surface)) +
    weight(attacks, 86, 55) * count(made) +
    weight(attacks, 484, -20) * count(and(live, surface)) +
    weight(attacks, 197, 145) * count(and(live, above(surface))) +
    weight(attacks, 34, 53) * count(and(live, ownRows)) +
    weight(attacks, 256, 216) * count(and(threats, above(threats))) -
    weight(attacks, 129, 144) * count(and(parent.moverThreats, opened)) +
    weight(attacks, 391, 391) * i32(child.sign > 0) +
    weight(attacks, -12, 27) * (parent.empties - child.empties) +
    weight(attacks, 1, 13) * count(and(child.move, ownRows)) +
    weight(attacks, 1, 21) * i32(isEmpty(opened))
  );
}

export function scoreOnSolid(parent: Child, child: Child, empty: Board, attacks: bool): i32 {
  // The gaps of the mover's open lines, by whether two more stones would complete them; and the same for the lines
  // of the rival's that the move cuts, as they were before it.
  let far = none();
  let near = none();
  let cut = none();
  let cutNear = none();
  const crossings = crossingsOf(child.move);
  for (let index = 0; index < CROSSINGS_A_CELL; index++) {
    const line = lineAt(crossings, index);
    const gaps = and(line, empty);
    const size = count(gaps);
    const own = select<Board>(gaps, none(), isEmpty(and(line, parent.rival)));
    const rivals = select<Board>(gaps, none(), isEmpty(and(line, parent.mover)));
    far = or(far, select<Board>(own, none(), size > 2));
    near = or(near, select<Board>(own, none(), size === 2));
    cut = or(cut, select<Board>(rivals, none(), size === 2));
    cutNear = or(cutNear, select<Board>(rivals, none(), size === 1));
  }
  if (GRAVITY) return scoreOnPegs(parent, child, empty, near, cut, cutNear, attacks);
  return (
    weight(attacks, 7, 4) * count(far) +
    (weight(attacks, 35, 25) + weight(attacks, 10, 4) * count(near)) * count(near) +
    weight(attacks, 8, 15) * count(cut) +
    weight(attacks, 30, 55) * count(cutNear) +
    weight(attacks, 12, 0) * i32(child.sign > 0) +
    weight(attacks, 5, 60) * count(and(child.move, lastChain()))
  );
}
