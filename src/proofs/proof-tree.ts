import { type Game, moveNamed, moveText } from "../games/game.js";
import { numbered, type Position, positionAfterMove, positionAt } from "../notation/position.js";
import { parseStoredPosition } from "../notation/stored.js";
import { type Colour, refuseLargeTree, type Tree, type TreeShape } from "../trees/coloured-tree.js";
import type { Proof } from "./proof.js";

/** A verified proof as a tree to draw. The prover's moves are marked as best. */
export function treeOfProof(game: Game, proof: Proof, { depth, maxPositions }: TreeShape): Tree {
  const tree: Tree = { nodes: [], roots: [] };
  const canonical = numbered(game, 1);
  const stored = parseStoredPosition(canonical, proof.position, proof.toMove);
  const root = positionAt(game, stored.state, stored.history);
  for (const { player, nodes } of proof.strategies) {
    const claimed: Colour = proof.outcome === "draw" ? `${player}-holds` : player;
    const ids = new Map<number, number>();
    const queue: { index: number; id: number; ply: number }[] = [];
    const idOf = (index: number, position: Position, ply: number): number => {
      const known = ids.get(index);
      if (known !== undefined) return known;
      if (tree.nodes.length === maxPositions) refuseLargeTree(maxPositions);
      const id = tree.nodes.push({ position, colour: game.result(position.state) ?? claimed, edges: [] }) - 1;
      ids.set(index, id);
      if (ply < depth) queue.push({ index, id, ply });
      return id;
    };

    tree.roots.push(idOf(0, root, 0));
    for (const { index, id, ply } of queue) {
      const { position, edges } = tree.nodes[id];
      const { state } = position;
      for (const [text, to] of nodes[index]) {
        const move = moveNamed(canonical, state, text) as number;
        edges.push({
          move: moveText(game, state, move),
          to: idOf(to, positionAfterMove(game, position, move), ply + 1),
          best: game.toMove(state) === player,
        });
      }
    }
  }
  return tree;
}
