import type { Limits } from "../../engines/budget.js";
import type { State } from "../../rules/games/game.js";
import { StopToken } from "../../waiting.js";
import type { Pool, Report, Task, TaskKind } from "../pool/tasks.js";
import type { TaskRecord } from "./task-record.js";

interface RunningTask {
  readonly pool: Pool<never>;
  readonly thread: number;
  readonly kind: TaskKind;
  readonly nodes: number;
}

/** The longest delay that a timer takes; a longer one would fire at once. */
const MAX_TIMER = 2 ** 31 - 1;

/**
 * The work of one call, over all threads: its clock, its nodes, its limits and its running tasks.
 * It goes in stages, each of which ends at limits that count from the start of the whole.
 */
export class Search {
  readonly nodesByThread: number[] = [];
  /** The nodes of the tasks that have ended. */
  nodes = 0;
  subtreesSettled = 0;
  /** Where its tasks have run. */
  readonly pools = new Set<Pool<never>>();
  /** Why the search cannot end with an answer, if that is not for a limit or a stop. */
  reason?: string;
  onTask?: (task: TaskRecord) => void;
  private start: number;
  private limits: Limits = {};
  private stage = new StopToken();
  private timer?: ReturnType<typeof setTimeout>;
  private readonly running = new Set<RunningTask>();

  constructor(
    readonly subject: State,
    private readonly token: StopToken,
    secondsSpent = 0,
  ) {
    this.start = performance.now() - secondsSpent * 1000;
  }

  get seconds(): number {
    return (performance.now() - this.start) / 1000;
  }

  /** Whether the present stage is over. */
  get isStopped(): boolean {
    return this.stage.isStopped;
  }

  get isLimited(): boolean {
    return (this.limits.nodes ?? this.limits.milliseconds) !== undefined;
  }

  get threadsHeld(): number {
    return this.running.size;
  }

  /** Whether all its threads are ordering moves, which counts few nodes. */
  get isOrdering(): boolean {
    return this.running.size > 0 && [...this.running].every(({ kind }) => kind === "order");
  }

  /** The nodes so far, those of unfinished tasks included. */
  get liveNodes(): number {
    return [...this.running].reduce((total, { pool, thread }) => total + pool.nodesSoFar(thread), this.nodes);
  }

  /** Stops the clock during a wait. */
  async excluding(wait: Promise<unknown>): Promise<void> {
    const since = performance.now();
    await this.token.race(wait);
    this.start += performance.now() - since;
  }

  count(thread: number, nodes: number): void {
    this.nodesByThread[thread] = (this.nodesByThread[thread] ?? 0) + nodes;
    this.nodes += nodes;
  }

  /** Runs one stage. */
  async within<Out>(limits: Limits, work: () => Promise<Out>): Promise<Out> {
    this.limits = limits;
    this.stage = new StopToken();
    const stopListening = this.token.onStop(this.stop);
    this.setTimer();
    if (this.token.isStopped || this.isOutOfNodes) this.stop();
    try {
      return await work();
    } finally {
      stopListening();
      this.stop();
    }
  }

  /** Ends the present stage. */
  readonly stop = (): void => {
    clearTimeout(this.timer);
    for (const { pool, thread } of this.running) pool.stop(thread);
    this.stage.stop();
  };

  /** Calls `listener` when the stage ends, unless the function returned is called first. */
  onStop(listener: () => void): () => void {
    return this.stage.onStop(listener);
  }

  /** Waits for `work`, but no longer than until the stage ends. */
  race(work: Promise<unknown>): Promise<void> {
    return this.stage.race(work);
  }

  /** What is left of a share of the limits, counted from the start. */
  leftOf(share: number): Required<Limits> {
    const { nodes = Infinity, milliseconds = Infinity } = this.limits;
    return { nodes: share * nodes - this.nodes, milliseconds: share * milliseconds - 1000 * this.seconds };
  }

  /** How many of `wanted` nodes one of `threads` tasks may have without passing the limit. */
  allowance(wanted: number, threads = 1): number {
    if (this.isStopped) return 0;
    if (this.limits.nodes === undefined) return wanted;
    let left = this.limits.nodes - this.nodes;
    for (const task of this.running) left -= task.nodes;
    return Math.max(0, Math.min(wanted, left, Math.ceil(this.limits.nodes / threads)));
  }

  /** Runs a task on a thread that the dispatcher has offered. */
  async runOn<Kind extends TaskKind>(pool: Pool<Kind>, thread: number, task: Task<Kind>): Promise<Report<Kind>> {
    const running = { pool, thread, kind: task.kind, nodes: task.limits.nodes ?? Infinity };
    this.running.add(running);
    this.pools.add(pool);
    const start = this.seconds;
    const report = await pool.run(thread, task).finally(() => this.running.delete(running));
    this.count(thread, report.work.nodes);
    this.onTask?.({ thread, kind: task.kind, start, seconds: this.seconds - start, nodes: report.work.nodes });
    if (this.isOutOfNodes) this.stop();
    return report;
  }

  private get isOutOfNodes(): boolean {
    return this.nodes >= (this.limits.nodes ?? Infinity);
  }

  private setTimer(): void {
    if (this.limits.milliseconds === undefined) return;
    const left = Math.max(0, this.limits.milliseconds - this.seconds * 1000);
    this.timer = left > MAX_TIMER ? setTimeout(() => this.setTimer(), MAX_TIMER) : setTimeout(this.stop, left);
  }
}
