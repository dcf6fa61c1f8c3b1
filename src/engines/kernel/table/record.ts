// What a table keeps about a position, from the low bits up:
//
//   | minimum + TOP_SCORE | TOP_SCORE - maximum | log of the work |
//          SCORE_BITS            SCORE_BITS       up to WORK_BITS
//
// Zero says nothing, so an empty slot is harmless whichever key it seems to match.

import { OPEN, SCORE_BITS, TOP_SCORE, WORK_BITS } from "../constants";

function minimumOf(record: i32): i32 {
  return (record & ((1 << SCORE_BITS) - 1)) - TOP_SCORE;
}

function maximumOf(record: i32): i32 {
  return TOP_SCORE - ((record >> SCORE_BITS) & ((1 << SCORE_BITS) - 1));
}

export function workOf(record: i32): i32 {
  return record >> (2 * SCORE_BITS);
}

export function verdictOf(record: i32, bound: i32): i32 {
  if (minimumOf(record) >= bound) return minimumOf(record);
  return maximumOf(record) < bound ? maximumOf(record) : OPEN;
}

/** The logarithm of the nodes: to base 2 up to 256 of them, and then to base 8, which reaches a billion. */
function workFor(nodes: u64): i32 {
  const doublings = 63 - <i32>clz<u64>(nodes);
  return min<i32>(min<i32>(doublings, (doublings + 16) / 3), (1 << WORK_BITS) - 1);
}

/** `record` with one more verdict, which took `nodes` to find, for a slot with `bits` of room. */
export function amended(record: i32, verdict: i32, bound: i32, nodes: u64, bits: i32): i32 {
  const minimum = max<i32>(minimumOf(record), verdict >= bound ? verdict : -TOP_SCORE);
  const maximum = min<i32>(maximumOf(record), verdict < bound ? verdict : TOP_SCORE);
  const workBits = min<i32>(bits - 2 * SCORE_BITS, WORK_BITS);
  const work = max<i32>(workOf(record), workFor(nodes) >> (WORK_BITS - workBits));
  return (minimum + TOP_SCORE) | ((TOP_SCORE - maximum) << SCORE_BITS) | (work << (2 * SCORE_BITS));
}
