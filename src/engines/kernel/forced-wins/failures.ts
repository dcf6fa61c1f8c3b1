// The positions in which a search for a forced win lately found none, and with how much effort.
//
// These have no exact keys and no locks. A false entry can only hide a win from a search that proves nothing by failing.
// They take the memory of the forecasts, which a solid board does not have.

import { Board, highWord, lowWord } from "../bitboards/board";
import { isStopped } from "../budget";
import { FORECAST_BITS, FORECASTS } from "../constants";

/** An entry is 24 bits of the hash, and then the effort. */
const MAX_EFFORT: u32 = 255;

export function hashOf(one: Board, other: Board, bound: i32): u64 {
  const first = (lowWord(one) + <u64>bound + highWord(other) * 0xff51afd7ed558ccd) * 0xc2b2ae3d27d4eb4f;
  const second = (rotl<u64>(first, 29) ^ lowWord(other)) * 0x9e3779b97f4a7c15;
  return (rotl<u64>(second, 29) ^ highWord(one)) * 0xc2b2ae3d27d4eb4f;
}

/** Eight entries take the room of one forecast. */
function addressOf(hash: u64): usize {
  return FORECASTS + 4 * <usize>(hash >> u64(64 - 3 - FORECAST_BITS));
}

function tagOf(hash: u64): u32 {
  return <u32>(hash >> 8) & ~MAX_EFFORT;
}

export function hasFailed(hash: u64, effort: i32): bool {
  const spent = load<u32>(addressOf(hash)) ^ tagOf(hash);
  return spent >= <u32>effort && spent <= MAX_EFFORT;
}

/** A search that was stopped has not failed. */
export function noteFailure(hash: u64, effort: i32): void {
  if (!isStopped) store<u32>(addressOf(hash), tagOf(hash) | <u32>effort);
}
