import { ArbreError, messageOf } from "../../errors.js";
import { Controls } from "./controls.js";
import { watchForStall } from "./stall-watch.js";
import type { Failure, Pool, Report, StartWorkers, Task, TaskKind, WorkerSetup, Workers } from "./tasks.js";

/** A task that kills this many workers in a row is the cause, not the victim. */
const MAX_ATTEMPTS = 5;
/** Without shared memory no flag reaches a worker. One that is not done this long after a stop is ended. */
const UNSHARED_GRACE_MILLISECONDS = 100;
const GIVEN_UP: Report = { work: { nodes: 0, seconds: 0, probes: 0, hits: 0 } };

/** A host's worker threads as a pool. They start when they are first needed. */
export class ThreadPool implements Pool {
  /** Running totals over every task, for benchmarks. */
  readonly totals = { tasks: 0, seconds: 0, probes: 0, hits: 0 };
  readonly taskSizes: Pool["taskSizes"];
  private readonly sharesMemory: boolean;
  private readonly controls: Controls;
  /** For each thread, the controller that ends it in mid-task. */
  private readonly enders = new Map<number, AbortController>();
  /** By thread, the nodes of the tasks that have ended. */
  private readonly nodesDone: number[];
  private workers?: Promise<Workers>;
  private readiness?: Promise<unknown>;
  private isClosed = false;
  private readonly running = new Set<Promise<unknown>>();

  constructor(
    private readonly startWorkers: StartWorkers,
    private readonly setup: Omit<WorkerSetup, "controls">,
    readonly threads: number,
  ) {
    this.sharesMemory = "memory" in setup.engine;
    this.nodesDone = new Array(threads).fill(0);
    this.controls = Controls.forThreads(threads, this.sharesMemory);
    // Ending a worker loses its table, so there a task should be over within the grace.
    this.taskSizes = { min: 0.5, max: this.sharesMemory ? 16 : 1 };
  }

  get hasStarted(): boolean {
    return this.workers !== undefined;
  }

  /** Each thread's running total, that of its present task included. */
  get nodesByThread(): number[] {
    return this.nodesDone.map((nodes, thread) => nodes + this.nodesSoFar(thread));
  }

  /** Resolves once every thread is up, so that their start need not be counted as search. */
  whenReady(): Promise<unknown> {
    const task = { kind: "ready", input: null, limits: {} } as const;
    this.readiness ??= Promise.all(Array.from({ length: this.threads }, (_, thread) => this.run(thread, task)));
    return this.readiness;
  }

  async run<Kind extends TaskKind>(thread: number, task: Task<Kind>): Promise<Report<Kind>> {
    this.controls.reset(thread);
    const canStall = this.setup.spec.kind === "module";
    const replying = canStall || !this.sharesMemory ? this.runWatched(thread, task) : this.outlastDeaths(thread, task);
    this.running.add(replying);
    const reply = await replying.finally(() => this.running.delete(replying));
    if ("failure" in reply) throw new ArbreError(reply.failure.code, reply.failure.message);
    this.controls.publishNodes(thread, 0);
    this.nodesDone[thread] += reply.work.nodes;
    this.totals.tasks++;
    for (const name of ["seconds", "probes", "hits"] as const) this.totals[name] += reply.work[name];
    return reply as Report<Kind>;
  }

  /** Calls `action` at the first moment when no thread has a task. It holds no task up. */
  async whenIdle<Out>(action: () => Out): Promise<Out> {
    while (this.running.size > 0) await Promise.allSettled(this.running);
    return action();
  }

  stop(thread: number): void {
    this.controls.stop(thread);
    const ender = this.sharesMemory ? undefined : this.enders.get(thread);
    if (ender)
      setTimeout(() => this.enders.get(thread) === ender && ender.abort(GIVEN_UP), UNSHARED_GRACE_MILLISECONDS);
  }

  nodesSoFar(thread: number): number {
    return this.controls.nodes(thread);
  }

  /** Ends the threads, and with them any table of their own. New ones start when they are needed. */
  async restart(): Promise<void> {
    const { workers } = this;
    this.workers = this.readiness = undefined;
    await workers?.then(
      (started) => started.close(),
      () => {},
    );
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.restart();
  }

  /** Runs a task whose thread may have to be ended. */
  private async runWatched(thread: number, task: Task): Promise<Report | Failure> {
    const ender = new AbortController();
    const isTimed = task.kind === "rows" && (task as Task<"rows">).input.rowLimits.milliseconds !== undefined;
    const unwatch = this.sharesMemory
      ? watchForStall(this.controls, thread, isTimed, (error) => ender.abort(error))
      : undefined;
    this.enders.set(thread, ender);
    try {
      return await this.outlastDeaths(thread, task, ender.signal);
    } catch (error) {
      if (error === GIVEN_UP) return GIVEN_UP;
      throw error;
    } finally {
      this.enders.delete(thread);
      unwatch?.();
    }
  }

  private async outlastDeaths(thread: number, task: Task, signal?: AbortSignal): Promise<Report | Failure> {
    for (let attempt = 1; !this.isClosed; attempt++) {
      this.workers ??= this.startWorkers({ ...this.setup, controls: this.controls.buffer }, this.threads);
      const workers = await this.workers;
      try {
        return await workers.run(thread, task, signal);
      } catch (cause) {
        signal?.throwIfAborted();
        if (attempt < MAX_ATTEMPTS) continue;
        throw new ArbreError("WORKER_FAILED", `worker threads keep dying: ${messageOf(cause)}`, { cause });
      }
    }
    throw new ArbreError("CLOSED", "the solver is closed");
  }
}
