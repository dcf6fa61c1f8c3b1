// The host leaves an unfinished position at the start of a thread's workspace: the mover's stones,
// then the rival's, 16 bytes each. The next 32 bytes are for a position that the kernel shows to the host.
// A move's score, odds and work follow for each bit, and then the stack of children.

import { and, Board, count, firstIndex, isEmpty, or } from "./bitboards/board";
import { threatsOf } from "./bitboards/lines";
import { legalMoves } from "./bitboards/moves";
import { Child } from "./child";
import { CELLS, MISERE } from "./constants";
import { prepare } from "./expand";
import { winAfter } from "./scores";

const SHOWN: usize = 32;
const MOVE_SCORES: usize = 64;
const STACK: usize = MOVE_SCORES + 12 * 128;

let workspace: usize = 0;

export function useWorkspace(address: usize): void {
  workspace = address;
}

export function reportScore(move: Board, score: i32): void {
  store<i32>(workspace + MOVE_SCORES + 12 * firstIndex(move), score);
}

/** The log-odds that a move gives a cut-off, and the logarithm of the nodes below it. */
export function reportForecast(move: Board, logOdds: f32, work: f32): void {
  store<f32>(workspace + MOVE_SCORES + 12 * firstIndex(move), logOdds, 4);
  store<f32>(workspace + MOVE_SCORES + 12 * firstIndex(move), work, 8);
}

export function showHost(mover: Board, rival: Board): void {
  store<Board>(workspace + SHOWN, mover);
  store<Board>(workspace + SHOWN, rival, 16);
}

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
