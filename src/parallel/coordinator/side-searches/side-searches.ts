// Which side searches a solve has, and when each gets its turn.

import { isSolved } from "../../../engines/next-bound.js";
import type { Finding } from "../../../engines/quick-solve.js";
import type { State } from "../../../rules/games/game.js";
import type { Dispatcher } from "../../pool/dispatcher.js";
import type { Context } from "../context.js";
import { LARGE_TASKS } from "../tuning.js";
import { Deepening, mostDeepening } from "./deepening.js";
import { LoneRetrograde, Retrograde, RetrogradeCache } from "./retrograde.js";
import type { SideSearch, Solve } from "./side-search.js";
import { ThreatSpace } from "./threat-space.js";

/** The side searches of one solve. */
class Turns {
  constructor(
    private readonly solve: Solve,
    private readonly sides: SideSearch[],
  ) {}

  /** Gives each what it is owed. It gives a finding if one of them has ended the solve. */
  async catchUp(mainNodes: number): Promise<Finding | undefined> {
    const { graph, search, weak } = this.solve;
    for (const side of this.sides) {
      // Once the value is known, only a move is lacking, and the main search finds that unless it has given up.
      const isNeedless = isSolved(graph.bounds, weak) && mainNodes < Infinity;
      const owed = search.isStopped || isNeedless ? 0 : side.owed(mainNodes);
      const finding = owed > 0 ? await side.step(owed) : undefined;
      if (finding) return finding;
    }
    return undefined;
  }

  /** For when the main search has no bound left to try, as with a draw amid cycles. */
  runToEnd(): Promise<Finding | undefined> {
    return this.catchUp(Infinity);
  }

  /** The nodes that the main search may take before the next turns. While any are to come, it may double its work. */
  nextTurnAfter(mainNodes: number): number {
    const { graph, weak } = this.solve;
    if (isSolved(graph.bounds, weak) || this.sides.every((side) => side.owed(Infinity) <= 0)) return Infinity;
    return Math.max(mainNodes, LARGE_TASKS * graph.context.engine.taskNodes);
  }

  end(): void {
    for (const side of this.sides) side.end?.();
  }
}

export class SideSearches {
  private readonly analyses: RetrogradeCache;

  constructor(
    private readonly context: Context,
    dispatcher: Dispatcher,
  ) {
    this.analyses = new RetrogradeCache(context, dispatcher);
  }

  /** Whether a position should not be kept waiting for them. */
  areWanted(state: State): boolean {
    return this.context.game.cycles === true || mostDeepening(this.context, state) > 0;
  }

  begin(solve: Solve): Turns {
    const { game, engine, graphBytes } = this.context;
    // Where play can cycle, the main search goes by depth already, and cannot prove a draw.
    if (game.cycles)
      return new Turns(solve, [graphBytes ? new Retrograde(solve, this.analyses) : new LoneRetrograde(solve)]);
    return new Turns(solve, [...(engine.searchThreatSpace ? [new ThreatSpace(solve)] : []), new Deepening(solve)]);
  }

  /** Forgets what earlier solves have found. */
  clear(): void {
    this.analyses.clear();
  }
}
