// Null-window alpha-beta.

import { Rule, reported } from "./audit";
import { firstOf, isEmpty, withoutFirst } from "./bitboards/board";
import { admitNode, capNodes, countProbe, liftCap, nodes } from "./budget";
import { checkMoves, checkVerdict } from "./checks";
import { Child, following, isCostly, isLarge, SETTLED, takeBest } from "./child";
import { CHECKED, GRAVITY, MISERE, OPEN, PARTITIONS, SOLID, USES_RULES } from "./constants";
import { isHeldToDraw } from "./cut-offs/breaker";
import { dropsIdleMoves } from "./cut-offs/dead-cells";
import { fetchBuckets, keysChildren, movesWorthTrying, prepareChild, recall, reportDroppedMoves } from "./expand";
import { chainVerdict, IDLE_MOVES } from "./forced-wins/chains";
import { deservesAdvice, orderByAdvice } from "./order/advice";
import { nodesAllowed, orderByForecast, takeForLarger } from "./order/forecast";
import { noteReply, replyBonus } from "./order/last-reply";
import { moveScoreOf } from "./order/static-score";
import { explainByChild, explainByRule, finishReason } from "./partition/explain";
import { clearReason } from "./partition/reason";
import { enter, isBackingUp, isMoot, isWorthSharing, leave, takeBestFree, verdictOfOthers } from "./sharing";
import { learnReasons, noteVerdict, sharesReasons } from "./table/journal";
import { storeVerdict } from "./table/table";

/** Searches a child, stores the result, and gives it for the parent's mover. A stopped search gives OPEN. */
export function explore(child: Child, stackTop: Child): i32 {
  const nodesBefore = nodes;
  const verdict = search(child, stackTop);
  if (verdict === OPEN) return verdictOfOthers(child);
  if (CHECKED) checkVerdict(child.empties, verdict);
  if (CHECKED && verdict < child.bound) reportDroppedMoves(child, verdict);
  if (PARTITIONS) finishReason(child, verdict);
  storeVerdict(child, verdict, nodes - nodesBefore);
  noteVerdict(child, verdict, nodes - nodesBefore);
  return child.sign * verdict;
}

/**
 * The same for a child whose size has been predicted. Each time that it outgrows the guess it begins again with a larger
 * one, and so with more thought for the order of its moves. It finds in the table what it had finished.
 * @noinline
 */
export function explorePredicted(child: Child, stackTop: Child): i32 {
  while (true) {
    const outer = capNodes(nodesAllowed(child));
    const verdict = explore(child, stackTop);
    if (!liftCap(outer) || verdict !== OPEN || isBackingUp()) return verdict;
    takeForLarger(child);
  }
}

function exploreChild(node: Child, child: Child, stackTop: Child): i32 {
  return isLarge(node) ? explorePredicted(child, stackTop) : explore(child, stackTop);
}

/**
 * The last step of `search`, where other threads may be in the same position.
 * @noinline
 */
function searchAmongOthers(node: Child, first: Child, end: Child, open: i32, best: i32): i32 {
  for (let searched = 0; searched < open; searched++) {
    if (isMoot(node)) return OPEN;
    const child = takeBestFree(first, end, searched === 0);
    let verdict = recall(child);
    if (verdict === OPEN) {
      enter(child, node);
      verdict = exploreChild(node, child, end);
      leave(child);
    }
    explainByChild(node, child, verdict);
    if (verdict === OPEN || verdict >= node.bound) return verdict;
    best = max<i32>(best, verdict);
  }
  return best;
}

/** Gives a move score to each child that is not settled. */
function orderChildren(node: Child, first: Child, end: Child, open: i32): void {
  if (isLarge(node)) {
    orderByForecast(node, first, end);
    if (open > 1 && deservesAdvice(node)) orderByAdvice(node, first, end);
  } else if (open > 1) {
    for (let child = first; child !== end; child = following(child)) {
      if (child.moveScore !== SETTLED) child.moveScore = moveScoreOf(node, child) + replyBonus(node, child);
    }
  }
}

/** @noinline */
function search(node: Child, first: Child): i32 {
  if (!admitNode()) return OPEN;
  const bound = node.bound;
  if (USES_RULES && !GRAVITY && !MISERE && isHeldToDraw(node, first)) return reported(Rule.BreakersGame, node, 0);
  const byChain = USES_RULES && SOLID && !MISERE && bound > 0 ? chainVerdict(node, first, IDLE_MOVES) : OPEN;
  if (byChain !== OPEN) return reported(Rule.Chain, node, byChain);
  let best = dropsIdleMoves(bound) ? -1 : OPEN;
  clearReason(node);
  if (sharesReasons() && isCostly(node)) learnReasons(first);

  // Many children end without a search, and any one of them may give the cut-off.
  const isKeyed = keysChildren(node);
  let end = first;
  let moves = movesWorthTrying(node);
  if (CHECKED) checkMoves(node, moves);
  do {
    const verdict = prepareChild(end, node, firstOf(moves), isKeyed);
    moves = withoutFirst(moves);
    explainByRule(node, end, verdict);
    if (verdict >= bound) return verdict;
    if (verdict === OPEN) end = following(end);
    best = max<i32>(best, verdict);
  } while (!isEmpty(moves));

  // WebAssembly has no prefetch, but cache misses overlap when their loads come back to back.
  for (let child = first; child !== end; child = following(child)) fetchBuckets(child);
  let open = 0;
  for (let child = first; child !== end; child = following(child)) {
    const verdict = recall(child);
    countProbe(verdict !== OPEN);
    explainByChild(node, child, verdict);
    if (verdict >= bound) return verdict;
    best = max<i32>(best, verdict);
    child.moveScore = select<i32>(0, SETTLED, verdict === OPEN);
    open += i32(verdict === OPEN);
  }

  orderChildren(node, first, end, open);
  if (isWorthSharing(node)) return searchAmongOthers(node, first, end, open, best);
  for (let searched = 0; searched < open; searched++) {
    const child = takeBest(first, end);
    // Its elder siblings may have settled it by transposition, though in a small subtree that is rare.
    let verdict = searched > 0 && isKeyed ? recall(child) : OPEN;
    if (verdict === OPEN) verdict = exploreChild(node, child, end);
    explainByChild(node, child, verdict);
    if (verdict >= bound) noteReply(node, child);
    if (verdict === OPEN || verdict >= bound) return verdict;
    best = max<i32>(best, verdict);
  }
  return best;
}
