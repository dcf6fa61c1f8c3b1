// Proofs that a side cannot win, without gravity. docs/search.md says why they are sound.
//
// They come from a simpler game, in which that side, the maker, wants a line and the other, the breaker, only blocks.
// A position in it is the maker's `stones`, and the `room`: those and the empty cells.

import { and, Board, count, firstOf, isEmpty, or, without, withoutFirst } from "../bitboards/board";
import { cellsOnLines, threatsOf } from "../bitboards/lines";
import { admitNode, capNodes, liftCap, nodes } from "../budget";
import { Child, following, takeBest } from "../child";
import { ALL_CELLS, BREAKER_HORIZON, OPEN } from "../constants";
import { horizonOf } from "../scores";
import { assignKey, setKeyApart } from "../table/keys";
import { assignBucket, storedVerdict, storeVerdict } from "../table/table";
import { hasPairing } from "./breaker-pairing";
import { clearNotes, FULL_WEIGHT, noteLines, twinsAmong, weightOf, withoutDominated } from "./open-lines";

// The two results are written as verdicts on a bound of 1, so that the table can hold them.
const HELD: i32 = 0;
const UNPROVEN: i32 = 1;
/** How many of the breaker's moves get a look for a pairing. Only the best is searched. */
const PAIRING_TRIES: i32 = 10;

/** Puts a child for each move on the stack, and returns their end. */
function pushMoves(moves: Board, first: Child): Child {
  let end = first;
  for (let rest = moves; !isEmpty(rest); rest = withoutFirst(rest)) {
    end.move = firstOf(rest);
    end.moveScore = weightOf(rest);
    end = following(end);
  }
  return end;
}

/** @noinline */
function withBreakerToMove(stones: Board, room: Board, empties: i32, first: Child): i32 {
  const gaps = without(cellsOnLines(room), stones);
  const threats = and(threatsOf(stones), gaps);
  if (!isEmpty(withoutFirst(threats))) return UNPROVEN;
  if (!isEmpty(threats)) return withMakerToMove(stones, without(room, threats), empties - 1, first, following(first));

  if (!admitNode()) return OPEN;
  clearNotes(gaps);
  if (noteLines(stones, room) < FULL_WEIGHT) return HELD;
  const moves = withoutDominated(gaps);
  const end = pushMoves(moves, first);
  const best = takeBest(first, end);
  for (let tried = 0, child = best; tried < min<i32>(count(moves), PAIRING_TRIES); tried++) {
    if (hasPairing(stones, without(room, child.move))) return HELD;
    child = takeBest(first, end);
  }
  return withMakerToMove(stones, without(room, best.move), empties - 1, best, end);
}

/** @noinline */
function withMakerToMove(stones: Board, room: Board, empties: i32, node: Child, first: Child): i32 {
  if (!isEmpty(and(threatsOf(stones), without(room, stones)))) return UNPROVEN;
  const nodesBefore = nodes;
  if (!admitNode()) return OPEN;
  if (hasPairing(stones, room)) return HELD;
  while (true) {
    room = cellsOnLines(room);
    clearNotes(without(room, stones));
    if (2 * noteLines(stones, room) < FULL_WEIGHT) return HELD;
    // The breaker answers each twin with the other, which blocks all their lines.
    const twins = twinsAmong(without(room, stones));
    if (isEmpty(twins)) break;
    room = without(room, twins);
  }

  assignKey(node, and(stones, room), without(ALL_CELLS, room), empties);
  setKeyApart(node);
  node.empties = count(without(room, stones));
  node.bound = UNPROVEN;
  assignBucket(node);
  let verdict = storedVerdict(node);
  if (verdict !== OPEN) return verdict;

  const moves = withoutDominated(without(room, stones));
  const end = pushMoves(moves, first);
  verdict = HELD;
  for (let left = count(moves); left > 0 && verdict === HELD; left--) {
    verdict = withBreakerToMove(or(stones, takeBest(first, end).move), room, empties - 1, end);
  }
  if (verdict !== OPEN) storeVerdict(node, verdict, nodes - nodesBefore);
  return verdict;
}

/** Whether blocking alone is proven to stop the side that must win to reach the bound. A stopped search says no. */
export function isHeldToDraw(node: Child, first: Child): bool {
  const horizon = horizonOf(node.empties, node.bound);
  if (horizon < BREAKER_HORIZON) return false;
  // This search has no horizon, and must not hold up the search for a quick win on a large board.
  const outer = capNodes(u64(1) << u64(min(horizon, 48)));
  const verdict =
    node.bound > 0
      ? withMakerToMove(node.mover, without(ALL_CELLS, node.rival), node.empties, first, following(first))
      : withBreakerToMove(node.rival, without(ALL_CELLS, node.mover), node.empties, first);
  liftCap(outer);
  return verdict === HELD;
}
