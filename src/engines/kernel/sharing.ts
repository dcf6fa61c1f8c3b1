// How threads that are in the same search keep out of each other's way: the busy marks of Weill's ABDADA.
// The marks only order moves. Every thread still accounts for every move, by a search or from the table.

import { bestOf, Child, following, isCostly, SETTLED, takeBest } from "./child";
import { BUSY_MARKS, MARK_COUNT, OPEN, PREDICTS, SHARING } from "./constants";
import { chanceFrom } from "./order/floats";
import { oddsOfCutOff } from "./order/forecast";
import { withFullReason } from "./partition/reason";
import { storedVerdict } from "./table/table";

/** How likely the busy moves must be to fail for a thread to pass them over: before any move has failed, and after. */
const FIRST_DOUBT: f32 = 0.8;
const LATER_DOUBT: f32 = 0.3;

/** Under Lazy SMP, a thread's number from 1. It then ignores the others. */
let variation: u32 = 0;

export function vary(seed: u32): void {
  variation = seed;
}

/** Only large positions get busy marks. Their ancestors are large too, so `isMoot` can follow `parent` up to the root. */
export function isWorthSharing(node: Child): bool {
  return SHARING && isCostly(node);
}

/** Every thread but the first puts off the best move in some positions, which depend on the thread. */
function takeVaried(first: Child, end: Child, isFirstMove: bool): Child {
  const best = takeBest(first, end);
  const noise = ((<u32>best.bucket >> 4) + variation * 0x85ebca6b) * 0x9e3779b1;
  const second = bestOf(first, end);
  if (variation === 1 || noise >> (isFirstMove ? 29 : 31) !== 0 || second.moveScore === SETTLED) return best;
  best.moveScore = second.moveScore;
  second.moveScore = SETTLED;
  return second;
}

/** Counts the threads in a position. Its bucket's address serves as its hash. */
function markOf(child: Child): usize {
  return BUSY_MARKS + 4 * ((child.bucket >> 4) & (MARK_COUNT - 1));
}

function isBusy(child: Child): bool {
  return atomic.load<i32>(markOf(child)) > 0;
}

export function enter(child: Child, parent: Child): void {
  child.parent = parent;
  atomic.add<i32>(markOf(child), 1);
}

export function leave(child: Child): void {
  atomic.sub<i32>(markOf(child), 1);
}

/**
 * The best child that no thread is in, if the busy ones will probably all fail. If not, the best of all.
 * With no predictor, they are taken to fail once the first move has.
 * @noinline
 */
export function takeBestFree(first: Child, end: Child, isFirstMove: bool): Child {
  if (variation > 0) return takeVaried(first, end, isFirstMove);
  if (!PREDICTS && isFirstMove) return takeBest(first, end);
  let free = end;
  for (let child = first; child !== end; child = following(child)) {
    if (child.moveScore !== SETTLED && !isBusy(child) && (free === end || child.moveScore > free.moveScore))
      free = child;
  }
  if (free === end) return takeBest(first, end);
  let allFail: f32 = 1;
  for (let child = first; PREDICTS && child !== end; child = following(child)) {
    if (child.moveScore <= free.moveScore) continue;
    allFail *= 1 - chanceFrom(oddsOfCutOff(child));
  }
  const doubt = isFirstMove ? FIRST_DOUBT : LATER_DOUBT;
  if (allFail < doubt) return takeBest(first, end);
  free.moveScore = SETTLED;
  return free;
}

/** The position that this thread is backing up to, because another has decided it, and the verdict. */
let decided: Child | null = null;
let verdictFound: i32 = 0;

/**
 * Whether the table now has a verdict on `node` or on a position that leads to it.
 * @noinline
 */
export function isMoot(node: Child): bool {
  for (let above: Child | null = node; above && variation === 0; above = above.parent) {
    const verdict = storedVerdict(above);
    if (verdict === OPEN) continue;
    decided = above;
    verdictFound = verdict;
  }
  return decided !== null;
}

export function isBackingUp(): bool {
  return SHARING && decided !== null;
}

/** Gives what another thread found, if `node` is the position that it decided. Otherwise the search goes on backing up. */
export function verdictOfOthers(node: Child): i32 {
  if (!SHARING || decided !== node) return OPEN;
  decided = null;
  return node.sign * withFullReason(node, verdictFound);
}
