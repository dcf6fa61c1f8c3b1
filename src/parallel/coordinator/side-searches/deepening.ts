// Iterative deepening: is there a win in 1, in 3, in 5? It uses the graph as the main search does, with other bounds.

import { nextBound } from "../../../engines/next-bound.js";
import { nodesForOutcome } from "../../../engines/quick-solve.js";
import type { State } from "../../../rules/games/game.js";
import type { Context } from "../context.js";
import { searchBound } from "../parallel-search.js";
import { ATTEMPT_TASKS, MOST_DEEPENING_NODES, SHARES } from "../tuning.js";
import type { SideSearch, Solve } from "./side-search.js";

/** All that a position gets, beyond what an attempt would have covered. */
export function mostDeepening({ game, engine }: Context, state: State): number {
  const share = Math.min(SHARES.deepening * (game.expectedNodes?.(state) ?? 0), MOST_DEEPENING_NODES);
  return Math.max(0, share - ATTEMPT_TASKS * engine.taskNodes);
}

export class Deepening implements SideSearch {
  private nodes = 0;

  constructor(private readonly solve: Solve) {}

  owed(mainNodes: number): number {
    const { context, state } = this.solve.graph;
    const { game, engine } = context;
    let deserved = mostDeepening(context, state);
    if (this.solve.weak && engine.predictor) {
      const atFirst = SHARES.deepening * nodesForOutcome(game, engine, state);
      deserved = Math.min(deserved, Math.max(atFirst, SHARES.lateDeepening * mainNodes));
    }
    return Math.ceil(deserved - this.nodes);
  }

  async step(nodes: number): Promise<undefined> {
    const { graph, team, search, weak } = this.solve;
    const end = this.nodes + nodes;
    while (this.nodes < end && !search.isStopped) {
      const bound = nextBound(graph.context.game, graph.bounds, weak, "deepening");
      if (bound === undefined) return;
      this.nodes += await searchBound(graph, team, search, bound, end - this.nodes);
    }
  }
}
