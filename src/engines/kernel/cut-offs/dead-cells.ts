// Under gravity: the moves that need no search, because some cells can no longer matter. docs/search.md has the proofs.
//
// A cell is live for a side that needs it for a line, upright ones aside. One that is live for neither is dead.

import { and, Board, firstOf, isEmpty, or, without, withoutFirst, xor } from "../bitboards/board";
import { above, below, columnsOf, upwardFrom } from "../bitboards/columns";
import { back, forward, lineStarts, linesFrom } from "../bitboards/lines";
import { Child } from "../child";
import {
  ACROSS,
  ALL_CELLS,
  GRAVITY,
  LINE,
  MISERE,
  PARTITIONS,
  SLANTS,
  SOLID,
  TOP_ROW,
  UPPER_ROWS,
  USES_RULES,
} from "../constants";

/** Of two lines that are one step apart, one is needless if it has all the other's empty cells. */
function withoutLonger(starts: Board, stones: Board, direction: i32): Board {
  const rest = without(starts, forward(and(starts, stones), direction));
  return without(rest, back(and(rest, back(stones, (LINE - 1) * direction)), direction));
}

/** The cells of a side's lines within `room`. A line through a threat of its own is needless: the threat alone would win. */
function liveCells(stones: Board, threats: Board, room: Board): Board {
  const open = without(room, threats);
  let cells = and(room, threats);
  for (const direction of SLANTS) {
    const starts = lineStarts(open, direction);
    cells = or(cells, linesFrom(direction === ACROSS ? withoutLonger(starts, stones, direction) : starts, direction));
  }
  return cells;
}

/** The moves that could be answered in their column, pair by pair, with nothing but dead cells for the mover. */
function idleAmong(
  node: Child,
  moves: Board,
  empty: Board,
  moverLive: Board,
  rivalLive: Board,
  rivalThreats: Board,
): Board {
  const lowerCells = and(empty, xor(UPPER_ROWS, columnsOf(without(moves, UPPER_ROWS))));
  const barred = without(and(lowerCells, below(rivalThreats)), moverLive);
  const paired = without(lowerCells, upwardFrom(barred));
  // A cell that is left over at the top is a pass, and any move on the top row does as well.
  const tops = and(moves, TOP_ROW);
  const needed = or(or(moverLive, rivalLive), isEmpty(tops) ? TOP_ROW : tops);
  const idle = without(moves, columnsOf(and(paired, needed)));
  if (PARTITIONS) node.deadCells = and(without(lowerCells, above(upwardFrom(barred))), columnsOf(idle));
  return idle;
}

/** Whether the proofs hold under the rules of this kernel. */
export function hasDeadCells(): bool {
  return USES_RULES && GRAVITY && !MISERE && !SOLID;
}

/** Whether `withoutDeadMoves` may drop a move that would only have put off a loss. */
export function dropsIdleMoves(bound: i32): bool {
  return hasDeadCells() && LINE > 2 && bound >= 0;
}

/** Drops the idle moves, and each move on the top row that another there dominates. One move is always kept. */
export function withoutDeadMoves(node: Child, moves: Board): Board {
  const mover = node.mover;
  const rival = node.rival;
  const empty = without(ALL_CELLS, or(mover, rival));
  const moverThreats = and(node.moverThreats, empty);
  const rivalThreats = and(node.rivalThreats, empty);
  // The game ends at a threat of both sides, if not before.
  const reachable = without(ALL_CELLS, above(upwardFrom(and(moverThreats, rivalThreats))));
  const moverRoom = without(reachable, rival);
  const rivalRoom = without(reachable, mover);
  const rivalLive = liveCells(rival, rivalThreats, rivalRoom);
  node.rivalLive = rivalLive;

  let kept = moves;
  if (dropsIdleMoves(node.bound)) {
    const moverLive = liveCells(mover, moverThreats, moverRoom);
    kept = without(moves, idleAmong(node, moves, empty, moverLive, rivalLive, rivalThreats));
    if (isEmpty(kept)) return firstOf(moves);
  }
  let tops = and(kept, TOP_ROW);
  while (!isEmpty(tops) && !isEmpty(withoutFirst(and(kept, TOP_ROW)))) {
    const top = firstOf(tops);
    const liveWithout = or(
      liveCells(mover, moverThreats, without(moverRoom, top)),
      liveCells(rival, rivalThreats, without(rivalRoom, top)),
    );
    kept = without(kept, without(TOP_ROW, or(liveWithout, top)));
    tops = and(withoutFirst(tops), kept);
  }
  if (PARTITIONS) node.deadCells = or(node.deadCells, without(moves, kept));
  return kept;
}
