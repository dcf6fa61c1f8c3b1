import { Board } from "./bitboards/board";
import { CHILD_BYTES } from "./constants";

/** A position that awaits its search, on the thread's stack of them. */
export class Child {
  mover: Board;
  rival: Board;
  moverThreats: Board;
  rivalThreats: Board;
  /** Under gravity, once its moves have been listed: the cells that the rival still needs. */
  rivalLive: Board;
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
  bucket: usize;
  bank: i32;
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
