// A WebAssembly memory ends at 4GB, so a larger table lies in banks. Each bank is a whole table in a memory
// of its own, which the search reaches by calling a copy of the kernel that the host has opened over that memory.

import { Board, highWord, lowWord } from "../bitboards/board";
import { Child } from "../child";
import { BANKS, GRAVITY } from "../constants";

// The host lists these entry points of each copy in the function table, from place 1 on.
const TOUCH: i32 = 0;
const READ: i32 = 1;
const WRITE: i32 = 2;
const ENTRY_POINTS: i32 = 3;

/** The place of the entry points of a key's bank. Its hash is unrelated to that of the bucket. */
export function bankOf(key: Board, keyRest: Board): i32 {
  let hash = lowWord(key) + highWord(key) * 3;
  if (!GRAVITY) hash += lowWord(keyRest) * 5 + highWord(keyRest) * 7;
  hash = ((hash ^ (hash >> 31)) * 0xd6e8feb86659fd93) >> 32;
  return 1 + ENTRY_POINTS * <i32>((hash * <u64>BANKS) >> 32);
}

export function touchBank(child: Child): i32 {
  return call_indirect<i32>(child.bank + TOUCH, child.bucket);
}

export function readBank(child: Child): i32 {
  return call_indirect<i32>(child.bank + READ, child.bucket, child.key, child.keyRest);
}

export function writeBank(child: Child, verdict: i32, nodes: u64): void {
  call_indirect<void>(child.bank + WRITE, child.bucket, child.key, child.keyRest, verdict, child.bound, nodes);
}
