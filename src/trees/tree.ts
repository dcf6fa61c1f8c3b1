// A game tree whose nodes are coloured by who wins. `tree --json` prints this.

import { ArbreError } from "../errors.js";
import type { Player } from "../games/game.js";
import type { Position } from "../notation/position.js";

/** The winner with best play. In a drawn proof a node is only known to be `first-holds` or `second-holds`. */
export type Winner = Player | "draw" | "unknown" | `${Player}-holds`;

export interface TreeNode {
  /** Its index in the tree's nodes. */
  id: number;
  position: string;
  toMove: Player;
  over: boolean;
  winner: Winner;
  /** `to` is the id of a node. */
  moves: { move: string; to: number; best: boolean }[];
}

export interface Tree {
  version: 1;
  game: string;
  /** The position's own node. A drawn proof has one for each side. */
  roots: number[];
  nodes: TreeNode[];
}

export interface TreeShape {
  readonly depth: number;
  readonly symmetry: boolean;
  readonly maxPositions: number;
}

/** Adds a node, and returns its id. */
export function addNode(
  { nodes }: Tree,
  { text, toMove, result }: Position,
  winner: Winner,
  { maxPositions }: TreeShape,
): number {
  if (nodes.length === maxPositions) {
    throw new ArbreError(
      "TOO_LARGE",
      `the tree has more than ${maxPositions} nodes: lower --depth, or raise --max-positions`,
    );
  }
  return nodes.push({ id: nodes.length, position: text, toMove, over: result !== null, winner, moves: [] }) - 1;
}
