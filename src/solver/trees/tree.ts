// A game tree whose nodes are coloured by who wins. `tree --json` prints this.

import { ArbreError } from "../../errors.js";
import type { Player } from "../../rules/games/game.js";
import type { Position } from "../../rules/notation/position.js";

/** The winner with best play. In a drawn proof a node is only known to be `first-holds` or `second-holds`. */
export type Winner = Player | "draw" | "unknown" | `${Player}-holds`;

export interface TreeNode {
  /** Its index in the tree's nodes. */
  id: number;
  position: string;
  toMove: Player;
  /** MAX where the first player is to move, and MIN where the second is. In a proof, OR for the prover and AND for the other. */
  turn: "MAX" | "MIN" | "OR" | "AND";
  over: boolean;
  winner: Winner;
  /** The plies to the end of a win, where that is known: with best play, or in a proof at most. 0 if the game is over. */
  plies: number | null;
  /** Present with the option `margin`: the points by which the side to move ends ahead, where that is known. */
  margin?: number | null;
  /** Present where a compact proof ends its line with a pairing. */
  witness?: true;
  /** `to` is the id of a node. With the option `alphaBeta`, a move that textbook alpha-beta would not try is `pruned`. */
  moves: { move: string; to: number; best: boolean; pruned?: true }[];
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
  readonly alphaBeta: boolean;
  readonly maxPositions: number;
}

export function shapeOf(options: Partial<TreeShape>, usualDepth: number): TreeShape {
  const { depth = usualDepth, symmetry = false, alphaBeta = false, maxPositions = 2000 } = options;
  return { depth, symmetry, alphaBeta, maxPositions };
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
      `the tree has more than ${maxPositions} nodes: lower \`depth\`, or raise \`maxPositions\``,
    );
  }
  const turn = toMove === "first" ? "MAX" : "MIN";
  const over = result !== null;
  return (
    nodes.push({ id: nodes.length, position: text, toMove, turn, over, winner, plies: over ? 0 : null, moves: [] }) - 1
  );
}
