// From a position to its children. Functions here that take a Child give verdicts for its parent's mover.

import { Rule, reportCited, reported } from "./audit";
import { Board, firstOf, isEmpty, none, or, without, withoutFirst } from "./bitboards/board";
import { threatsAfter } from "./bitboards/crossings";
import { nonLosingMoves, withoutSpareMoves } from "./bitboards/moves";
import { checkPosition, checkVerdict } from "./checks";
import { Child, following, isCostly } from "./child";
import {
  ALL_CELLS,
  CHECKED,
  DOMINATION_HORIZON,
  GRAVITY,
  MISERE,
  OPEN,
  PARTITIONS,
  PREDICTS,
  TOP_ROW,
  USES_RULES,
} from "./constants";
import { hasDeadCells, withoutDeadMoves } from "./cut-offs/dead-cells";
import { clearNotes, noteLines, withoutDominated } from "./cut-offs/open-lines";
import { staticVerdict } from "./cut-offs/static-verdict";
import { restOn } from "./partition/grounds";
import { withFullReason } from "./partition/reason";
import { assignReasonBucket, fetchReasonBucket, verdictByReason } from "./partition/reason-table";
import { horizonOf, winAfter } from "./scores";
import { assignKey } from "./table/keys";
import { assignBucket, fetchBucket, NO_BUCKET, storedVerdict } from "./table/table";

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
  isKeyed: bool = true,
): i32 {
  while (true) {
    const moves = nonLosingMoves(or(mover, rival), moverThreats, rivalThreats);
    if (!isEmpty(withoutFirst(moves))) break;
    if (isEmpty(moves)) {
      restOn(without(ALL_CELLS, or(mover, rival)), none());
      return -sign * winAfter(MISERE ? 1 : 2, empties);
    }
    const moved = or(mover, moves);
    const threats = threatsAfter(moverThreats, moved, moves);
    mover = rival;
    moverThreats = rivalThreats;
    rival = moved;
    rivalThreats = threats;
    empties--;
    sign = -sign;
  }
  const bound = sign > 0 ? parentBound : 1 - parentBound;
  if (CHECKED) checkPosition(mover, rival, moverThreats, rivalThreats, empties);
  const verdict = staticVerdict(mover, rival, moverThreats, rivalThreats, empties, bound);
  if (CHECKED) checkVerdict(empties, verdict);
  if (CHECKED) reportCited(mover, rival, empties, bound, verdict);
  if (verdict !== OPEN) return sign * verdict;

  child.mover = mover;
  child.rival = rival;
  child.moverThreats = moverThreats;
  child.rivalThreats = rivalThreats;
  child.empties = empties;
  child.sign = sign;
  child.bound = bound;
  if (PREDICTS) child.work = 0;
  if (PARTITIONS) assignReasonBucket(child, or(mover, rival));
  if (isKeyed) {
    assignKey(child, mover, rival, empties);
    assignBucket(child);
  } else child.bucket = NO_BUCKET;
  return OPEN;
}

/** The same for the position after a move that does not lose at once. */
export function prepareChild(child: Child, node: Child, move: Board, isKeyed: bool): i32 {
  const moved = or(node.mover, move);
  const threats = threatsAfter(node.moverThreats, moved, move);
  child.move = move;
  child.moveThreats = threats;
  return prepare(child, node.rival, moved, node.rivalThreats, threats, node.empties - 1, -1, node.bound, isKeyed);
}

/** Whether a node's children get exact entries. In a small subtree, reasons find nearly all that those would. */
export function keysChildren(node: Child): bool {
  return !PARTITIONS || isCostly(node);
}

export function fetchBuckets(child: Child): void {
  if (PARTITIONS) fetchReasonBucket(child);
  fetchBucket(child);
}

/** The verdict of the tables. That of reasons is asked first, since the other can only say that everything mattered. */
export function recall(child: Child): i32 {
  let verdict = PARTITIONS ? reported(Rule.Reason, child, verdictByReason(child)) : OPEN;
  if (verdict === OPEN) verdict = withFullReason(child, reported(Rule.Table, child, storedVerdict(child)));
  return signed(verdict, child.sign);
}

export function movesWorthTrying(node: Child): Board {
  const moves = nonLosingMoves(or(node.mover, node.rival), node.moverThreats, node.rivalThreats);
  if (PARTITIONS) node.deadCells = none();
  if (hasDeadCells()) return withoutDeadMoves(node, moves);
  if (GRAVITY || !USES_RULES) return moves;
  if (MISERE || horizonOf(node.empties, node.bound) < DOMINATION_HORIZON)
    return withoutSpareMoves(moves, node.mover, node.rival);
  clearNotes(moves);
  noteLines(node.mover, without(ALL_CELLS, node.rival));
  noteLines(node.rival, without(ALL_CELLS, node.mover));
  return withoutDominated(moves);
}

// Each use of those is a copy of much code. Only the search is worth one, and all else makes a call.

/** @noinline */
export function prepareChildByCall(child: Child, node: Child, move: Board): i32 {
  return prepareChild(child, node, move, true);
}

/** @noinline */
export function movesWorthTryingByCall(node: Child): Board {
  return movesWorthTrying(node);
}

/**
 * A search that has failed low rests on the moves that were dropped being no better than the others.
 * @noinline
 */
export function reportDroppedMoves(node: Child, verdict: i32): void {
  const safe = nonLosingMoves(or(node.mover, node.rival), node.moverThreats, node.rivalThreats);
  const dropped = without(safe, movesWorthTryingByCall(node));
  const idle = GRAVITY ? without(dropped, TOP_ROW) : none();
  if (!isEmpty(idle)) reported(Rule.IdleMoves, node, verdict);
  if (!isEmpty(without(dropped, idle))) reported(Rule.DominatedMoves, node, verdict);
}

/**
 * Puts the children that no rule or table settles on the stack from `first`, and returns their end;
 * or null if some child gives a cut-off. The search itself has a faster form of this.
 * @noinline
 */
export function expand(node: Child, first: Child): Child | null {
  let end = first;
  for (let moves = movesWorthTryingByCall(node); !isEmpty(moves); moves = withoutFirst(moves)) {
    let verdict = prepareChildByCall(end, node, firstOf(moves));
    if (verdict === OPEN) verdict = recall(end);
    if (verdict >= node.bound) return null;
    end.moveScore = 0;
    if (verdict === OPEN) end = following(end);
  }
  return end;
}
