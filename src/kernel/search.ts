// Null-window alpha-beta. Functions here that take a Child give verdicts for its parent's mover.

import { Board, isEmpty, or, withoutFirst } from "./board";
import { admitNode, countProbe, nodes } from "./budget";
import { Child, following } from "./child";
import { MISERE, OPEN } from "./constants";
import { assignKey } from "./keys";
import { staticVerdict } from "./knowledge";
import { threatsOf } from "./lines";
import { firstOf, nonLosingMoves, withoutSpareMoves } from "./moves";
import { moveScoreOf } from "./ordering";
import { winAfter } from "./scores";
import { assignBucket, storedVerdict, storeVerdict } from "./table";

const SETTLED: i32 = i32.MIN_VALUE;

function signed(verdict: i32, sign: i32): i32 {
  return verdict === OPEN ? OPEN : sign * verdict;
}

/**
 * Plays out forced moves from a position whose mover cannot win at once. Returns a verdict if that
 * or static knowledge gives one; if not, fills `child` with the position reached.
 */
export function prepare(
  child: Child,
  mover: Board,
  rival: Board,
  moverThreats: Board,
  rivalThreats: Board,
  empties: i32,
  sign: i32,
  parentBound: i32,
): i32 {
  while (true) {
    const moves = nonLosingMoves(or(mover, rival), moverThreats, rivalThreats);
    if (!isEmpty(withoutFirst(moves))) break;
    if (isEmpty(moves)) return -sign * winAfter(MISERE ? 1 : 2, empties);
    const moved = or(mover, moves);
    mover = rival;
    moverThreats = rivalThreats;
    rival = moved;
    rivalThreats = threatsOf(moved);
    empties--;
    sign = -sign;
  }
  const bound = sign > 0 ? parentBound : 1 - parentBound;
  const verdict = staticVerdict(mover, rival, moverThreats, rivalThreats, empties, bound);
  if (verdict !== OPEN) return sign * verdict;

  child.mover = mover;
  child.rival = rival;
  child.moverThreats = moverThreats;
  child.rivalThreats = rivalThreats;
  child.empties = empties;
  child.sign = sign;
  child.bound = bound;
  assignKey(child, mover, rival, empties);
  assignBucket(child);
  return OPEN;
}

/** The same for the position after a move that does not lose at once. */
export function prepareMove(
  child: Child,
  mover: Board,
  rival: Board,
  rivalThreats: Board,
  empties: i32,
  move: Board,
  bound: i32,
): i32 {
  const moved = or(mover, move);
  const threats = threatsOf(moved);
  child.move = move;
  child.moveThreats = threats;
  return prepare(child, rival, moved, rivalThreats, threats, empties - 1, -1, bound);
}

export function recall(child: Child): i32 {
  return signed(storedVerdict(child), child.sign);
}

/** Searches a child and stores the result. A stopped search gives OPEN and stores nothing. */
export function explore(child: Child, stackTop: Child): i32 {
  const nodesBefore = nodes;
  const verdict = search(child, stackTop);
  if (verdict === OPEN) return OPEN;
  storeVerdict(child, verdict, nodes - nodesBefore);
  return child.sign * verdict;
}

function takeBest(first: Child, end: Child): Child {
  let best = first;
  let bestScore = first.moveScore;
  for (let child = following(first); child !== end; child = following(child)) {
    const score = child.moveScore;
    best = select<Child>(child, best, score > bestScore);
    bestScore = max<i32>(score, bestScore);
  }
  best.moveScore = SETTLED;
  return best;
}

/** @noinline */
function search(node: Child, first: Child): i32 {
  if (!admitNode()) return OPEN;
  const mover = node.mover;
  const rival = node.rival;
  const rivalThreats = node.rivalThreats;
  const empties = node.empties;
  const bound = node.bound;
  let best = OPEN;

  // Many children end without a search, and any one of them may give the cut-off.
  let end = first;
  let moves = withoutSpareMoves(nonLosingMoves(or(mover, rival), node.moverThreats, rivalThreats), mover, rival);
  do {
    const verdict = prepareMove(end, mover, rival, rivalThreats, empties, firstOf(moves), bound);
    moves = withoutFirst(moves);
    if (verdict >= bound) return verdict;
    if (verdict === OPEN) end = following(end);
    best = max<i32>(best, verdict);
  } while (!isEmpty(moves));

  // WebAssembly has no prefetch, but cache misses overlap when their loads come back to back.
  for (let child = first; child !== end; child = following(child)) {
    child.fetched = load<i32>(child.bucket);
  }

  let open = 0;
  for (let child = first; child !== end; child = following(child)) {
    const verdict = recall(child);
    countProbe(verdict !== OPEN);
    if (verdict >= bound) return verdict;
    best = max<i32>(best, verdict);
    child.moveScore = select<i32>(0, SETTLED, verdict === OPEN);
    open += i32(verdict === OPEN);
  }

  if (open > 1) {
    for (let child = first; child !== end; child = following(child)) {
      if (child.moveScore !== SETTLED) child.moveScore = moveScoreOf(node, child);
    }
  }
  for (let searched = 0; searched < open; searched++) {
    const child = takeBest(first, end);
    // Its elder siblings may have settled it by transposition.
    let verdict = searched > 0 ? recall(child) : OPEN;
    if (verdict === OPEN) verdict = explore(child, end);
    if (verdict === OPEN || verdict >= bound) return verdict;
    best = max<i32>(best, verdict);
  }
  return best;
}
