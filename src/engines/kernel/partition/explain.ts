// Builds the reason for a node's verdict from those of its moves. docs/search.md has the proofs.
//
// The winner is the side that the verdict favours, though it may only draw, or lose late enough. A cut-off needs the reason
// of one move. A node that fails low needs those of all its moves, even the ones that were dropped.

import { and, Board, isEmpty, or, without, withoutFirst } from "../bitboards/board";
import { above, buriedCells } from "../bitboards/columns";
import { threatsAfter } from "../bitboards/crossings";
import { cellsOnSlants, lineStarts, linesFrom } from "../bitboards/lines";
import { legalMoves, nonLosingMoves } from "../bitboards/moves";
import { Child } from "../child";
import { ACROSS, ALL_CELLS, MISERE, OPEN, PARTITIONS } from "../constants";
import { counted, denied, paired } from "./grounds";
import {
  clearReason,
  moverIsOwner,
  needLinesAvoiding,
  needLinesAvoidingPairs,
  needReasonOf,
  needSlantsThrough,
  needStones,
  needStonesFor,
  ownerStones,
} from "./reason";
import { storeReason } from "./reason-table";

/**
 * Why the loser's other moves lose at once, at `node` or in the forced moves after it.
 * @noinline
 */
function explainLosingMoves(node: Child, owner: Board, ownerThreats: Board, filled: Board): void {
  const moves = legalMoves(filled);
  const playable = and(ownerThreats, moves);
  if (MISERE) {
    needStonesFor(node, owner, playable);
    return;
  }
  const overMoves = and(and(ownerThreats, ALL_CELLS), above(select<Board>(moves, playable, isEmpty(playable))));
  needStonesFor(node, owner, or(playable, overMoves));
  // Nor may any of them win first.
  needLinesAvoiding(node, or(buriedCells(filled), without(owner, or(node.mover, node.rival))));
}

/** Follows the forced moves from a node to its child, as `prepare` did. It returns the owner's stones there. */
function explainForcedMoves(node: Child, child: Child, isCutOff: bool): Board {
  let mover = node.rival;
  let moverThreats = node.rivalThreats;
  let rival = or(node.mover, child.move);
  let rivalThreats = child.moveThreats;
  let isWinnersTurn = !isCutOff;
  while (true) {
    const filled = or(mover, rival);
    const moves = nonLosingMoves(filled, moverThreats, rivalThreats);
    const owner = select<Board>(mover, rival, moverIsOwner(isWinnersTurn));
    if (!isEmpty(withoutFirst(moves))) return owner;
    if (!isWinnersTurn) explainLosingMoves(node, owner, MISERE ? moverThreats : rivalThreats, filled);
    if (isEmpty(moves)) return owner;
    const moved = or(mover, moves);
    const threats = threatsAfter(moverThreats, moved, moves);
    mover = rival;
    moverThreats = rivalThreats;
    rival = moved;
    rivalThreats = threats;
    isWinnersTurn = !isWinnersTurn;
  }
}

/** @noinline */
function explainMove(node: Child, child: Child, isCutOff: bool, isByRule: bool): void {
  if (isCutOff) clearReason(node);
  const owner = explainForcedMoves(node, child, isCutOff);
  const played = without(owner, ownerStones(node, isCutOff));
  if (!isByRule) needReasonOf(node, child, played);
  else if (isEmpty(paired)) needLinesAvoiding(node, or(played, denied));
  else needLinesAvoidingPairs(node, or(played, denied), paired);
  if (isByRule && !isEmpty(counted)) needStonesFor(node, owner, counted);
}

/** Where a rule has just given a verdict on a move, this adds its grounds to the node's reason. */
export function explainByRule(node: Child, child: Child, verdict: i32): void {
  if (PARTITIONS && verdict !== OPEN) explainMove(node, child, verdict >= node.bound, true);
}

/** The same for a verdict from a table or a search, which leave their reason with the child. */
export function explainByChild(node: Child, child: Child, verdict: i32): void {
  if (PARTITIONS && verdict !== OPEN) explainMove(node, child, verdict >= node.bound, false);
}

/** Moves were dropped because these cells are dead, so they must be dead wherever the reason holds. */
function explainDeadCells(node: Child, empty: Board): void {
  const dead = node.deadCells;
  const winner = node.rival;
  const threats = and(node.rivalThreats, empty);
  needSlantsThrough(node, dead);
  const endingPlay = and(threats, or(above(dead), node.moverThreats));
  if (!isEmpty(endingPlay)) needStonesFor(node, winner, endingPlay);
  if (isEmpty(and(dead, cellsOnSlants(or(empty, and(node.neededStones, winner)))))) return;
  // The proof may use a line through a dead cell, so it needs the threats and the shorter lines that make such lines needless.
  needStonesFor(node, winner, threats);
  if (ACROSS > 0) needStones(node, linesFrom(lineStarts(or(winner, empty), ACROSS), ACROSS));
}

function explainDroppedMoves(node: Child): void {
  const filled = or(node.mover, node.rival);
  const hasDeadCells = !isEmpty(node.deadCells);
  const losing = without(legalMoves(filled), nonLosingMoves(filled, node.moverThreats, node.rivalThreats));
  if (hasDeadCells || !isEmpty(losing))
    explainLosingMoves(node, ownerStones(node, false), MISERE ? node.moverThreats : node.rivalThreats, filled);
  if (hasDeadCells) explainDeadCells(node, without(ALL_CELLS, filled));
}

/**
 * Completes the reason of a node that has been searched, and stores it.
 * @noinline
 */
export function finishReason(node: Child, verdict: i32): void {
  if (verdict < node.bound) explainDroppedMoves(node);
  storeReason(node, verdict);
}
