// The costly verdicts of a search, written down for tables on other machines.

import { and, Board, count, or, without } from "../bitboards/board";
import { Child } from "../child";
import { ALL_CELLS, CELLS, JOURNAL_BYTES, TOP_SCORE } from "../constants";
import { assignKey } from "./keys";
import { assignBucket, isLeftOut, storeVerdict } from "./table";

class Entry {
  mover: Board;
  rival: Board;
  bound: i8;
  verdict: i8;
  /** The logarithm to base 2 of its nodes. */
  work: u8;
}

let journal: usize = 0;
let length: usize = 0;
let leastNodes: u64 = u64.MAX_VALUE;

export function useJournal(address: usize): void {
  journal = address;
}

function entryBytes(): usize {
  return offsetof<Entry>();
}

export function beginJournal(nodes: i32): void {
  length = 0;
  leastNodes = <u64>nodes;
}

export function endJournal(): usize {
  leastNodes = u64.MAX_VALUE;
  return length;
}

/** A full journal takes no more. */
export function noteVerdict(child: Child, verdict: i32, nodes: u64): void {
  if (nodes < leastNodes || isLeftOut(child) || length + entryBytes() > <usize>JOURNAL_BYTES) return;
  const entry = changetype<Entry>(journal + length);
  entry.mover = child.mover;
  entry.rival = child.rival;
  entry.bound = <i8>child.bound;
  entry.verdict = <i8>verdict;
  entry.work = <u8>(63 - clz<u64>(nodes));
  length += entryBytes();
}

/** Stores the entries that the host has put in the journal. They are trusted to be true, but not to be in range. */
export function storeJournal(bytes: usize, child: Child): void {
  for (let at: usize = 0; at + entryBytes() <= bytes; at += entryBytes()) {
    const entry = changetype<Entry>(journal + at);
    if (abs<i32>(entry.verdict) > TOP_SCORE) continue;
    const mover = and(entry.mover, ALL_CELLS);
    const rival = without(and(entry.rival, ALL_CELLS), mover);
    child.empties = CELLS - count(or(mover, rival));
    child.bound = entry.bound;
    assignKey(child, mover, rival, child.empties);
    assignBucket(child);
    storeVerdict(child, entry.verdict, u64(1) << u64(entry.work));
  }
}
