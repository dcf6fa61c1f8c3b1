// The threads that work on one solve, and how they share it.

import type { Dispatcher } from "../pool/dispatcher.js";
import type { ClusterKind } from "../pool/tasks.js";
import type { Context } from "./context.js";
import type { Search } from "./search.js";
import type { SplitMethod } from "./splits.js";
import { LEAST_NEED_ON_CLUSTER, TASKS_PER_THREAD } from "./tuning.js";

export class Team {
  constructor(
    private readonly context: Context,
    readonly method: SplitMethod,
    /** This machine's threads. */
    readonly local: Dispatcher,
    /** Those that search the graph's nodes: the same, or a cluster's. */
    readonly searchers: Dispatcher<ClusterKind>,
  ) {}

  get isLocal(): boolean {
    return this.searchers === this.local;
  }

  /** Whether a thread may enter a node that another is in. The engine then keeps them on different moves, by busy marks. */
  get mayJoin(): boolean {
    return this.isLocal && this.method.joins === true && this.context.engine.sharesWork;
  }

  /** How likely a node must be to be needed, for a second thread to be given it. */
  get leastNeed(): number {
    return this.isLocal ? 0 : LEAST_NEED_ON_CLUSTER;
  }

  /** Whether splitting has a purpose: to give every thread work, or to give a checkpoint parts that it can record. */
  get needsSplits(): boolean {
    const isAlone = this.searchers.pool.threads === 1;
    return !(isAlone || this.mayJoin) || this.context.books?.isRecording === true;
  }

  /** The nodes that a whole node may take before it is split. They grow with the search, to keep the tasks few. */
  splitThreshold(search: Search): number {
    const { grain } = this.method;
    const { taskNodes } = this.context.engine;
    const { threads, taskSizes } = this.searchers.pool;
    // With no thread waiting for a split, tasks are as long as they can be while a stop or a new order is still heard soon.
    if (grain < Infinity && !this.needsSplits) return Math.ceil(taskNodes * taskSizes.max);
    const size = search.nodes / taskNodes / threads / TASKS_PER_THREAD;
    return Math.ceil(grain * taskNodes * Math.min(Math.max(size, taskSizes.min), taskSizes.max));
  }
}
