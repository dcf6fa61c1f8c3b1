// Two transposition tables. Tests near their horizon are many and cheap, so they go in a small table
// of the thread's own that stays in its cache. The rest go in the one that all threads share.

import { Child } from "./child";
import {
  LOCAL_BUCKETS,
  LOCAL_HORIZON,
  LOCAL_TAG_BITS,
  SHARED_BUCKETS,
  SHARED_TABLE,
  SHARED_TAG_BITS,
} from "./constants";
import { guardedBucket, readGuarded, writeGuarded } from "./guarded-table";
import { packedBucket, readPacked, writePacked } from "./packed-table";
import { verdictOf } from "./record";
import { horizonOf } from "./scores";

let localTable: usize = 0;

export function useLocalTable(address: usize): void {
  localTable = address;
}

function isShared(child: Child): bool {
  return horizonOf(child.empties, child.bound) > LOCAL_HORIZON;
}

function bucketIn(child: Child, buckets: i32, tagBits: i32): usize {
  if (tagBits > 0) return packedBucket(child.key, buckets, tagBits);
  return guardedBucket(child.key, child.keyRest, buckets);
}

export function assignBucket(child: Child): void {
  if (isShared(child)) child.bucket = SHARED_TABLE + bucketIn(child, SHARED_BUCKETS, SHARED_TAG_BITS);
  else child.bucket = localTable + bucketIn(child, LOCAL_BUCKETS, LOCAL_TAG_BITS);
}

function readFrom(child: Child, tagBits: i32, shared: bool): i32 {
  if (tagBits > 0) return readPacked(child.bucket, child.key, tagBits, shared);
  return readGuarded(child.bucket, child.key, child.keyRest, shared);
}

export function storedVerdict(child: Child): i32 {
  if (isShared(child)) return verdictOf(readFrom(child, SHARED_TAG_BITS, true), child.bound);
  return verdictOf(readFrom(child, LOCAL_TAG_BITS, false), child.bound);
}

function writeTo(child: Child, tagBits: i32, shared: bool, verdict: i32, nodes: u64): void {
  if (tagBits > 0) writePacked(child.bucket, child.key, tagBits, shared, verdict, child.bound, nodes);
  else writeGuarded(child.bucket, child.key, child.keyRest, shared, verdict, child.bound, nodes);
}

export function storeVerdict(child: Child, verdict: i32, nodes: u64): void {
  if (isShared(child)) writeTo(child, SHARED_TAG_BITS, true, verdict, nodes);
  else writeTo(child, LOCAL_TAG_BITS, false, verdict, nodes);
}
