// What the cut-offs may assume. A checked kernel, which the tests use, traps where one of these is false.
// In any other, V8 drops the calls.

import { and, Board, count, isEmpty, or, shiftUp, without, xor } from "./bitboards/board";
import { holdsLine, threatsOf } from "./bitboards/lines";
import { legalMoves, nonLosingMoves } from "./bitboards/moves";
import { Child } from "./child";
import { ALL_CELLS, BOTTOM_ROW, GRAVITY, MISERE, OPEN } from "./constants";
import { winAfter } from "./scores";

function assume(fact: bool): void {
  if (!fact) unreachable();
}

/**
 * The board is legal and unfinished, its threats and its count are up to date, and the mover has no win in one
 * but two or more moves that do not lose at once.
 * @noinline
 */
export function checkPosition(
  mover: Board,
  rival: Board,
  moverThreats: Board,
  rivalThreats: Board,
  empties: i32,
): void {
  const filled = or(mover, rival);
  const empty = without(ALL_CELLS, filled);
  assume(isEmpty(and(mover, rival)) && isEmpty(without(filled, ALL_CELLS)));
  assume(count(empty) === empties);
  assume(!GRAVITY || isEmpty(without(without(filled, BOTTOM_ROW), shiftUp(filled, 1))));
  assume(!holdsLine(mover) && !holdsLine(rival));
  assume(isEmpty(and(empty, xor(moverThreats, threatsOf(mover)))));
  assume(isEmpty(and(empty, xor(rivalThreats, threatsOf(rival)))));
  assume(MISERE || isEmpty(and(moverThreats, legalMoves(filled))));
  assume(count(nonLosingMoves(filled, moverThreats, rivalThreats)) >= 2);
}

/**
 * The rules that drop moves leave at least one, and add none.
 * @noinline
 */
export function checkMoves(node: Child, moves: Board): void {
  checkPosition(node.mover, node.rival, node.moverThreats, node.rivalThreats, node.empties);
  const safe = nonLosingMoves(or(node.mover, node.rival), node.moverThreats, node.rivalThreats);
  assume(!isEmpty(moves) && isEmpty(without(moves, safe)));
}

/**
 * No verdict claims a quicker end than the next move.
 * @noinline
 */
export function checkVerdict(empties: i32, verdict: i32): void {
  assume(verdict === OPEN || abs<i32>(verdict) <= winAfter(1, empties));
}
