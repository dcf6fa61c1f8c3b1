// The static score under misère. Here a threat is a cell that its owner must avoid, so the rival's are worth keeping.

import { and, Board, count, or, without } from "../bitboards/board";
import { above, ownRowsOf, upwardFrom } from "../bitboards/columns";
import { countLines, halfLines } from "../bitboards/lines";
import { Child } from "../child";
import { ALL_CELLS, TOP_ROW } from "../constants";
import { weight } from "./weight";

/** Without gravity. */
export function freeMisereScore(parent: Child, child: Child, empty: Board): i32 {
  return -80 * count(and(child.move, parent.rivalThreats)) - 60 * count(and(child.moveThreats, empty));
}

export function scoreUnderMisere(
  parent: Child,
  child: Child,
  mover: Board,
  empty: Board,
  worth: i32,
  attacks: bool,
): i32 {
  const rival = parent.rival;
  const ownRows = ownRowsOf(parent.empties);
  const threats = and(child.moveThreats, empty);
  const rivalThreats = and(parent.rivalThreats, empty);
  const opened = and(above(child.move), empty);
  const ownCells = or(mover, and(empty, ownRows));
  const rivalCells = or(rival, without(empty, ownRows));
  return (
    ((weight(attacks, 24, 38) * worth) >> 5) -
    weight(attacks, 145, 157) * count(and(child.move, parent.rivalThreats)) +
    weight(attacks, 74, -70) * count(and(child.move, ownRows)) -
    weight(attacks, 0, -9) * count(and(child.move, TOP_ROW)) +
    weight(attacks, 78, 64) * count(and(opened, rivalThreats)) -
    weight(attacks, 13, 21) * count(and(opened, threats)) -
    weight(attacks, 16, 19) * count(threats) -
    weight(attacks, 17, 31) * count(and(threats, ownRows)) -
    weight(attacks, 5, 14) * count(upwardFrom(threats)) -
    weight(attacks, 5, 9) * count(and(halfLines(mover, without(ALL_CELLS, rival)), empty)) +
    weight(attacks, 7, 8) * count(and(halfLines(rival, without(ALL_CELLS, mover)), empty)) +
    weight(attacks, 5, 2) * countLines(without(ALL_CELLS, mover)) -
    weight(attacks, 5, 10) * countLines(ownCells) +
    weight(attacks, 20, -2) * countLines(rivalCells) +
    weight(attacks, 9, 8) * countLines(without(ALL_CELLS, or(mover, and(empty, TOP_ROW)))) +
    weight(attacks, 29, 22) * i32(child.sign > 0) +
    weight(attacks, 3, 11) * (parent.empties - child.empties)
  );
}
