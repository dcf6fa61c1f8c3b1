// How the solve of one position stands, for those who watch it.

import type { Graph, GraphListener } from "../../parallel/coordinator/graph.js";
import type { Search } from "../../parallel/coordinator/search.js";
import type { SplitNode } from "../../parallel/coordinator/split-node.js";
import { type Game, type State, stateAfter } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";

/** A node may hold an image of the position that the line has come to, so each move is found by where it leads. */
function lineUnder(game: Game, state: State, node?: SplitNode): number[] {
  const [first] = node?.openBranches ?? [];
  if (!first) return [];
  const key = symmetricKeyOf(game, first.to.state);
  const leadsThere = (move: number): boolean => symmetricKeyOf(game, stateAfter(game, state, move)) === key;
  const moves = game.moves(state).filter(leadsThere);
  const move = moves.includes(first.move) ? first.move : moves.at(0);
  return move === undefined ? [] : [move, ...lineUnder(game, stateAfter(game, state, move), first.to)];
}

export class Outlook implements GraphListener {
  nodes = 0;
  readonly nodesByMove = new Map<number, number>();

  constructor(readonly graph: Graph) {}

  /** The moves that are being searched. */
  get line(): number[] {
    const { context, state, latestRoot } = this.graph;
    return lineUnder(context.game, state, latestRoot);
  }

  onWork(line: readonly SplitNode[], nodes: number): void {
    this.nodes += nodes;
    const root = line[line.length - 1];
    const branch = this.graph.isRoot(root) ? root.branches?.find(({ to }) => to === line.at(-2)) : undefined;
    for (const move of branch ? [branch.move, ...branch.twins] : [])
      this.nodesByMove.set(move, (this.nodesByMove.get(move) ?? 0) + nodes);
  }
}

const outlooks = new WeakMap<Search, WeakMap<State, Outlook>>();

/** Begins to watch a graph, on behalf of a call's search. */
export function watch(graph: Graph, search: Search): Outlook {
  const outlook = new Outlook(graph);
  outlooks.set(search, (outlooks.get(search) ?? new WeakMap()).set(graph.state, outlook));
  return outlook;
}

/** There is one for each position that has needed more than an attempt. */
export function outlookOf(search: Search, state: State): Outlook | undefined {
  return outlooks.get(search)?.get(state);
}
