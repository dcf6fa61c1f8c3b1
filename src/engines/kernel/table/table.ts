// Two transposition tables. Positions near their horizon are many and cheap, so they go in a small table
// of the thread's own that stays in its cache. The rest go in the one that all threads share.
// Where verdicts carry reasons, partition/reason-table.ts takes the first one's place.

import { Board } from "../bitboards/board";
import { Child } from "../child";
import {
  BANKS,
  LOCAL_BUCKETS,
  LOCAL_HORIZON,
  LOCAL_TAG_BITS,
  OPEN,
  PARTITIONS,
  SHARED_BUCKETS,
  SHARED_TABLE,
  SHARED_TAG_BITS,
} from "../constants";
import { horizonOf } from "../scores";
import { bankOf, readBank, touchBank, writeBank } from "./banks";
import { guardedBucket, readGuarded, writeGuarded } from "./guarded-table";
import { packedBucket, readPacked, writePacked } from "./packed-table";
import { verdictOf } from "./record";

export const NO_BUCKET: usize = 0;

let localTable: usize = 0;

export function useLocalTable(address: usize): void {
  localTable = address;
}

function isLeftOut(child: Child): bool {
  return PARTITIONS && child.bucket === NO_BUCKET;
}

function isShared(child: Child): bool {
  return PARTITIONS || horizonOf(child.empties, child.bound) > LOCAL_HORIZON;
}

function bucketIn(child: Child, buckets: i32, tagBits: i32): usize {
  if (tagBits > 0) return packedBucket(child.key, child.keyRest, buckets, tagBits);
  return guardedBucket(child.key, child.keyRest, buckets);
}

export function assignBucket(child: Child): void {
  if (isShared(child)) {
    child.bucket = SHARED_TABLE + bucketIn(child, SHARED_BUCKETS, SHARED_TAG_BITS);
    if (BANKS > 0) child.bank = bankOf(child.key, child.keyRest);
  } else child.bucket = localTable + bucketIn(child, LOCAL_BUCKETS, LOCAL_TAG_BITS);
}

/** Brings a child's bucket into the cache. */
export function fetchBucket(child: Child): void {
  if (isLeftOut(child)) return;
  child.fetched = BANKS > 0 && isShared(child) ? touchBank(child) : load<i32>(child.bucket);
}

export function readRecord(bucket: usize, key: Board, keyRest: Board, shared: bool): i32 {
  const tagBits = shared ? SHARED_TAG_BITS : LOCAL_TAG_BITS;
  return tagBits > 0 ? readPacked(bucket, key, tagBits, shared) : readGuarded(bucket, key, keyRest, shared);
}

export function storedVerdict(child: Child): i32 {
  if (isLeftOut(child)) return OPEN;
  if (!isShared(child)) return verdictOf(readRecord(child.bucket, child.key, child.keyRest, false), child.bound);
  return verdictOf(BANKS > 0 ? readBank(child) : readRecord(child.bucket, child.key, child.keyRest, true), child.bound);
}

export function writeRecord(
  bucket: usize,
  key: Board,
  keyRest: Board,
  shared: bool,
  verdict: i32,
  bound: i32,
  nodes: u64,
): void {
  const tagBits = shared ? SHARED_TAG_BITS : LOCAL_TAG_BITS;
  if (tagBits > 0) writePacked(bucket, key, tagBits, shared, verdict, bound, nodes);
  else writeGuarded(bucket, key, keyRest, shared, verdict, bound, nodes);
}

export function storeVerdict(child: Child, verdict: i32, nodes: u64): void {
  if (isLeftOut(child)) return;
  if (!isShared(child)) writeRecord(child.bucket, child.key, child.keyRest, false, verdict, child.bound, nodes);
  else if (BANKS > 0) writeBank(child, verdict, nodes);
  else writeRecord(child.bucket, child.key, child.keyRest, true, verdict, child.bound, nodes);
}
