import { UNKNOWN } from "../../rules/values/value.js";
import type { Client, Dispatcher } from "../pool/dispatcher.js";
import { mostNeeded } from "./priority.js";
import type { Search } from "./search.js";
import type { SplitTree, Subtree } from "./split-tree.js";

export interface Tactics {
  /** The nodes after which a subtree is split again. */
  taskNodes(): number;
  /** Whether a thread may be given a subtree that another is in. */
  readonly mayJoin: boolean;
  /** The nodes after which the test is given up. */
  readonly maxNodes: number;
}

/** Hands out the subtrees of one SplitTree until its root is decided, its nodes are spent or the search is stopped. */
export class ParallelTest implements Client {
  /** The nodes of the tasks that have ended. */
  nodes = 0;
  onTaskEnd?: () => void;
  private running = 0;
  private failure?: { error: unknown };
  private finishIfIdle = (): void => {};

  constructor(
    readonly tree: SplitTree,
    private readonly dispatcher: Dispatcher<"test">,
    private readonly search: Search,
    private readonly tactics: Tactics,
  ) {}

  run(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.finishIfIdle = () => {
        if (this.running > 0 || !(this.tree.root.isDecided || this.nodesLeft === 0 || this.search.isStopped)) return;
        stopListening();
        this.dispatcher.leave(this);
        if (this.failure) reject(this.failure.error);
        else resolve();
      };
      const stopListening = this.search.onStop(this.finishIfIdle);
      this.dispatcher.join(this);
      this.finishIfIdle();
    });
  }

  threadsHeld(): number {
    return this.search.threadsHeld;
  }

  offer(thread: number): Promise<void> | undefined {
    const taskNodes = this.tactics.taskNodes();
    const nodes = this.search.allowance(Math.min(taskNodes, this.nodesLeft), this.dispatcher.pool.threads);
    try {
      let subtree = nodes > 0 ? mostNeeded(this.tree.root, this.tactics.mayJoin) : undefined;
      while (subtree && this.tree.refresh(subtree)) subtree = mostNeeded(this.tree.root, this.tactics.mayJoin);
      if (subtree) return this.handOut(subtree, thread, nodes, taskNodes);
    } catch (error) {
      this.fail(error);
    }
    this.finishIfIdle();
    return undefined;
  }

  private get nodesLeft(): number {
    return Math.max(0, this.tactics.maxNodes - this.nodes);
  }

  private async handOut(subtree: Subtree, thread: number, nodes: number, taskNodes: number): Promise<void> {
    const { pool } = this.dispatcher;
    const { state, bound } = subtree;
    this.running++;
    const stop = (): void => pool.stop(thread);
    subtree.tasks.add(stop);
    try {
      const task = { kind: "test", input: { state, bound }, limits: { nodes } } as const;
      const { output = UNKNOWN, work } = await this.search
        .runOn(pool, thread, task)
        .finally(() => subtree.tasks.delete(stop));
      this.nodes += work.nodes;
      subtree.nodes += work.nodes;
      this.tree.learn(subtree, output);
      if (subtree.isDecided) this.search.subtreesSettled++;
      else if (work.nodes >= taskNodes) this.splitLarge(subtree);
      this.onTaskEnd?.();
    } catch (error) {
      this.fail(error);
    }
    this.running--;
    this.finishIfIdle();
  }

  /** When a large subtree has only one open branch, that is where the size lies. */
  private splitLarge(subtree: Subtree): void {
    if (!this.tree.needs(subtree) || subtree.branches) return;
    subtree.stopTasks();
    this.tree.split(subtree);
    const [only, ...others] = openBranches(subtree);
    if (only && others.length === 0 && only.tasks.size === 0) this.splitLarge(only);
  }

  private fail(error: unknown): void {
    this.failure ??= { error };
    this.search.stop();
  }
}

function openBranches({ branches = [] }: Subtree): Subtree[] {
  return branches.map(({ to }) => to).filter((to) => !to.isDecided);
}
