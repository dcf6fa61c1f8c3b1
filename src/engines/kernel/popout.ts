// PopOut, where play can cycle. A search asks for a win within so many plies, which no path to a position can affect.
// Scores count as if the same number of cells were always empty, so TOP_SCORE is a win at once.

import {
  and,
  Board,
  count,
  firstIndex,
  firstOf,
  isEmpty,
  or,
  shiftDown,
  shiftUp,
  without,
  withoutFirst,
} from "./bitboards/board";
import { columnsOf, surfaceOf } from "./bitboards/columns";
import { halfLines, holdsLine, threatsOf } from "./bitboards/lines";
import { legalMoves } from "./bitboards/moves";
import { admitNode, countProbe, nodes } from "./budget";
import { Child, following, SETTLED, takeBest } from "./child";
import { ALL_CELLS, BOTTOM_ROW, CELL_WORTHS, OPEN, TOP_SCORE } from "./constants";
import { noteVerdict } from "./table/journal";
import { assignKey } from "./table/keys";
import { assignBucket, fetchBucket, storedVerdict, storeVerdict } from "./table/table";

function afterPop(stones: Board, bottom: Board): Board {
  const column = columnsOf(bottom);
  return or(without(stones, column), and(shiftDown(stones, 1), column));
}

/** A drop is named by the cell that it fills, and a pop by the stone that it takes. */
export function popOutMoves(node: Child): Board {
  return or(legalMoves(or(node.mover, node.rival)), and(node.mover, BOTTOM_ROW));
}

/** @noinline */
export function winsAtOnce(mover: Board, rival: Board): bool {
  if (!isEmpty(and(threatsOf(mover), legalMoves(or(mover, rival))))) return true;
  for (let pops = and(mover, BOTTOM_ROW); !isEmpty(pops); pops = withoutFirst(pops)) {
    if (holdsLine(afterPop(mover, firstOf(pops)))) return true;
  }
  return false;
}

/** Fills `child` with the position after a move that does not win at once, and says if the rival then cannot. */
export function playsSafely(node: Child, move: Board, child: Child): bool {
  const isPop = !isEmpty(and(move, node.mover));
  child.move = move;
  child.mover = isPop ? afterPop(node.rival, move) : node.rival;
  child.rival = isPop ? afterPop(node.mover, move) : or(node.mover, move);
  child.empties = node.empties + (isPop ? 1 : -1);
  // After a winner's move there is one move fewer to win in.
  child.bound = node.bound > 0 ? -node.bound : 1 - node.bound;
  return !(isPop && holdsLine(child.mover)) && !winsAtOnce(child.mover, child.rival);
}

/** @noinline */
function hasSafeMove(node: Child, spare: Child): bool {
  for (let moves = popOutMoves(node); !isEmpty(moves); moves = withoutFirst(moves)) {
    if (playsSafely(node, firstOf(moves), spare)) return true;
  }
  return node.empties === 0;
}

/**
 * Its weights were fitted to node counts on random positions of four boards.
 * @noinline
 */
function prospectsOf(stones: Board, others: Board): i32 {
  const empty = without(ALL_CELLS, or(stones, others));
  const surface = surfaceOf(or(stones, others));
  const gaps = threatsOf(stones);
  const threats = and(gaps, empty);
  const halves = and(halfLines(stones, without(ALL_CELLS, others)), empty);
  return (
    68 * count(threats) +
    246 * count(and(threats, surface)) +
    30 * count(and(threats, shiftUp(surface, 1))) +
    28 * count(halves) +
    23 * count(and(gaps, shiftDown(stones, 1))) +
    29 * count(and(stones, BOTTOM_ROW))
  );
}

export function popOutMoveScore(child: Child): i32 {
  const worth = <i32>load<i16>(CELL_WORTHS + 4 * firstIndex(child.move));
  const isPop = isEmpty(and(child.move, child.rival));
  return (isPop ? 0 : worth) + prospectsOf(child.rival, child.mover) - prospectsOf(child.mover, child.rival);
}

export function findBucket(child: Child): void {
  assignKey(child, child.mover, child.rival, child.empties);
  assignBucket(child);
}

/** @noinline */
function search(node: Child, first: Child): i32 {
  if (!admitNode()) return OPEN;
  const bound = node.bound;
  // On a full board the mover may claim a draw.
  if (bound <= 0 && node.empties === 0) return bound;

  let end = first;
  for (let moves = popOutMoves(node); !isEmpty(moves); moves = withoutFirst(moves)) {
    if (!playsSafely(node, firstOf(moves), end)) continue;
    if (end.bound === TOP_SCORE) return bound;
    if (end.bound === 1 - TOP_SCORE) {
      if (!hasSafeMove(end, following(end))) return bound;
    } else {
      findBucket(end);
      fetchBucket(end);
      end = following(end);
    }
  }

  let open = 0;
  for (let child = first; child !== end; child = following(child)) {
    const verdict = storedVerdict(child);
    countProbe(verdict !== OPEN);
    if (verdict !== OPEN && verdict < child.bound) return bound;
    child.moveScore = verdict === OPEN ? popOutMoveScore(child) : SETTLED;
    open += i32(verdict === OPEN);
  }
  for (; open > 0; open--) {
    const child = takeBest(first, end);
    const verdict = explorePopOut(child, end);
    if (verdict < child.bound) return verdict === OPEN ? OPEN : bound;
  }
  return bound - 1;
}

/** The verdict for a mover who cannot win at once, from the table or a search. */
export function explorePopOut(node: Child, first: Child): i32 {
  let verdict = storedVerdict(node);
  if (verdict !== OPEN) return verdict;
  const nodesBefore = nodes;
  verdict = search(node, first);
  if (verdict === OPEN) return OPEN;
  storeVerdict(node, verdict, nodes - nodesBefore);
  noteVerdict(node, verdict, nodes - nodesBefore);
  return verdict;
}
