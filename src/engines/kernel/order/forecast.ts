// The move order where subtrees are large. Like static-score.ts, it affects no answer.

import { admitNode } from "../budget";
import { Child, following, isLarge, SETTLED } from "../child";
import { LARGE_WORK } from "../constants";
import { expand } from "../expand";
import { chanceFrom, exp, LN_2, log2, within } from "./floats";
import { keepLookAhead, predictOnce, recallsLookAhead } from "./forecast-cache";
import { moveScoreByCall } from "./static-score";

// A move's score is 1000 for each doubling of its chance, less this much for each doubling of its work,
// plus a multiple of its static score: that keeps the order steady, so that more paths meet in the table.
const WORK_AVERSION: f32 = 300;
const STATIC_WEIGHT: f32 = 1.8;
// Far from the end of the game the predictor orders moves well, but puts all their odds too near even. So in a vast
// subtree they are sharpened, by this much for each doubling of its work, and the static score counts that much less.
const SHARPENING: f32 = 0.5;
const SHARP_FROM_WORK: f32 = 19;

// The look-ahead grows more slowly than the nodes that are expected, and stops growing at about half a second.
const FEWEST_PREDICTIONS: f32 = 36;
const GROWTH: f32 = 0.72;
const MAX_DOUBLINGS: f32 = 16;
/** The share of the predictions left that the next child gets. */
const CHILD_SHARE: f32 = 0.35;
/** About what it takes to look into one more position. */
const PREDICTIONS_A_STEP: f32 = 6;
/** In log-odds: a settled position, a guess that needs no second look, and a lead that leaves a move out. */
const CERTAIN: f32 = 6;
const CONFIDENT: f32 = 2.5;
const LEAD: f32 = 1.5;
/** In choosing which move to look into, a doubling of its work counts as this much less log-odds. */
const ODDS_A_DOUBLING: f32 = 0.3;
/** How much a position's own guesses count, against what its children say. */
const OWN_ODDS: f32 = 0.25;
const OWN_WORK: f32 = 0.15;
/** Transpositions spare a later sibling the rest of its work. */
export const SIBLING_SHARE: f32 = 0.6;

/** No search with a nearer horizon is worth a prediction. */
export const MIN_PREDICTED_HORIZON: i32 = 16;

/** A large subtree begins again once it has taken this many doublings more than was expected. */
const OVERRUN: f32 = 2;

/** The nodes after which a subtree has outgrown the guess at its size. */
export function nodesAllowed(node: Child): u64 {
  return isLarge(node) ? <u64>exp(LN_2 * within(node.work + OVERRUN, 60)) : ((<u64>3) << LARGE_WORK) >> 2;
}

export function takeForLarger(node: Child): void {
  node.work = isLarge(node) ? node.work + OVERRUN : <f32>LARGE_WORK + <f32>1.25;
}

/** The log-odds that the move to a child reaches its parent's bound. */
export function oddsOfCutOff(child: Child): f32 {
  return <f32>child.sign * child.logOdds;
}

/** Trying moves by their chance, and among equals by their work, finds a cut-off soonest. */
export function forecastScore(child: Child, sharpness: f32 = 1): f32 {
  return log2(chanceFrom(sharpness * oddsOfCutOff(child))) * 1000 - WORK_AVERSION * within(child.work, 100);
}

/**
 * Predicts each child that is not settled, and returns how many that was.
 * @noinline
 */
function predictAll(first: Child, end: Child): f32 {
  let count: f32 = 0;
  for (let child = first; child !== end; child = following(child)) {
    child.isLookedInto = child.moveScore === SETTLED;
    if (child.isLookedInto) continue;
    predictOnce(child);
    count += 1;
  }
  return count;
}

/** Among the moves that will very probably pass, only their work counts. */
function promiseOf(child: Child): f32 {
  return min<f32>(oddsOfCutOff(child), CONFIDENT) - ODDS_A_DOUBLING * child.work;
}

/**
 * Looks into the children, the most promising first, and returns the best odds. It stops once those pass `enough`.
 * @noinline
 */
function compare(first: Child, end: Child, predictions: f32, enough: f32): f32 {
  while (true) {
    let best = -CERTAIN;
    let mostPromise: f32 = -Infinity;
    let next = end;
    for (let child = first; child !== end; child = following(child)) {
      if (child.moveScore === SETTLED) continue;
      best = max<f32>(best, oddsOfCutOff(child));
      mostPromise = max<f32>(mostPromise, promiseOf(child));
      if (!child.isLookedInto && (next === end || promiseOf(child) > promiseOf(next))) next = child;
    }
    const isInDoubt = next !== end && best >= -CONFIDENT && best <= enough && mostPromise - promiseOf(next) <= LEAD;
    if (!isInDoubt || predictions < PREDICTIONS_A_STEP || !admitNode()) return best;
    lookInto(next, end, predictions * CHILD_SHARE);
    predictions -= max<f32>(predictions * CHILD_SHARE, PREDICTIONS_A_STEP);
  }
}

export function nodesOf(child: Child): f32 {
  return exp(LN_2 * within(child.work, 60));
}

/** The work of a position, from its children's: that of the first move, and if that fails, of all the others. */
function workOver(first: Child, end: Child): f32 {
  if (first === end) return 0;
  let best = first;
  let all: f32 = 0;
  for (let child = first; child !== end; child = following(child)) {
    all += nodesOf(child);
    if (forecastScore(child) > forecastScore(best)) best = child;
  }
  const others = max<f32>(all - nodesOf(best), 0);
  return log2(1 + nodesOf(best) + SIBLING_SHARE * (1 - chanceFrom(oddsOfCutOff(best))) * others);
}

/**
 * Corrects a position's chance and its work by those of its children, as in Expected Work Search (Randall et al. 2024).
 * @noinline
 */
function lookInto(node: Child, first: Child, predictions: f32): void {
  node.isLookedInto = true;
  if (recallsLookAhead(node, predictions)) return;
  const end = expand(node, first);
  const logOdds = end ? compare(first, end, predictions - predictAll(first, end), CONFIDENT) : CERTAIN;
  const work: f32 = end ? workOver(first, end) : 0;
  node.logOdds = OWN_ODDS * node.logOdds + (1 - OWN_ODDS) * logOdds;
  node.work = OWN_WORK * node.work + (1 - OWN_WORK) * work;
  keepLookAhead(node, predictions);
}

/**
 * Gives a move score to each child that is not settled.
 * @noinline
 */
export function orderByForecast(node: Child, first: Child, end: Child): void {
  predictAll(first, end);
  const doublings = within(node.work - <f32>LARGE_WORK, MAX_DOUBLINGS);
  // Here a move that is sure to pass is not enough, since another may pass more cheaply.
  if (doublings > 0) compare(first, end, FEWEST_PREDICTIONS * exp(LN_2 * GROWTH * doublings), Infinity);
  const sharpness = max<f32>(SHARPENING * within(node.work - SHARP_FROM_WORK, 20), 0) + 1;
  for (let child = first; child !== end; child = following(child)) {
    if (child.moveScore === SETTLED) continue;
    child.moveScore = <i32>(
      (forecastScore(child, sharpness) + (STATIC_WEIGHT / sharpness) * <f32>moveScoreByCall(node, child))
    );
  }
}
