// Threat-space search, for a forced win: the attacker tries only its most promising moves, and the defender all of its own.
// What it finds is proven, and goes in the table. When it finds nothing, nothing follows.
//
// Each move of the attacker's uses up some of the search's effort, the more the later it comes in the order.
// When none is left, only a chain can win.

import { firstOf, isEmpty, withoutFirst } from "../bitboards/board";
import { admitNode, nodes } from "../budget";
import { Child, following, takeBest } from "../child";
import { OPEN } from "../constants";
import { movesWorthTrying, prepareChild, recall } from "../expand";
import { moveScoreOf } from "../order/static-score";
import { storeVerdict } from "../table/table";
import { chainVerdict, IDLE_MOVES } from "./chains";
import { hasFailed, hashOf, noteFailure } from "./failures";
import { isKiller, noteKiller } from "./hints";

/** The effort that the attacker's first choice uses. Each doubling of a move's place in the order uses one more. */
const STEP: i32 = 2;
/** A chain may make one more idle move for so much effort. */
const EFFORT_AN_IDLE_MOVE: i32 = 4;
/** Enough to put a move ahead of the others, or behind them. */
const PRIORITY: i32 = 1000;

/** Searches from a child, and gives what is proven for the parent's mover, or OPEN. */
export function threatSpaceVerdict(child: Child, stackTop: Child, effort: i32): i32 {
  const known = recall(child);
  if (known !== OPEN) return known;
  const nodesBefore = nodes;
  const verdict = searchThreats(child, stackTop, effort);
  if (verdict === OPEN) return OPEN;
  storeVerdict(child, verdict, nodes - nodesBefore);
  return child.sign * verdict;
}

function attack(node: Child, first: Child, end: Child, effort: i32): i32 {
  for (let rank = 0, left = first; left !== end; rank++, left = following(left)) {
    const rest = effort - STEP - (32 - clz<i32>(rank));
    if (rest < 0) break;
    const child = takeBest(first, end);
    const verdict = threatSpaceVerdict(child, end, rest);
    if (verdict < node.bound) continue;
    noteKiller(node, child);
    return verdict;
  }
  return OPEN;
}

/** @param best the most that the moves which are settled already are worth */
function defend(node: Child, first: Child, end: Child, effort: i32, best: i32): i32 {
  for (let left = first; left !== end; left = following(left)) {
    const child = takeBest(first, end);
    let verdict = OPEN;
    // Most defences fall to far less effort than the best one does.
    for (let spent = effort % STEP; spent <= effort && verdict === OPEN; spent += STEP)
      verdict = threatSpaceVerdict(child, end, spent);
    if (verdict === OPEN) noteKiller(node, child);
    if (verdict === OPEN || verdict >= node.bound) return verdict;
    best = max<i32>(best, verdict);
  }
  return best;
}

/** @noinline */
function searchThreats(node: Child, first: Child, effort: i32): i32 {
  const bound = node.bound;
  const attacks = bound > 0;
  const hash = hashOf(node.key, node.keyRest, bound);
  if (hasFailed(hash, effort)) return OPEN;
  const byChain = attacks ? chainVerdict(node, first, IDLE_MOVES + effort / EFFORT_AN_IDLE_MOVE) : OPEN;
  if (byChain !== OPEN || (attacks && effort < STEP) || !admitNode()) return byChain;

  let best = OPEN;
  let end = first;
  for (let moves = movesWorthTrying(node); !isEmpty(moves); moves = withoutFirst(moves)) {
    let verdict = prepareChild(end, node, firstOf(moves), true);
    if (verdict === OPEN) verdict = recall(end);
    if (verdict >= bound) return verdict;
    best = max<i32>(best, verdict);
    if (verdict !== OPEN) continue;
    // The chains have had the attacker's forcing moves.
    end.moveScore = moveScoreOf(node, end) + PRIORITY * (i32(isKiller(node, end)) - i32(attacks && end.sign > 0));
    end = following(end);
  }
  const verdict = attacks ? attack(node, first, end, effort) : defend(node, first, end, effort, best);
  if (verdict === OPEN) noteFailure(hash, effort);
  return verdict;
}
