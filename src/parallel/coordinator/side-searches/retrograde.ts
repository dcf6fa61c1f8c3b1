// Retrograde analysis lists every position that can be reached, and works back from the finished games. Where play can
// cycle, the main search finds only wins, and this is the only proof of a draw.

import type { Finding } from "../../../engines/quick-solve.js";
import type { State } from "../../../rules/games/game.js";
import type { Dispatcher } from "../../pool/dispatcher.js";
import type { Context } from "../context.js";
import type { Search } from "../search.js";
import { runAlone } from "../unsplit-task.js";
import { SharedRetrograde } from "./shared-retrograde.js";
import type { SideSearch, Solve } from "./side-search.js";

/** The graph never hears of this answer, so a checkpoint must. */
function kept({ graph }: Solve, finding: Finding | null | undefined): Finding | undefined {
  if (finding) graph.context.books?.keep(graph.state, finding, false);
  return finding ?? undefined;
}

/** One thread tries the whole analysis, with as many nodes as the main search has had, each time that those have doubled. */
export class LoneRetrograde implements SideSearch {
  private lastTry = 0;

  constructor(private readonly solve: Solve) {}

  owed(mainNodes: number): number {
    const nodes = Math.max(mainNodes, this.solve.search.nodes);
    return nodes >= 2 * this.lastTry ? nodes : 0;
  }

  async step(nodes: number): Promise<Finding | undefined> {
    const { graph, team, search } = this.solve;
    const finding = await runAlone(team.local, search, "retrograde", { state: graph.state }, { nodes });
    this.lastTry = nodes;
    return kept(this.solve, finding);
  }
}

/** The solves of one solver share an analysis, since they mostly reach the same positions. */
export class RetrogradeCache {
  private latest?: SharedRetrograde;

  constructor(
    private readonly context: Context,
    private readonly dispatcher: Dispatcher,
  ) {}

  findingFor(state: State): Finding | undefined {
    return this.latest?.findingFor(state);
  }

  join(state: State, search: Search): SharedRetrograde {
    if (!this.latest?.users || this.latest.isOver) this.latest = this.begin(1);
    return this.latest.addRoot(state, search);
  }

  /** A new analysis, with this share of the memory. */
  begin(share: number): SharedRetrograde {
    return new SharedRetrograde(this.context.game, this.dispatcher, share * (this.context.graphBytes ?? 0));
  }

  /** An unfinished analysis that nobody waits for gives its memory back. */
  leave(analysis: SharedRetrograde): void {
    analysis.users--;
    if (analysis.users === 0 && !analysis.isOver && this.latest === analysis) this.clear();
  }

  clear(): void {
    this.latest = undefined;
  }
}

/** All threads work on one analysis, which goes on from turn to turn. */
export class Retrograde implements SideSearch {
  private analysis?: SharedRetrograde;
  /** The main search's nodes that it has had its turn for. */
  private paidFor = -1;
  /** Once the analysis has proved too large: the nodes of the whole search at which the solve gives up. */
  private giveUpAt?: number;

  constructor(
    private readonly solve: Solve,
    private readonly cache: RetrogradeCache,
  ) {}

  owed(mainNodes: number): number {
    return mainNodes - this.paidFor;
  }

  async step(nodes: number): Promise<Finding | undefined> {
    const { graph, team, search } = this.solve;
    const { state } = graph;
    this.paidFor += nodes;
    const known = this.cache.findingFor(state);
    if (known) return kept(this.solve, known);

    this.analysis ??= this.cache.join(state, search);
    const { analysis } = this;
    await analysis.advance(nodes, search);
    const finding = analysis.findingFor(state);
    if (finding || !analysis.isOver) return kept(this.solve, finding);
    if (analysis.obstacle && analysis.searches.size === 1) return this.giveUpInTime(analysis.obstacle);

    // Another call's position may have made it too large, or this one came too late for it. So it begins again.
    this.cache.leave(analysis);
    this.analysis = analysis.obstacle
      ? this.cache.begin(1 / team.local.pool.threads).addRoot(state, search)
      : undefined;
    return nodes === Infinity && !search.isStopped ? this.step(nodes) : undefined;
  }

  end(): void {
    if (this.analysis) this.cache.leave(this.analysis);
  }

  /** The main search has no end of its own. Unless there is a limit, it gets as much again as all the work so far. */
  private giveUpInTime(obstacle: string): Finding | undefined {
    const { graph, search } = this.solve;
    search.reason = `no quick win was found, and a draw cannot be proven: ${obstacle}`;
    this.giveUpAt ??= search.isLimited ? Infinity : 2 * search.nodes;
    return search.nodes >= this.giveUpAt ? { bounds: graph.bounds } : undefined;
  }
}
