import { Board } from "./bitboards/board";
import { CHILD_BYTES, COSTLY_HORIZON, LARGE_WORK, PREDICTS } from "./constants";
import { horizonOf } from "./scores";

/** A position that awaits its search, on the thread's stack of them. */
export class Child {
  mover: Board;
  rival: Board;
  moverThreats: Board;
  rivalThreats: Board;
  /** Under gravity, once its moves have been listed: the cells that the rival still needs. */
  rivalLive: Board;
  /** Likewise: the cells that had to be dead for some of those moves to be dropped. */
  deadCells: Board;
  /** The stones in the reason for its verdict. */
  neededStones: Board;
  /** The move that led here, before any forced replies, and its maker's threats just after it. */
  move: Board;
  moveThreats: Board;
  key: Board;
  /** The rest of a key that one board cannot hold: without gravity, or on a tight board. */
  keyRest: Board;
  empties: i32;
  /** 1 if the parent's mover is on move again after the forced replies, else -1. */
  sign: i32;
  /** The score to reach, for this position's own mover. */
  bound: i32;
  /** Where the tables of exact positions keep it, if it has been given a key. */
  bucket: usize;
  bank: i32;
  reasonBucket: usize;
  /** Holds the load that brings the bucket into the cache, or that load would be dropped. */
  fetched: i32;
  moveScore: i32;
  /** The position that led here. It is set only where threads share the work. */
  parent: Child | null;
  /** What the predictor expects: the log-odds that the bound is reached, and the logarithm to base 2 of its nodes. */
  logOdds: f32;
  work: f32;
  isLookedInto: bool;
}

/** Whether the predictor expects enough nodes of a search to order its moves. */
export function isLarge(node: Child): bool {
  return PREDICTS && node.work >= <f32>LARGE_WORK;
}

/** Whether a search is worth a place for its children in the shared table, and worth sharing among threads. */
export function isCostly(node: Child): bool {
  return PREDICTS ? isLarge(node) : horizonOf(node.empties, node.bound) >= COSTLY_HORIZON;
}

export function following(child: Child): Child {
  return changetype<Child>(changetype<usize>(child) + CHILD_BYTES);
}

/** The move score of a child that needs no search, or has had it. */
export const SETTLED: i32 = i32.MIN_VALUE;

/** The child with the highest move score. */
export function bestOf(first: Child, end: Child): Child {
  let best = first;
  let bestScore = first.moveScore;
  for (let child = following(first); child !== end; child = following(child)) {
    const score = child.moveScore;
    best = select<Child>(child, best, score > bestScore);
    bestScore = max<i32>(score, bestScore);
  }
  return best;
}

export function takeBest(first: Child, end: Child): Child {
  const best = bestOf(first, end);
  best.moveScore = SETTLED;
  return best;
}
