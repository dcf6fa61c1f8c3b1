// Recent forecasts. A look-ahead meets the positions that its parent's did, and threads meet each other's.
//
// Unlike the table, this has no exact keys and no locks: a wrong or torn entry only changes the order of some moves.

import { highWord, lowWord } from "../bitboards/board";
import { Child } from "../child";
import { FORECAST_BITS, FORECASTS } from "../constants";
import { predict } from "./predictor";

class Forecast {
  hash: u64;
  /** The predictor's own guess. */
  logOdds: f32;
  work: f32;
  /** What a look-ahead made of that, and the predictions that it was allowed: 0 if there has been none. */
  lookedOdds: f32;
  lookedWork: f32;
  effort: f32;
}

const FORECAST_BYTES: usize = 32;

function hashOf(child: Child): u64 {
  const rest = (highWord(child.key) << 8) + <u64>(child.bound + 128);
  return (lowWord(child.key) + rest * 0xc2b2ae3d27d4eb4f) * 0x9e3779b97f4a7c15;
}

function forecastOf(hash: u64): Forecast {
  return changetype<Forecast>(FORECASTS + FORECAST_BYTES * <usize>(hash >> u64(64 - FORECAST_BITS)));
}

export function predictOnce(child: Child): void {
  const hash = hashOf(child);
  const known = forecastOf(hash);
  if (known.hash === hash) {
    child.logOdds = known.logOdds;
    child.work = known.work;
    return;
  }
  predict(child);
  known.logOdds = child.logOdds;
  known.work = child.work;
  known.effort = 0;
  known.hash = hash;
}

/** Takes the result of an earlier look-ahead that had at least this effort, if there is one. */
export function recallsLookAhead(node: Child, effort: f32): bool {
  const hash = hashOf(node);
  const known = forecastOf(hash);
  if (known.hash !== hash || known.effort < effort) return false;
  node.logOdds = known.lookedOdds;
  node.work = known.lookedWork;
  return true;
}

export function keepLookAhead(node: Child, effort: f32): void {
  const hash = hashOf(node);
  const known = forecastOf(hash);
  if (known.hash !== hash) return;
  known.lookedOdds = node.logOdds;
  known.lookedWork = node.work;
  known.effort = effort;
}
