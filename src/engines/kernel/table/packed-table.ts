// Buckets of two one-word entries:  | tag: the key's low bits | record |
//
// An entry is read and written whole, so a race can lose a result but never mix two.
// The key's other bits are added to the bucket number, which makes tag and bucket an exact key.

import { Board, lowWord } from "../bitboards/board";
import { highBitsOf } from "./keys";
import { amended, workOf } from "./record";

const SCRAMBLE: u64 = 0x9e3779b97f4a7c15;

function recordBits(tagBits: i32): u64 {
  return <u64>(64 - tagBits);
}

function tagOf(key: Board, tagBits: i32): u64 {
  return lowWord(key) << recordBits(tagBits);
}

function read(address: usize, shared: bool): u64 {
  return shared ? atomic.load<u64>(address) : load<u64>(address);
}

/** The offset of a key's bucket. The part of a key beyond its tag must be less than `buckets`. */
export function packedBucket(key: Board, keyRest: Board, buckets: i32, tagBits: i32): usize {
  const tag = tagOf(key, tagBits) >> recordBits(tagBits);
  const home = <i32>((((tag * SCRAMBLE) >> 32) * <u64>buckets) >> 32);
  const index = home + <i32>((lowWord(key) >> <u64>tagBits) | (highBitsOf(key, keyRest) << recordBits(tagBits)));
  return (<usize>select<i32>(index - buckets, index, index >= buckets)) << 4;
}

export function readPacked(bucket: usize, key: Board, tagBits: i32, shared: bool): i32 {
  const tag = tagOf(key, tagBits);
  const limit = (<u64>1) << recordBits(tagBits);
  const first = read(bucket, shared) ^ tag;
  const second = read(bucket + 8, shared) ^ tag;
  const closer = select<u64>(first, second, first < limit);
  return <i32>select<u64>(closer, 0, closer < limit);
}

export function writePacked(
  bucket: usize,
  key: Board,
  tagBits: i32,
  shared: bool,
  verdict: i32,
  bound: i32,
  nodes: u64,
): void {
  const tag = tagOf(key, tagBits);
  const limit = (<u64>1) << recordBits(tagBits);
  const first = read(bucket, shared) ^ tag;
  const second = read(bucket + 8, shared) ^ tag;
  const firstIsCheaper = workOf(<i32>(first & (limit - 1))) <= workOf(<i32>(second & (limit - 1)));
  const useFirst = i32(first < limit) | (i32(second >= limit) & i32(firstIsCheaper));
  const old = select<u64>(first, second, useFirst);
  const known = <i32>select<u64>(old, 0, old < limit);
  const entry = tag | <u64>amended(known, verdict, bound, nodes, 64 - tagBits);
  const slot = select<usize>(bucket, bucket + 8, useFirst);
  if (shared) atomic.store<u64>(slot, entry);
  else store<u64>(slot, entry);
}
