import { moveNamed, moveText } from "../games/game.js";
import type { Position } from "../notation/position.js";
import { addNode, type Tree, type TreeShape, type Winner } from "../trees/tree.js";
import type { Proof } from "../verifier/json-proof.js";

/** A verified proof of `root` as a tree to draw. The prover's moves are marked as best. */
export function treeOfProof(root: Position, proof: Proof, shape: TreeShape): Tree {
  const { game } = root;
  const asStored = root.numberedFrom(1).game;
  const tree: Tree = { version: 1, game: game.name, roots: [], nodes: [] };
  for (const { player, nodes } of proof.strategies) {
    const claimed: Winner = proof.outcome === "draw" ? `${player}-holds` : player;
    const ids = new Map<number, number>();
    const queue: { index: number; id: number; position: Position; ply: number }[] = [];
    const idOf = (index: number, position: Position, ply: number): number => {
      const known = ids.get(index);
      if (known !== undefined) return known;
      const id = addNode(tree, position, position.result ?? claimed, shape);
      ids.set(index, id);
      if (ply < shape.depth) queue.push({ index, id, position, ply });
      return id;
    };

    tree.roots.push(idOf(0, root, 0));
    for (const { index, id, position, ply } of queue) {
      for (const [text, to] of nodes[index]) {
        const move = moveNamed(asStored, position.state, text) as number;
        const edge = { move: moveText(game, position.state, move), to: idOf(to, position.after(move), ply + 1) };
        tree.nodes[id].moves.push({ ...edge, best: position.toMove === player });
      }
    }
  }
  return tree;
}
