// What the latest verdict of a rule rests on. Most are never asked why, so a rule notes only these few sets of cells,
// and explain.ts makes a reason of them.

import { Board, none, or } from "../bitboards/board";
import { PARTITIONS } from "../constants";

/** The empty cells that the owner's opponent does not get. */
export let denied = none();
/** The empty cells with which the owner counts on completing a line. */
export let counted = none();
/** The upper cells of verticals. The opponent may get one, but not the cell beneath it as well. */
export let paired = none();

export function restOn(deniedCells: Board, countedCells: Board, pairedCells: Board = none()): void {
  if (!PARTITIONS) return;
  denied = deniedCells;
  counted = countedCells;
  paired = pairedCells;
}

export function countOn(cells: Board): void {
  if (PARTITIONS) counted = or(counted, cells);
}
