import type { Dispatcher } from "../pool/dispatcher.js";
import type { Pool, Report, Task, TaskKind, Tasks } from "../pool/tasks.js";

export interface Limits {
  readonly milliseconds?: number;
  readonly nodes?: number;
  readonly signal?: AbortSignal;
}

/** The time and the nodes that one request has taken. Its clock starts when it is made. */
export class Tally {
  readonly nodesByThread: number[] = [];
  nodes = 0;
  subtreesSettled = 0;
  private start: number;

  constructor(secondsSpent = 0) {
    this.start = performance.now() - secondsSpent * 1000;
  }

  get seconds(): number {
    return (performance.now() - this.start) / 1000;
  }

  /** Stops the clock during a wait. */
  async excluding(wait: Promise<void>): Promise<void> {
    const since = performance.now();
    await wait;
    this.start += performance.now() - since;
  }

  count(thread: number, nodes: number): void {
    this.nodesByThread[thread] = (this.nodesByThread[thread] ?? 0) + nodes;
    this.nodes += nodes;
  }
}

interface RunningTask {
  readonly pool: Pool;
  readonly thread: number;
  readonly nodes: number;
}

/** The longest delay that a timer takes; a longer one would fire at once. */
const MAX_TIMER = 2 ** 31 - 1;

/** Runs tasks for one request until its limits, which count from the start of its tally, stop them. */
export class Effort {
  isStopped = false;
  private readonly running = new Set<RunningTask>();
  private readonly stopListeners = new Set<() => void>();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly limits: Limits,
    readonly tally: Tally,
  ) {
    this.setTimer();
    limits.signal?.addEventListener("abort", this.stop);
    if (limits.signal?.aborted || this.isOutOfNodes) this.stop();
  }

  /** The nodes so far, those of unfinished tasks included. */
  get nodes(): number {
    let nodes = this.tally.nodes;
    for (const { pool, thread } of this.running) nodes += pool.nodesSoFar(thread);
    return nodes;
  }

  get threadsHeld(): number {
    return this.running.size;
  }

  /** Must be called in the end, to release the timer and the signal. */
  readonly stop = (): void => {
    this.isStopped = true;
    clearTimeout(this.timer);
    this.limits.signal?.removeEventListener("abort", this.stop);
    for (const { pool, thread } of this.running) pool.stop(thread);
    for (const listener of [...this.stopListeners]) listener();
  };

  /** Calls `listener` on a stop, until the function returned is called. */
  onStop(listener: () => void): () => void {
    this.stopListeners.add(listener);
    return () => this.stopListeners.delete(listener);
  }

  /** How many of `wanted` nodes one of `threads` tasks may have without passing the limit. */
  allowance(wanted: number, threads = 1): number {
    if (this.isStopped) return 0;
    if (this.limits.nodes === undefined) return wanted;
    let left = this.limits.nodes - this.tally.nodes;
    for (const task of this.running) left -= task.nodes;
    return Math.max(0, Math.min(wanted, left, Math.ceil(this.limits.nodes / threads)));
  }

  /** Runs a task in a thread that the dispatcher has offered. */
  async runIn<Kind extends TaskKind>(
    pool: Pool,
    thread: number,
    task: Task<Kind>,
    nodes: number,
  ): Promise<Report<Kind>> {
    const running = { pool, thread, nodes };
    this.running.add(running);
    const report = await pool.run(thread, task).finally(() => this.running.delete(running));
    this.tally.count(thread, report.work.nodes);
    if (this.isOutOfNodes) this.stop();
    return report;
  }

  /** Waits for a thread and runs one task there. A stop before it starts gives undefined. */
  runOne<Kind extends TaskKind>(
    dispatcher: Dispatcher,
    wanted: number,
    taskFor: (nodes: number) => Task<Kind>,
  ): Promise<Tasks[Kind]["gives"] | undefined> {
    if (this.isStopped) return Promise.resolve(undefined);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        dispatcher.leave(client);
        stopListening();
      };
      const client = {
        threadsHeld: () => this.threadsHeld,
        offer: (thread: number) => {
          const nodes = this.allowance(wanted);
          if (nodes === 0) return undefined;
          leave();
          return this.runIn(dispatcher.pool, thread, taskFor(nodes), nodes).then(
            ({ output }) => resolve(output),
            reject,
          );
        },
      };
      const stopListening = this.onStop(() => {
        leave();
        resolve(undefined);
      });
      dispatcher.join(client);
    });
  }

  private get isOutOfNodes(): boolean {
    return this.tally.nodes >= (this.limits.nodes ?? Infinity);
  }

  private setTimer(): void {
    if (this.limits.milliseconds === undefined) return;
    const left = Math.max(0, this.limits.milliseconds - this.tally.seconds * 1000);
    this.timer = left > MAX_TIMER ? setTimeout(() => this.setTimer(), MAX_TIMER) : setTimeout(this.stop, left);
  }
}
