// The move order where subtrees are large. Like plain-score.ts, it affects no answer.

import { admitNode } from "../budget";
import { Child, following, SETTLED } from "../child";
import { LARGE_WORK, PREDICTS } from "../constants";
import { expand } from "../expand";
import { chanceFrom, exp, LN_2, log2, within } from "./floats";
import { moveScoreOf } from "./plain-score";
import { predict } from "./predictor";

// A move's score is 1000 for each doubling of its chance, less this much for each doubling of its work,
// plus a multiple of its plain score: that keeps the order steady, so that more paths meet in the table.
const WORK_AVERSION: f32 = 100;
const PLAIN_WEIGHT: f32 = 2;

// The look-ahead begins where twice the nodes of a large subtree are expected. It grows more slowly
// than they do, and stops growing at some milliseconds.
const FEWEST_PREDICTIONS: f32 = 12;
const GROWTH: f32 = 0.65;
const MAX_DOUBLINGS: f32 = 12;
/** The share of the predictions left that the next child gets. */
const CHILD_SHARE: f32 = 0.35;
/** About what it takes to look into one more position. */
const PREDICTIONS_A_STEP: f32 = 6;
/** In log-odds: a settled position, a guess that needs no second look, and a lead that leaves a move out. */
const CERTAIN: f32 = 6;
const CONFIDENT: f32 = 2.5;
const LEAD: f32 = 1.5;
/** How much a position's own guess counts, against what its children say. */
const OWN_SHARE: f32 = 0.4;

export function isLarge(node: Child): bool {
  return PREDICTS && node.work >= <f32>LARGE_WORK;
}

/** Corrects the guess for a subtree that has proven larger than was expected. */
export function takeForLarge(node: Child): void {
  node.work = <f32>LARGE_WORK + <f32>1.25;
}

/** The log-odds that the move to a child reaches its parent's bound. */
export function oddsOfCutOff(child: Child): f32 {
  return <f32>child.sign * child.logOdds;
}

/** Trying moves by their chance, and among equals by their work, finds a cut-off soonest. */
export function forecastScore(child: Child): f32 {
  return log2(chanceFrom(oddsOfCutOff(child))) * 1000 - WORK_AVERSION * within(child.work, 100);
}

/**
 * Predicts each child that is not settled, and returns how many that was.
 * @noinline
 */
export function predictAll(first: Child, end: Child): f32 {
  let count: f32 = 0;
  for (let child = first; child !== end; child = following(child)) {
    child.isLookedInto = child.moveScore === SETTLED;
    if (child.isLookedInto) continue;
    predict(child);
    count += 1;
  }
  return count;
}

/**
 * Looks into the children, the likeliest first, and returns the best odds.
 * @noinline
 */
function compare(first: Child, end: Child, predictions: f32): f32 {
  while (true) {
    let best = -CERTAIN;
    let next = end;
    for (let child = first; child !== end; child = following(child)) {
      if (child.moveScore !== SETTLED) best = max<f32>(best, oddsOfCutOff(child));
      if (!child.isLookedInto && (next === end || oddsOfCutOff(child) > oddsOfCutOff(next))) next = child;
    }
    const isInDoubt = next !== end && abs<f32>(best) <= CONFIDENT && best - oddsOfCutOff(next) <= LEAD;
    if (!isInDoubt || predictions < PREDICTIONS_A_STEP || !admitNode()) return best;
    lookInto(next, end, predictions * CHILD_SHARE);
    predictions -= max<f32>(predictions * CHILD_SHARE, PREDICTIONS_A_STEP);
  }
}

/** @noinline */
function lookInto(node: Child, first: Child, predictions: f32): void {
  const end = expand(node, first);
  const found = end ? compare(first, end, predictions - predictAll(first, end)) : CERTAIN;
  node.logOdds = OWN_SHARE * node.logOdds + (1 - OWN_SHARE) * found;
  node.isLookedInto = true;
}

/**
 * Gives a move score to each child that is not settled.
 * @noinline
 */
export function orderByForecast(node: Child, first: Child, end: Child): void {
  predictAll(first, end);
  const doublings = within(node.work - <f32>(LARGE_WORK + 1), MAX_DOUBLINGS);
  if (doublings > 0) compare(first, end, FEWEST_PREDICTIONS * exp(LN_2 * GROWTH * doublings));
  for (let child = first; child !== end; child = following(child)) {
    if (child.moveScore === SETTLED) continue;
    child.moveScore = <i32>(forecastScore(child) + PLAIN_WEIGHT * <f32>moveScoreOf(node, child));
  }
}
