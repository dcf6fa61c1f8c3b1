// The unfinished position that the host has left in the workspace, as the root of a search.

import { and, Board, count, isEmpty, or } from "./bitboards/board";
import { threatsOf } from "./bitboards/lines";
import { legalMoves } from "./bitboards/moves";
import { Child } from "./child";
import { CELLS, MISERE } from "./constants";
import { prepare } from "./expand";
import { winAfter } from "./scores";
import { STACK, workspace } from "./workspace";

/** @noinline */
export function loadRoot(bound: i32): Child {
  const root = changetype<Child>(workspace + STACK);
  root.mover = load<Board>(workspace);
  root.rival = load<Board>(workspace, 16);
  root.moverThreats = threatsOf(root.mover);
  root.rivalThreats = threatsOf(root.rival);
  root.empties = CELLS - count(or(root.mover, root.rival));
  root.bound = bound;
  root.parent = null;
  return root;
}

export function winningMoves(root: Child): Board {
  return and(root.moverThreats, legalMoves(or(root.mover, root.rival)));
}

/** @noinline */
export function prepareRoot(root: Child): i32 {
  if (!MISERE && !isEmpty(winningMoves(root))) return winAfter(1, root.empties);
  return prepare(root, root.mover, root.rival, root.moverThreats, root.rivalThreats, root.empties, 1, root.bound);
}
