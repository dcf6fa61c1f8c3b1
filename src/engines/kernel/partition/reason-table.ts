// A thread's own table of verdicts with their reasons. Positions with the same column heights share a bucket,
// and an entry serves each of them that meets its reason. The entry that was used longest ago makes way for a new one.
//
//   | the table's state | a bucket: | 8 entries | the lines of their reasons | | another bucket | ...
//
// The table starts small and doubles as it fills, so that a short search stays in the cache.

import { and, Board, highWord, isEmpty, lowWord, or, without, xor } from "../bitboards/board";
import { surfaceOf } from "../bitboards/columns";
import { Child } from "../child";
import { ALL_CELLS, LINE_PARTS, OPEN, TIGHT } from "../constants";
import { fullColumnsOf } from "../table/keys";
import { linesThrough, PART_BYTES } from "./line-sets";
import { moverIsOwner, neededLines, ownerStones, setNeededLines } from "./reason";

/** It lies in the table's memory, so that clearing that starts everything afresh. */
class State {
  /** Counts the entries that have been stored or used. */
  clock: u32;
  /** One less than the number of buckets in use, which is a power of two. */
  mask: u32;
}

class Entry {
  /** The stones that the reason needs, and a bit on top of each column. A tight board lists its full columns apart. */
  key: Board;
  lastUse: u32;
  fullColumns: u16;
  verdict: i8;
  isReached: bool;
}

const STATE_BYTES: usize = 128;
const ENTRY_BYTES: usize = 2 * sizeof<Board>();
const WAYS: i32 = 8;
/** The table doubles once the clock has counted so many for each entry. */
const USES_TO_GROW: i32 = 2;

let state = changetype<State>(0);
let mostBuckets: u32 = 1;

export function useReasonTable(address: usize, buckets: u32): void {
  mostBuckets = buckets;
  state = changetype<State>(address);
}

function bucketBytes(): usize {
  return WAYS * (ENTRY_BYTES + LINE_PARTS * PART_BYTES);
}

function bucketAt(index: u32): usize {
  return changetype<usize>(state) + STATE_BYTES + index * bucketBytes();
}

function entryAt(bucket: usize, way: i32): Entry {
  return changetype<Entry>(bucket + way * ENTRY_BYTES);
}

function linesAt(bucket: usize, way: i32, part: i32): usize {
  return bucket + WAYS * ENTRY_BYTES + (way * LINE_PARTS + part) * PART_BYTES;
}

function heightsOf(filled: Board): Board {
  const surface = surfaceOf(filled);
  return TIGHT ? and(surface, ALL_CELLS) : surface;
}

function fullColumnsIn(node: Child): u16 {
  return <u16>lowWord(fullColumnsOf(or(node.mover, node.rival)));
}

export function assignReasonBucket(child: Child, filled: Board): void {
  const mixed = (lowWord(filled) + highWord(filled) * 0xc2b2ae3d27d4eb4f) * 0x9e3779b97f4a7c15;
  child.reasonBucket = bucketAt(<u32>(((mixed ^ (mixed >> 32)) * 0xd6e8feb86659fd93) >> 32) & state.mask);
}

/** Brings a child's bucket into the cache. Most are four cache lines long. */
export function fetchReasonBucket(child: Child): void {
  const bucket = child.reasonBucket;
  child.fetched = load<i32>(bucket) + load<i32>(bucket, 64) + load<i32>(bucket, 128) + load<i32>(bucket, 192);
}

/** 1 if an entry has these heights, and needs no stone that its owner lacks. */
function fits(entry: Entry, heights: Board, mover: Board, rival: Board): i32 {
  return i32(isEmpty(xor(without(entry.key, select<Board>(mover, rival, moverIsOwner(entry.isReached))), heights)));
}

/** A bit for each of four ways that fits. */
function fitsOfFour(first: usize, heights: Board, mover: Board, rival: Board): i32 {
  return (
    fits(entryAt(first, 0), heights, mover, rival) +
    2 * fits(entryAt(first, 1), heights, mover, rival) +
    4 * fits(entryAt(first, 2), heights, mover, rival) +
    8 * fits(entryAt(first, 3), heights, mover, rival)
  );
}

function blocksLines(bucket: usize, way: i32, owner: Board): bool {
  for (let part = 0; part < LINE_PARTS; part++) {
    if (v128.any_true(v128.andnot(v128.load(linesAt(bucket, way, part)), linesThrough(owner, part)))) return false;
  }
  return true;
}

/**
 * A verdict whose reason the node meets, or OPEN. The node gets that reason.
 * @noinline
 */
export function verdictByReason(node: Child): i32 {
  const bucket = node.reasonBucket;
  const mover = node.mover;
  const rival = node.rival;
  const heights = heightsOf(or(mover, rival));
  let ways =
    fitsOfFour(bucket, heights, mover, rival) + 16 * fitsOfFour(bucket + 4 * ENTRY_BYTES, heights, mover, rival);
  for (; ways !== 0; ways &= ways - 1) {
    const way = ctz<i32>(ways);
    const entry = entryAt(bucket, way);
    const owner = ownerStones(node, entry.isReached);
    const decides = <i32>entry.verdict >= node.bound === entry.isReached;
    if (!decides || (TIGHT && entry.fullColumns !== fullColumnsIn(node)) || !blocksLines(bucket, way, owner)) continue;
    entry.lastUse = ++state.clock;
    node.neededStones = and(entry.key, owner);
    for (let part = 0; part < LINE_PARTS; part++) setNeededLines(node, part, v128.load(linesAt(bucket, way, part)));
    return entry.verdict;
  }
  return OPEN;
}

/** Both halves get every entry, so that none is lost. Those in the wrong half are never used, and soon make way. */
function growIfFull(): void {
  const buckets = state.mask + 1;
  if (buckets === mostBuckets || state.clock < buckets * WAYS * USES_TO_GROW) return;
  memory.copy(bucketAt(buckets), bucketAt(0), buckets * bucketBytes());
  state.mask += buckets;
}

/** An entry's age, with its way in the lowest bits. */
function ageOf(bucket: usize, way: i32, now: u32): u32 {
  return (now - entryAt(bucket, way).lastUse) * WAYS + way;
}

function oldestOfFour(bucket: usize, first: i32, now: u32): u32 {
  const firstTwo = max<u32>(ageOf(bucket, first, now), ageOf(bucket, first + 1, now));
  return max<u32>(firstTwo, max<u32>(ageOf(bucket, first + 2, now), ageOf(bucket, first + 3, now)));
}

/** Lines that are open in the position itself are struck out of its reason, since the proof has dealt with them. */
export function storeReason(node: Child, verdict: i32): void {
  const bucket = node.reasonBucket;
  const now = ++state.clock;
  const way = max<u32>(oldestOfFour(bucket, 0, now), oldestOfFour(bucket, 4, now)) % WAYS;
  const entry = entryAt(bucket, way);
  const isReached = verdict >= node.bound;
  const owner = ownerStones(node, isReached);
  node.neededStones = and(node.neededStones, owner);
  entry.key = or(heightsOf(or(node.mover, node.rival)), node.neededStones);
  entry.lastUse = now;
  if (TIGHT) entry.fullColumns = fullColumnsIn(node);
  entry.verdict = <i8>verdict;
  entry.isReached = isReached;
  for (let part = 0; part < LINE_PARTS; part++)
    v128.store(linesAt(bucket, way, part), v128.and(neededLines(node, part), linesThrough(owner, part)));
  growIfFull();
}
