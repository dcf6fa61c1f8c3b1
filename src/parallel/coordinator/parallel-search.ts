// One null-window search, on many threads. Each free thread gets a node of the graph. It either searches that whole, and
// the answer is merged, or it orders the node's moves, and the node is split.

import { Budget } from "../../engines/budget.js";
import type { OrderedMove } from "../../engines/engine.js";
import { UNKNOWN } from "../../rules/values/value.js";
import type { Client } from "../pool/dispatcher.js";
import type { Pool, Report, Task } from "../pool/tasks.js";
import type { Graph } from "./graph.js";
import type { Search } from "./search.js";
import type { SplitNode } from "./split-node.js";
import type { Team } from "./team.js";
import { HOPELESS_TASKS, ORDERING_SHARE_OF_LIMIT } from "./tuning.js";

/**
 * Asks whether the graph's position is worth at least `bound`, and narrows the graph's bounds by what is proven.
 * It ends at the answer, after about `maxNodes`, or at a stop, and gives the nodes that it took.
 */
export async function searchBound(
  graph: Graph,
  team: Team,
  search: Search,
  bound: number,
  maxNodes: number,
): Promise<number> {
  const root = graph.rootFor(bound);
  const nodes = await new ParallelSearch(graph, root, team, search, maxNodes).run();
  graph.narrow(root.bounds);
  return nodes;
}

class ParallelSearch implements Client {
  private nodes = 0;
  /** What stops each of its tasks. */
  private readonly running = new Set<() => void>();
  private failure?: { error: unknown };
  private finishIfIdle = (): void => {};

  constructor(
    private readonly graph: Graph,
    private readonly root: SplitNode,
    private readonly team: Team,
    private readonly search: Search,
    private readonly maxNodes: number,
  ) {}

  /** The dispatcher calls this for each free thread. */
  offer(thread: number): Promise<void> | undefined {
    const { graph, root, team } = this;
    try {
      while (!root.isDecided && this.allowance(this.nodesLeft) > 0) {
        const node = this.choose();
        if (!node) break;
        if (graph.refresh(node)) continue;
        if ((node.expectedNodes ?? 0) > HOPELESS_TASKS * team.splitThreshold(this.search)) node.mustSplit = true;
        if (!node.needsOrdering) return this.searchWhole(node, thread);
        if (this.deservesThreadToOrder(node)) return this.orderOnThread(node, thread);
        this.splitOrReorder(node, this.quickOrder(node));
      }
    } catch (error) {
      this.fail(error);
    }
    this.finishIfIdle();
    return undefined;
  }

  /** A method that broke its contract would hang the solve with no word of why. */
  private choose(): SplitNode | undefined {
    const { method, mayJoin, leastNeed } = this.team;
    const node = method.choose(this.root, mayJoin, this.running.size > 0 ? leastNeed : 0);
    if (!node && this.running.size === 0) throw new Error("the split chose no node, though no task is running");
    if (node?.isDecided) throw new Error("the split chose a node that is decided");
    if (node?.shouldDescend) throw new Error("the split chose a node that is split, and not one of its branches");
    return node;
  }

  /** A node that outgrows its task is to be split. Little is lost, since the table keeps the work already done. */
  private searchWhole(node: SplitNode, thread: number): Promise<void> {
    const { team, graph } = this;
    const fullTask = team.splitThreshold(this.search);
    const nodes = this.allowance(Math.min(fullTask, this.nodesLeft));
    const input = { state: node.state, bound: node.bound, varies: team.method.varies };
    return this.handOut<"search">(
      node,
      team.searchers.pool,
      thread,
      { kind: "search", input, limits: { nodes } },
      ({ output, work }) => {
        graph.learn(node, output?.bounds ?? UNKNOWN);
        if (node.isDecided) this.search.subtreesSettled++;
        else if (work.nodes >= fullTask && !node.mustSplit) {
          node.mustSplit = true;
          node.stopTasks();
        }
      },
    );
  }

  /** With a predictor or playouts, a good order is worth a search of its own; but not where the first move is chosen already. */
  private deservesThreadToOrder(node: SplitNode): boolean {
    const { context, steering } = this.graph;
    if (!context.engine.predictor && !context.engine.orderByPlayouts) return false;
    return node.branches !== undefined || !steering.choosesFirstMoveOf(node.state);
  }

  private orderOnThread(node: SplitNode, thread: number): Promise<void> {
    const left = this.search.leftOf(ORDERING_SHARE_OF_LIMIT);
    const patience = left.nodes > 0 && left.milliseconds > 0 ? left : { nodes: this.graph.context.engine.taskNodes };
    const input = { state: node.state, bound: node.bound, leastNodes: node.nodes, patience };
    const task = { kind: "order", input, limits: { nodes: this.allowance(Infinity) } } as const;
    return this.handOut<"order">(node, this.team.searchers.pool, thread, task, ({ output: order }) => {
      if (!order || !node.needsOrdering || !this.graph.needs(node)) return;
      node.stopTasks();
      this.splitOrReorder(node, order);
    });
  }

  /** An order that the main thread can find in a moment. */
  private quickOrder({ state, bound, nodes }: SplitNode): OrderedMove[] {
    const { engine } = this.graph.context;
    const predicted = engine.predictor?.order(state, bound, nodes, new Budget({ nodes: engine.taskNodes }));
    return predicted ?? engine.orderedMoves(state, bound).map((move) => ({ move }));
  }

  private splitOrReorder(node: SplitNode, order: OrderedMove[]): void {
    if (node.branches) this.graph.reorder(node, order);
    else this.graph.split(node, order);
  }

  // The rest keeps count of the tasks that are out.

  run(): Promise<number> {
    const { root, search, team } = this;
    return new Promise((resolve, reject) => {
      this.finishIfIdle = () => {
        if (this.running.size > 0 || !(root.isDecided || this.nodesLeft === 0 || search.isStopped)) return;
        stopListening();
        team.searchers.leave(this);
        if (this.failure) reject(this.failure.error);
        else resolve(this.nodes);
      };
      const stopListening = search.onStop(this.finishIfIdle);
      team.searchers.join(this);
      this.finishIfIdle();
    });
  }

  threadsHeld(): number {
    return this.search.threadsHeld;
  }

  private get nodesLeft(): number {
    return Math.max(0, this.maxNodes - this.nodes);
  }

  private allowance(nodes: number): number {
    return this.search.allowance(nodes, this.team.searchers.pool.threads);
  }

  private async handOut<Kind extends "search" | "order">(
    node: SplitNode,
    pool: Pool<Kind>,
    thread: number,
    task: Task<Kind>,
    takeIn: (report: Report<Kind>) => void,
  ): Promise<void> {
    const stop = (): void => pool.stop(thread);
    this.running.add(stop);
    node.tasks.add(stop);
    try {
      const report = await this.search.runOn(pool, thread, task).finally(() => node.tasks.delete(stop));
      this.nodes += report.work.nodes;
      this.graph.charge(node, report.work.nodes);
      takeIn(report);
    } catch (error) {
      this.fail(error);
    }
    this.running.delete(stop);
    // Once the turn is over, threads would stand idle until its last task ended. The table keeps what that has done.
    if (this.nodesLeft === 0) for (const stopOther of this.running) stopOther();
    this.finishIfIdle();
  }

  private fail(error: unknown): void {
    this.failure ??= { error };
    this.search.stop();
  }
}
