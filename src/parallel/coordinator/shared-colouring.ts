import { findingFrom } from "../../engines/colouring/colouring.js";
import { PositionGraph, type Stretch } from "../../engines/colouring/position-graph.js";
import type { Finding } from "../../engines/quick-solve.js";
import type { Game, State } from "../../rules/games/game.js";
import type { Dispatcher } from "../pool/dispatcher.js";
import type { Search } from "./search.js";
import { runAlone } from "./whole-task.js";

/** The positions in a task. With too few for two, one thread goes on to those that it finds. */
const STRETCH = { least: 256, most: 8192 };
const TASKS_A_THREAD = 4;

/** The colouring of all that can be reached from some positions, a round at a time, on all threads. */
export class SharedColouring {
  /** How many positions have been expanded, and how many new ones each of the latest has led to. */
  expanded = 0;
  growth = Infinity;
  /** Why it cannot be finished. */
  obstacle?: string;
  /** How many solves are waiting for it. */
  users = 0;
  /** The searches whose positions it has. */
  readonly searches = new Set<Search>();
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

  addRoot(state: State, search: Search): void {
    this.users++;
    this.searches.add(search);
    this.newRoots.push(state);
  }

  findingFor(state: State): Finding | undefined {
    const { game, graph, values } = this;
    if (!values || graph.indexOf(state) < 0) return undefined;
    return findingFrom(game, state, (position) => values[graph.indexOf(position)]);
  }

  /** Runs a round on this search's account, or waits for the one that another has begun. */
  advance(search: Search): Promise<void> {
    this.round ??= this.runRound(search).finally(() => {
      this.round = undefined;
    });
    return this.round;
  }

  private async runRound(search: Search): Promise<void> {
    const { graph, dispatcher, stretches, newRoots } = this;
    while (newRoots.length > 0 && graph.add(newRoots[0]) >= 0) newRoots.shift();
    if (graph.bytesFor(this.links) > this.maxBytes) {
      const megabytes = Math.round(this.maxBytes / 2 ** 20);
      this.giveUp(`over ${graph.size} positions can be reached, which is more than ${megabytes} MB can colour`);
    } else if (graph.size === graph.capacity) {
      graph.memory = (await runAlone(dispatcher, search, "enlargeGraph", graph.memory)) ?? graph.memory;
    } else if (this.expanded < graph.size) await this.expand(search);
    else {
      const values = await runAlone(dispatcher, search, "induce", { stretches, size: graph.size });
      if (values) [this.values, this.stretches] = [values, []];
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
    const [size, expanded] = [graph.size, this.expanded];
    const tasks = TASKS_A_THREAD * dispatcher.pool.threads;
    const length = Math.min(Math.max(Math.ceil((size - this.handedOut) / tasks), STRETCH.least), STRETCH.most);
    const ranges = undone.splice(0, tasks);
    while (ranges.length < tasks && this.handedOut < size) {
      const from = this.handedOut;
      const isAlone = ranges.length === 0 && size - from <= length;
      this.handedOut = isAlone ? from + STRETCH.least : Math.min(from + length, size);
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
    if (this.expanded > expanded) this.growth = (graph.size - size) / (this.expanded - expanded);
  }
}
