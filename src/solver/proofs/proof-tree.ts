import { moveText } from "../../rules/games/game.js";
import type { Position } from "../../rules/notation/position.js";
import { addNode, type Tree, type TreeShape, type Winner } from "../trees/tree.js";
import type { Place, Strategies } from "./strategy.js";

/** The strategies of a proof of `root` as a tree to draw. The prover's moves are marked as best. */
export function treeOfProof(root: Position, strategies: Strategies, shape: TreeShape): Tree {
  const { game } = root;
  const tree: Tree = { version: 1, game: game.name, roots: [], nodes: [] };
  for (const [prover, first] of strategies) {
    const claimed: Winner = strategies.size > 1 ? `${prover}-holds` : prover;
    const ids = new Map<Place["key"], number>();
    const queue: { place: Place; id: number; position: Position; ply: number }[] = [];
    const idOf = (place: Place, position: Position, ply: number): number => {
      const known = ids.get(place.key);
      if (known !== undefined) return known;
      const id = addNode(tree, position, position.result ?? claimed, shape);
      const node = tree.nodes[id];
      node.turn = position.toMove === prover ? "OR" : "AND";
      node.plies ??= place.plies;
      if (place.isPaired) node.witness = true;
      ids.set(place.key, id);
      if (ply < shape.depth && !position.result && !place.isPaired) queue.push({ place, id, position, ply });
      return id;
    };

    tree.roots.push(idOf(first, root, 0));
    for (const { place, id, position, ply } of queue) {
      for (const move of place.move === undefined ? game.moves(position.state) : [place.move]) {
        const to = idOf(place.after(move), position.after(move), ply + 1);
        tree.nodes[id].moves.push({ move: moveText(game, position.state, move), to, best: move === place.move });
      }
    }
  }
  return tree;
}
