import { isBestAmong, isOutcomeKnown } from "../../engines/next-bound.js";
import { movesOf, moveText, opponentOf, type Player, stateAfter } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import type { Position } from "../../rules/notation/position.js";
import { type Bounds, bestOf, boundsOfMove } from "../../rules/values/value.js";
import { breathe, type StopToken } from "../../waiting.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { markPruned } from "./pruning.js";
import { addNode, type Tree, type TreeShape, type Winner } from "./tree.js";

const NODES_PER_BREATH = 1024;

/** Fills a tree with nodes that are not yet coloured, each before its children, and returns their positions. */
async function grow(tree: Tree, root: Position, shape: TreeShape, token: StopToken): Promise<Position[]> {
  const { game } = root;
  const positions = [root];
  const depths = [addNode(tree, root, "unknown", shape)];
  for (const [id, position] of positions.entries()) {
    if (id % NODES_PER_BREATH === NODES_PER_BREATH - 1) await breathe();
    if (depths[id] === shape.depth || position.result || token.isStopped) continue;
    const seen = new Set<string>();
    for (const move of movesOf(game, position.state)) {
      const key = symmetricKeyOf(game, stateAfter(game, position.state, move));
      if (shape.symmetry && seen.has(key)) continue;
      seen.add(key);
      const child = position.after(move);
      tree.nodes[id].moves.push({
        move: moveText(game, position.state, move),
        to: addNode(tree, child, "unknown", shape),
        best: false,
      });
      positions.push(child);
      depths.push(depths[id] + 1);
    }
  }
  return positions;
}

function winnerOf(toMove: Player, bounds: Bounds): Winner {
  if (!isOutcomeKnown(bounds)) return "unknown";
  if (bounds.min > 0) return toMove;
  return bounds.max < 0 ? opponentOf(toMove) : "draw";
}

/** Solves the leaves, and colours the rest by backward induction. */
export async function solveTree(session: Session, root: Position, shape: TreeShape, settings: Settings): Promise<Tree> {
  const tree: Tree = { version: 1, game: root.game.name, roots: [0], nodes: [] };
  const positions = await grow(tree, root, shape, settings.token);
  const search = await session.begin(root.state, settings.token);
  const goal = { ...settings.goal, valueOnly: true };
  const values: Bounds[] = [];
  const leaves = new Map<string, Bounds>();
  await session.run(search, settings.limits, settings, async () => {
    for (const node of tree.nodes.toReversed()) {
      const { id, toMove, moves } = node;
      if (moves.length === 0) {
        const key = symmetricKeyOf(root.game, positions[id].state);
        values[id] = leaves.get(key) ?? (await session.coordinator.solve(positions[id].state, goal, search)).bounds;
        leaves.set(key, values[id]);
      } else {
        const worths = moves.map(({ to }) => boundsOfMove(values[to], tree.nodes[to].toMove !== toMove));
        values[id] = bestOf(worths);
        for (const [rank, move] of moves.entries()) move.best = isBestAmong(worths[rank], values[id], settings.weak);
      }
      node.winner = winnerOf(toMove, values[id]);
      const { plies, margin } = session.valuation(positions[id].state, values[id], settings.weak);
      Object.assign(node, { plies }, root.game.isForMargin && { margin });
    }
  });
  // A textbook search takes all wins as equal, unless they have margins.
  const signs = ({ min, max }: Bounds): Bounds => ({ min: Math.sign(min), max: Math.sign(max) });
  if (shape.alphaBeta) markPruned(tree, root.game.isForMargin ? values : values.map(signs));
  return tree;
}
