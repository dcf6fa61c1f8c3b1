// The reason for a verdict: what a position with the same column heights must have for the verdict to hold there too.
// It speaks of one side's stones, and calls that side the owner. docs/search.md has the proofs.
//
//   - The owner has these stones.
//   - The owner has a stone in each of these lines, so that the other side cannot complete them.
//
// The lines lie on the stack, just after the position's Child.

import { Board, none, or, without } from "../bitboards/board";
import { cellsOnLines } from "../bitboards/lines";
import { Child } from "../child";
import { ALL_CELLS, LINE_PARTS, MISERE, OPEN, PARTITIONS } from "../constants";
import { Lines, linesThrough, noLines, PART_BYTES, uprightLines } from "./line-sets";

/** In normal play a stone helps its own side, so the owner is the side that the verdict favours. Under misère it is the other. */
export function moverIsOwner(isReached: bool): bool {
  return isReached !== MISERE;
}

export function ownerStones(node: Child, isReached: bool): Board {
  return select<Board>(node.mover, node.rival, moverIsOwner(isReached));
}

export function neededLines(node: Child, part: i32): Lines {
  return v128.load(changetype<usize>(node) + offsetof<Child>() + part * PART_BYTES);
}

export function setNeededLines(node: Child, part: i32, lines: Lines): void {
  v128.store(changetype<usize>(node) + offsetof<Child>() + part * PART_BYTES, lines);
}

function needLines(node: Child, part: i32, lines: Lines): void {
  setNeededLines(node, part, v128.or(neededLines(node, part), lines));
}

export function clearReason(node: Child): void {
  if (!PARTITIONS) return;
  node.neededStones = none();
  for (let part = 0; part < LINE_PARTS; part++) setNeededLines(node, part, noLines());
}

/** Cells that are not the owner's may be among them. They are struck out in the end, as are the lines that are open. */
export function needStones(node: Child, stones: Board): void {
  node.neededStones = or(node.neededStones, stones);
}

/** The stones of the lines that the owner would complete with `cells`. */
export function needStonesFor(node: Child, owner: Board, cells: Board): void {
  needStones(node, cellsOnLines(or(owner, cells)));
}

/** The lines that the other side could complete, if it may get all cells but `denied`. */
export function needLinesAvoiding(node: Child, denied: Board): void {
  for (let part = 0; part < LINE_PARTS; part++) needLines(node, part, v128.not(linesThrough(denied, part)));
}

/** The same where upright lines cannot pass `paired` either. */
export function needLinesAvoidingPairs(node: Child, denied: Board, paired: Board): void {
  for (let part = 0; part < LINE_PARTS; part++) {
    const stopped = v128.or(linesThrough(denied, part), v128.and(linesThrough(paired, part), uprightLines(part)));
    needLines(node, part, v128.not(stopped));
  }
}

export function needSlantsThrough(node: Child, cells: Board): void {
  for (let part = 0; part < LINE_PARTS; part++)
    needLines(node, part, v128.andnot(linesThrough(cells, part), uprightLines(part)));
}

/** All that a child needs, but for the lines that the owner has blocked on the way there. */
export function needReasonOf(node: Child, child: Child, played: Board): void {
  needStones(node, child.neededStones);
  for (let part = 0; part < LINE_PARTS; part++)
    needLines(node, part, v128.andnot(neededLines(child, part), linesThrough(played, part)));
}

/** Gives back a verdict that came with no reason, and gives it the one that needs all that could matter. */
export function withFullReason(node: Child, verdict: i32): i32 {
  if (!PARTITIONS || verdict === OPEN) return verdict;
  node.neededStones = cellsOnLines(without(ALL_CELLS, ownerStones(node, verdict < node.bound)));
  for (let part = 0; part < LINE_PARTS; part++) setNeededLines(node, part, v128.not(noLines()));
  return verdict;
}
