// Buckets of two entries, for keys too wide to pack:  | version, record | the whole key ... |
// Where a key has only a few bits past 64, those go between the version and the record, which saves a word.
//
// No atomic is wide enough for an entry, so its first word is a sequence lock: the version is odd
// during a write. Nobody waits. A reader that meets a write sees a miss, a second writer gives up,
// and a thread that dies in mid-write costs one slot.

import { Board, highWord, lowWord } from "../bitboards/board";
import { GRAVITY, GUARDED_ENTRY_BYTES, HEADER_KEY_BITS, RECORD_BITS } from "../constants";
import { highBitsOf } from "./keys";
import { amended, workOf } from "./record";

const BOARD_BYTES: usize = sizeof<Board>();
const MISS: i32 = -1;

/** The lowest bit of the version. */
function step(): u64 {
  return u64(1) << u64(RECORD_BITS + HEADER_KEY_BITS);
}

function keyInHeader(key: Board, keyRest: Board): u64 {
  return HEADER_KEY_BITS > 0 ? highBitsOf(key, keyRest) << u64(RECORD_BITS) : 0;
}

function hasHighWord(): bool {
  return BOARD_BYTES > 8 && HEADER_KEY_BITS === 0;
}

function read(address: usize, shared: bool): u64 {
  return shared ? atomic.load<u64>(address) : load<u64>(address);
}

function write(address: usize, word: u64, shared: bool): void {
  if (shared) atomic.store<u64>(address, word);
  else store<u64>(address, word);
}

function holds(address: usize, cells: Board, shared: bool): bool {
  if (read(address, shared) !== lowWord(cells)) return false;
  return !hasHighWord() || read(address + 8, shared) === highWord(cells);
}

function put(address: usize, cells: Board, shared: bool): void {
  write(address, lowWord(cells), shared);
  if (hasHighWord()) write(address + 8, highWord(cells), shared);
}

function scrambled(hash: u64, cells: Board): u64 {
  return (rotl<u64>((hash ^ highWord(cells)) * 0xc2b2ae3d27d4eb4f, 32) ^ lowWord(cells)) * 0x9e3779b97f4a7c15;
}

/** The offset of a key's bucket. */
export function guardedBucket(key: Board, keyRest: Board, buckets: i32): usize {
  const hash = GRAVITY ? scrambled(0, key) : scrambled(scrambled(0, key), keyRest);
  return <usize>(((hash >> 32) * <u64>buckets) >> 32) * 2 * GUARDED_ENTRY_BYTES;
}

function recordIn(header: u64): i32 {
  return <i32>header & ((1 << RECORD_BITS) - 1);
}

function readSlot(slot: usize, key: Board, keyRest: Board, shared: bool): i32 {
  const header = read(slot, shared);
  if (!holds(slot + 8, key, shared)) return MISS;
  if (HEADER_KEY_BITS > 0 && (header & (step() - 1)) >> <u64>RECORD_BITS !== highBitsOf(key, keyRest)) return MISS;
  if (!GRAVITY && !holds(slot + 8 + BOARD_BYTES, keyRest, shared)) return MISS;
  if (shared && ((header & step()) !== 0 || read(slot, shared) !== header)) return MISS;
  return recordIn(header);
}

export function readGuarded(bucket: usize, key: Board, keyRest: Board, shared: bool): i32 {
  const record = readSlot(bucket, key, keyRest, shared);
  if (record !== MISS) return record;
  return max<i32>(readSlot(bucket + GUARDED_ENTRY_BYTES, key, keyRest, shared), 0);
}

export function writeGuarded(
  bucket: usize,
  key: Board,
  keyRest: Board,
  shared: bool,
  verdict: i32,
  bound: i32,
  nodes: u64,
): void {
  const other = bucket + GUARDED_ENTRY_BYTES;
  let slot = bucket;
  let known = readSlot(slot, key, keyRest, shared);
  if (known === MISS) {
    known = readSlot(other, key, keyRest, shared);
    const otherIsCheaper = workOf(recordIn(read(other, shared))) < workOf(recordIn(read(bucket, shared)));
    if (known !== MISS || otherIsCheaper) slot = other;
  }
  const header = read(slot, shared);
  if (shared) {
    if ((header & step()) !== 0) return;
    if (atomic.cmpxchg<u64>(slot, header, header + step()) !== header) return;
  }
  put(slot + 8, key, shared);
  if (!GRAVITY) put(slot + 8 + BOARD_BYTES, keyRest, shared);
  const record = amended(max<i32>(known, 0), verdict, bound, nodes, RECORD_BITS);
  write(slot, ((header & ~(step() - 1)) + 2 * step()) | keyInHeader(key, keyRest) | <u64>record, shared);
}
