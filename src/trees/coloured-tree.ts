// A game tree whose nodes are coloured by who wins.

import { Tally } from "../coordinator/search.js";
import { ArbreError } from "../errors.js";
import {
  type Game,
  movesOf,
  moveText,
  opponentOf,
  type Player,
  passesTurn,
  type State,
  stateAfter,
} from "../games/game.js";
import { symmetricKeyOf } from "../games/identity.js";
import { type Position, positionAfterMove } from "../notation/position.js";
import type { Plan } from "../solver/options.js";
import type { Session } from "../solver/session.js";
import { isBestAmong, isOutcomeKnown } from "../values/next-bound.js";
import { type Bounds, bestOf, boundsOfMove } from "../values/value.js";

/** The winner with best play. In a drawn proof a node is only known to be `first-holds` or `second-holds`. */
export type Colour = Player | "draw" | "unknown" | `${Player}-holds`;

export interface TreeNode {
  readonly position: Position;
  colour: Colour;
  /** `to` is an index into the tree's nodes. */
  readonly edges: { readonly move: string; readonly to: number; best: boolean }[];
}

export interface Tree {
  readonly nodes: TreeNode[];
  readonly roots: number[];
}

export interface TreeShape {
  readonly depth: number;
  readonly symmetry: boolean;
  readonly maxPositions: number;
}

export function refuseLargeTree(maxPositions: number): never {
  throw new ArbreError(
    "TOO_LARGE",
    `the tree has more than ${maxPositions} nodes: lower --depth, or raise --max-positions`,
  );
}

/** The tree's nodes, not yet coloured. Every node comes before its children. */
export function growTree(game: Game, root: Position, { depth, symmetry, maxPositions }: TreeShape): Tree {
  const nodes: TreeNode[] = [{ position: root, colour: "unknown", edges: [] }];
  const depths = [0];
  for (const [index, { position, edges }] of nodes.entries()) {
    if (depths[index] === depth || game.result(position.state) !== undefined) continue;
    const seen = new Set<string>();
    for (const move of movesOf(game, position.state)) {
      const key = symmetricKeyOf(game, stateAfter(game, position.state, move));
      if (symmetry && seen.has(key)) continue;
      seen.add(key);
      if (nodes.length === maxPositions) refuseLargeTree(maxPositions);
      edges.push({ move: moveText(game, position.state, move), to: nodes.length, best: false });
      nodes.push({ position: positionAfterMove(game, position, move), colour: "unknown", edges: [] });
      depths.push(depths[index] + 1);
    }
  }
  return { nodes, roots: [0] };
}

function colourOf(game: Game, state: State, bounds: Bounds): Colour {
  if (!isOutcomeKnown(bounds)) return "unknown";
  if (bounds.min > 0) return game.toMove(state);
  return bounds.max < 0 ? opponentOf(game.toMove(state)) : "draw";
}

/** Solves the leaves, and colours the rest by backward induction. */
export async function colourTree(session: Session, { nodes }: Tree, plan: Plan): Promise<void> {
  const { game, coordinator } = session;
  const values: Bounds[] = [];
  const leaves = new Map<string, Bounds>();
  await session.within(plan, new Tally(), nodes[0].position.state, async (request) => {
    for (const [index, node] of [...nodes.entries()].reverse()) {
      const { state } = node.position;
      if (node.edges.length === 0) {
        const key = symmetricKeyOf(game, state);
        values[index] = leaves.get(key) ?? (await coordinator.solve(state, { ...request, valueOnly: true })).bounds;
        leaves.set(key, values[index]);
      } else {
        const worths = node.edges.map(({ to }) =>
          boundsOfMove(values[to], passesTurn(game, state, nodes[to].position.state)),
        );
        values[index] = bestOf(worths);
        for (const [rank, edge] of node.edges.entries())
          edge.best = isBestAmong(worths[rank], values[index], plan.weak);
      }
      node.colour = colourOf(game, state, values[index]);
    }
  });
}
