import type { Finding } from "../../../engines/quick-solve.js";
import { findingFrom } from "../../../engines/retrograde/analysis.js";
import { PositionGraph, type Stretch } from "../../../engines/retrograde/position-graph.js";
import type { Game, State } from "../../../rules/games/game.js";
import type { Dispatcher } from "../../pool/dispatcher.js";
import type { Search } from "../search.js";
import { FEWEST_POSITIONS_A_TASK, MOST_POSITIONS_A_TASK, SHARES, TASKS_A_ROUND } from "../tuning.js";
import { runAlone } from "../unsplit-task.js";

/** The retrograde analysis of all that can be reached from some positions, a round at a time, on all threads. */
export class SharedRetrograde {
  /** Why it cannot be finished. */
  obstacle?: string;
  /** How many solves are waiting for it. */
  users = 0;
  /** The searches whose positions it has. */
  readonly searches = new Set<Search>();
  private expanded = 0;
  /** The nodes of main searches that it has yet to match. */
  private credit = 0;
  private graph: PositionGraph;
  private readonly newRoots: State[] = [];
  private stretches: Stretch[] = [];
  private links = 0;
  /** Every position below this has been handed out. These ranges came back undone. */
  private handedOut = 0;
  private readonly undone: [from: number, to: number][] = [];
  private values?: Int16Array;
  private round?: Promise<void>;

  constructor(
    private readonly game: Game,
    private readonly dispatcher: Dispatcher,
    private readonly maxBytes: number,
  ) {
    this.graph = new PositionGraph(game);
  }

  get isOver(): boolean {
    return this.values !== undefined || this.obstacle !== undefined;
  }

  addRoot(state: State, search: Search): this {
    this.users++;
    this.searches.add(search);
    this.newRoots.push(state);
    return this;
  }

  findingFor(state: State): Finding | undefined {
    const { game, graph, values } = this;
    if (!values || graph.indexOf(state) < 0) return undefined;
    return findingFrom(game, state, (position) => values[graph.indexOf(position)]);
  }

  /** Has its turn for so many nodes of a main search. Rounds run on that search's account, unless another has begun one. */
  async advance(mainNodes: number, search: Search): Promise<void> {
    this.credit += mainNodes;
    while (this.credit > 0 && !this.isOver && !search.isStopped) {
      this.round ??= this.runRound(search).finally(() => {
        this.round = undefined;
      });
      await search.race(this.round);
    }
  }

  private async runRound(search: Search): Promise<void> {
    const { graph, dispatcher, stretches, newRoots } = this;
    while (newRoots.length > 0 && graph.add(newRoots[0]) >= 0) newRoots.shift();
    if (graph.bytesFor(this.links) > this.maxBytes) {
      const megabytes = Math.round(this.maxBytes / 2 ** 20);
      this.giveUp(`over ${graph.size} positions can be reached, which is more than ${megabytes} MB can hold`);
    } else if (graph.size === graph.capacity) {
      graph.memory = (await runAlone(dispatcher, search, "enlargeGraph", graph.memory)) ?? graph.memory;
    } else if (this.expanded < graph.size) await this.expand(search);
    else {
      const values = await runAlone(dispatcher, search, "induce", { stretches, size: graph.size });
      this.values = values ?? undefined;
      if (values) this.stretches = [];
      if (values === null) this.giveUp("some wins are too long for the scale of values");
    }
  }

  private giveUp(obstacle: string): void {
    this.obstacle = obstacle;
    this.graph = new PositionGraph(this.game);
    this.stretches = [];
  }

  private async expand(search: Search): Promise<void> {
    const { graph, dispatcher, undone } = this;
    const { size } = graph;
    const { expanded } = this;
    const tasks = TASKS_A_ROUND * dispatcher.pool.threads;
    const length = Math.min(
      Math.max(Math.ceil((size - this.handedOut) / tasks), FEWEST_POSITIONS_A_TASK),
      MOST_POSITIONS_A_TASK,
    );
    const ranges = undone.splice(0, tasks);
    while (ranges.length < tasks && this.handedOut < size) {
      const from = this.handedOut;
      // With too few positions for two tasks, one thread goes on to those that it finds.
      const isAlone = ranges.length === 0 && size - from <= length;
      this.handedOut = isAlone ? from + FEWEST_POSITIONS_A_TASK : Math.min(from + length, size);
      ranges.push([from, this.handedOut]);
    }
    const rounds = ranges.map(async ([from, to]) => {
      let reached = from;
      try {
        const range = { memory: graph.memory, from, to };
        const stretch = await runAlone(dispatcher, search, "expandGraph", range, { nodes: to - from });
        if (!stretch) return;
        reached = stretch.to;
        this.stretches.push(stretch);
        this.links += stretch.links.length;
        this.expanded += reached - from;
      } finally {
        if (to === this.handedOut) this.handedOut = reached;
        else if (reached < to) undone.push([reached, to]);
      }
    });
    // No task may outlast its round, even if another has failed.
    await Promise.allSettled(rounds).then(() => Promise.all(rounds));
    // The faster the graph still grows, the further off is its end. Once it has begun to close, rounds cost no credit.
    const surplus = graph.size - size - (this.expanded - expanded);
    this.credit -= Math.max(0, surplus) / SHARES.retrograde;
  }
}
