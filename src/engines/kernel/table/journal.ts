// The journal: a ring of the latest costly verdicts, with their reasons. Each thread reads the others' entries into its own
// table of reasons, and a cluster's worker passes them on to other machines.
//
//   | the count of entries | a slot: | stamp | entry | | another slot | ...
//
// A stamp is a sequence lock, as in guarded-table.ts. Nobody waits: a reader that meets a write, or has fallen a whole ring
// behind, misses some entries, and a second writer gives up.

import { and, Board, count, or, without } from "../bitboards/board";
import { Child } from "../child";
import {
  ALL_CELLS,
  CELLS,
  JOURNAL,
  JOURNAL_NODES,
  JOURNAL_SLOT_BYTES,
  JOURNAL_SLOTS,
  LINE_PARTS,
  OPEN,
  PARTITIONS,
  TOP_SCORE,
} from "../constants";
import { PART_BYTES } from "../partition/line-sets";
import { neededLines, setNeededLines } from "../partition/reason";
import { assignReasonBucket, storeReason, verdictByReason } from "../partition/reason-table";
import { assignKey } from "./keys";
import { assignBucket, storeVerdict } from "./table";

/** The lines of its reason follow it. */
class Entry {
  mover: Board;
  rival: Board;
  neededStones: Board;
  bound: i16;
  verdict: i16;
  /** The logarithm to base 2 of its nodes. */
  work: u16;
  thread: u16;
}

/** The stamp of a slot that is being written. Otherwise it is the entry's number, from 1. */
const WRITING: i64 = -1;

/** The thread's own copy of the entry that it is reading or writing. The host can see it too. */
let entry = changetype<Entry>(0);
let ownThread: u16 = 0;
let lastRead: i64 = 0;

export function useJournal(entryAt: usize, thread: i32): void {
  entry = changetype<Entry>(entryAt);
  ownThread = <u16>thread;
}

export function sharesReasons(): bool {
  return PARTITIONS && JOURNAL_NODES > 0;
}

export function entryBytes(): usize {
  return offsetof<Entry>() + LINE_PARTS * PART_BYTES;
}

function linesAt(part: i32): usize {
  return changetype<usize>(entry) + offsetof<Entry>() + part * PART_BYTES;
}

function slotOf(number: i64): usize {
  return JOURNAL + JOURNAL_SLOT_BYTES * (1 + (<usize>number & (JOURNAL_SLOTS - 1)));
}

function copyEntry(to: usize, from: usize): void {
  for (let at: usize = 0; at < entryBytes(); at += 8) atomic.store<u64>(to + at, atomic.load<u64>(from + at));
}

/** @noinline */
function append(): void {
  entry.thread = ownThread;
  const number = atomic.add<i64>(JOURNAL, 1) + 1;
  const slot = slotOf(number);
  if (atomic.xchg<i64>(slot, WRITING) === WRITING) return;
  copyEntry(slot + 8, changetype<usize>(entry));
  atomic.store<i64>(slot, number);
}

/**
 * Copies the next entry that another thread wrote, of at least 2^leastWork nodes, and says if there was one.
 * @noinline
 */
export function readEntry(leastWork: i32): bool {
  const latest = atomic.load<i64>(JOURNAL);
  // The count goes back when the tables are cleared.
  lastRead = max<i64>(select<i64>(0, lastRead, lastRead > latest), latest - JOURNAL_SLOTS);
  while (lastRead < latest) {
    const slot = slotOf(++lastRead);
    if (atomic.load<i64>(slot) !== lastRead) continue;
    copyEntry(changetype<usize>(entry), slot + 8);
    if (atomic.load<i64>(slot) === lastRead && entry.thread !== ownThread && <i32>entry.work >= leastWork) return true;
  }
  return false;
}

export function noteVerdict(child: Child, verdict: i32, nodes: u64): void {
  if (JOURNAL_NODES === 0 || nodes < <u64>JOURNAL_NODES) return;
  entry.mover = child.mover;
  entry.rival = child.rival;
  entry.neededStones = child.neededStones;
  entry.bound = <i16>child.bound;
  entry.verdict = <i16>verdict;
  entry.work = <u16>(63 - clz<u64>(nodes));
  for (let part = 0; part < LINE_PARTS; part++) v128.store(linesAt(part), neededLines(child, part));
  append();
}

/**
 * Stores the reasons that other threads have found since the last call.
 * @param spare room on the stack
 * @noinline
 */
export function learnReasons(spare: Child): void {
  while (readEntry(0)) {
    spare.mover = entry.mover;
    spare.rival = entry.rival;
    spare.bound = entry.bound;
    assignReasonBucket(spare, or(entry.mover, entry.rival));
    if (verdictByReason(spare) !== OPEN) continue;
    spare.neededStones = entry.neededStones;
    for (let part = 0; part < LINE_PARTS; part++) setNeededLines(spare, part, v128.load(linesAt(part)));
    storeReason(spare, entry.verdict);
  }
}

/** Takes in the entry that the host has brought from another machine. It is trusted to be true, but not to be in range. */
export function adoptEntry(spare: Child): void {
  if (abs<i32>(entry.verdict) > TOP_SCORE) return;
  entry.mover = and(entry.mover, ALL_CELLS);
  entry.rival = without(and(entry.rival, ALL_CELLS), entry.mover);
  spare.empties = CELLS - count(or(entry.mover, entry.rival));
  spare.bound = entry.bound;
  assignKey(spare, entry.mover, entry.rival, spare.empties);
  assignBucket(spare);
  storeVerdict(spare, entry.verdict, u64(1) << u64(entry.work));
  if (sharesReasons()) append();
}
