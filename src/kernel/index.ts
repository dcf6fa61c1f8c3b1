// The kernel's entry points. The host leaves an unfinished position at the start of a thread's
// workspace: the mover's stones, then the rival's, 16 bytes each. The stack of children follows.

import { and, Board, cellAt, count, isEmpty, or } from "./board";
import { Child, following } from "./child";
import { CELLS, MISERE, OPEN } from "./constants";
import { threatsOf } from "./lines";
import { legalMoves, nonLosingMoves, withoutSpareMoves } from "./moves";
import { moveScoreOf } from "./ordering";
import { winAfter } from "./scores";
import { explore, prepare, prepareMove, recall } from "./search";
import { storeVerdict, useLocalTable } from "./table";

export { returnNodes, tableHits, tableProbes } from "./budget";

/** More work than any entry can record, so that nothing is likelier to stay in the table. */
const COSTLY: u64 = 1 << 30;
const FIRST_RANK: i32 = 1 << 20;

let workspace: usize = 0;

export function useThread(workspaceAt: usize, localTableAt: usize): void {
  workspace = workspaceAt;
  useLocalTable(localTableAt);
}

export function childBytes(): i32 {
  return <i32>offsetof<Child>();
}

function loadRoot(bound: i32): Child {
  const root = changetype<Child>(workspace + 32);
  root.mover = load<Board>(workspace);
  root.rival = load<Board>(workspace, 16);
  root.moverThreats = threatsOf(root.mover);
  root.rivalThreats = threatsOf(root.rival);
  root.empties = CELLS - count(or(root.mover, root.rival));
  root.bound = bound;
  return root;
}

function winningMoves(root: Child): Board {
  return and(root.moverThreats, legalMoves(or(root.mover, root.rival)));
}

function prepareRoot(root: Child): i32 {
  if (!MISERE && !isEmpty(winningMoves(root))) return winAfter(1, root.empties);
  return prepare(root, root.mover, root.rival, root.moverThreats, root.rivalThreats, root.empties, 1, root.bound);
}

/** The verdict on the position, or OPEN if the host stopped the search. */
export function test(bound: i32): i32 {
  const root = loadRoot(bound);
  let verdict = prepareRoot(root);
  if (verdict === OPEN) verdict = recall(root);
  return verdict === OPEN ? explore(root, following(root)) : verdict;
}

/** Stores a verdict that was proven elsewhere. */
export function remember(bound: i32, verdict: i32): void {
  const root = loadRoot(bound);
  if (prepareRoot(root) === OPEN) storeVerdict(root, root.sign * verdict, COSTLY);
}

/** How early a test of `bound` would try a stone on the cell with this bit index: the higher, the earlier. */
export function rank(bit: i32, bound: i32): i32 {
  const root = loadRoot(bound);
  const move = cellAt(bit);
  if (!MISERE && !isEmpty(winningMoves(root)))
    return isEmpty(and(move, winningMoves(root))) ? -FIRST_RANK : FIRST_RANK + 1;
  const moves = nonLosingMoves(or(root.mover, root.rival), root.moverThreats, root.rivalThreats);
  if (isEmpty(and(move, withoutSpareMoves(moves, root.mover, root.rival)))) return -FIRST_RANK - 1;
  const child = following(root);
  const verdict = prepareMove(child, root.mover, root.rival, root.rivalThreats, root.empties, move, bound);
  if (verdict === OPEN) return moveScoreOf(root, child);
  return verdict >= bound ? FIRST_RANK : -FIRST_RANK;
}
