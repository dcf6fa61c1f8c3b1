import { Board } from "./board";
import { CHILD_BYTES } from "./constants";

/** A position that awaits its search, on the thread's stack of them. */
export class Child {
  mover: Board;
  rival: Board;
  moverThreats: Board;
  rivalThreats: Board;
  /** The move that led here, before any forced replies, and its maker's threats just after it. */
  move: Board;
  moveThreats: Board;
  key: Board;
  /** The second half of the key, needed only without gravity. */
  keyRest: Board;
  empties: i32;
  /** 1 if the parent's mover is on move again after the forced replies, else -1. */
  sign: i32;
  /** The score to reach, for this position's own mover. */
  bound: i32;
  bucket: usize;
  /** Holds the load that brings the bucket into the cache, or that load would be dropped. */
  fetched: i32;
  moveScore: i32;
}

export function following(child: Child): Child {
  return changetype<Child>(changetype<usize>(child) + CHILD_BYTES);
}
