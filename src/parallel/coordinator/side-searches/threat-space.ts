// Threat-space search (Allis 1994): a look for a win in which the attacker tries only its most forcing moves.
// It is never split. A split node keeps to a move until that is refuted, and this search gains by leaving it.

import { decides, UNKNOWN } from "../../../rules/values/value.js";
import { ATTEMPT_TASKS, SHARES } from "../tuning.js";
import { runAlone } from "../unsplit-task.js";
import type { SideSearch, Solve } from "./side-search.js";

/** A win for the side to move passes a bound of 1, and one for the other side fails a bound of 0. */
const BOUNDS = [1, 0];

export class ThreatSpace implements SideSearch {
  private hasRun = false;

  constructor(private readonly solve: Solve) {}

  /** It has all its share before the main search begins. */
  owed(): number {
    const { context, state } = this.solve.graph;
    return this.hasRun ? 0 : SHARES.threatSpace * (context.game.expectedNodes?.(state) ?? 0);
  }

  /** Looks for a win for each side, in rounds that double. Each goes on from where the last one stopped. */
  async step(share: number): Promise<undefined> {
    const { graph, team, search } = this.solve;
    const { taskNodes } = graph.context.engine;
    this.hasRun = true;
    let left = share;
    let nodes = ATTEMPT_TASKS * taskNodes;
    while (left >= nodes && !search.isStopped) {
      const open = BOUNDS.filter((bound) => !decides(graph.bounds, bound));
      if (open.length === 0) return;
      const inputs = open.map((bound) => ({ state: graph.state, bound, inThreatSpace: true }));
      const found = await Promise.all(inputs.map((input) => runAlone(team.local, search, "search", input, { nodes })));
      for (const one of found) graph.narrow(one?.bounds ?? UNKNOWN);
      left -= open.length * nodes;
      nodes = Math.min(2 * nodes, team.local.pool.taskSizes.max * taskNodes);
    }
  }
}
