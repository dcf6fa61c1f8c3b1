import { ArbreError, messageOf } from "../../errors.js";
import { Controls } from "./controls.js";
import type { Lockstep } from "./lockstep.js";
import { watchForStall } from "./stall-watch.js";
import type { Failure, Pool, Report, StartWorkers, Task, TaskKind, WorkerSetup, Workers } from "./tasks.js";

/** A task that kills this many workers in a row is the cause, not the victim. */
const MAX_TRIES = 5;
/** Without shared memory no flag reaches a worker. One that is not done this long after a stop is ended. */
const UNSHARED_GRACE_MILLISECONDS = 100;
const GIVEN_UP: Report = { work: { nodes: 0, seconds: 0, probes: 0, hits: 0 } };

/** So many threads start together. Their number doubles each time that they have been kept busy for about as long as a start takes. */
const FIRST_THREADS = 4;
const GROWTH_MILLISECONDS = 60;
const READY = { kind: "ready", input: null, limits: {} } as const;

/** A host's worker threads as a pool. They start as the work proves to need them, so that many cores never slow a short solve. */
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
  threadsUp: number;
  /** The threads that start together, by the number of the first; and each thread's first task. */
  private readonly groups = new Map<number, Promise<Workers>>();
  private readiness: Promise<unknown>[] = [];
  private isGrowing = false;
  private isClosed = false;
  private readonly running = new Set<Promise<unknown>>();

  constructor(
    private readonly startWorkers: StartWorkers,
    private readonly setup: Omit<WorkerSetup, "controls">,
    readonly threads: number,
    readonly lockstep?: Lockstep,
  ) {
    this.threadsUp = Math.min(threads, FIRST_THREADS);
    this.sharesMemory = "memory" in setup.engine;
    this.nodesDone = new Array(threads).fill(0);
    this.controls = Controls.forThreads(threads, this.sharesMemory);
    // Ending a worker loses its table, so there a task should be over within the grace.
    this.taskSizes = { min: 0.5, max: this.sharesMemory ? 16 : 1 };
  }

  get hasStarted(): boolean {
    return this.groups.size > 0;
  }

  /** Each thread's running total, that of its present task included. */
  get nodesByThread(): number[] {
    return this.nodesDone.map((nodes, thread) => nodes + this.nodesSoFar(thread));
  }

  /** Resolves once so many threads are up, so that their start need not be counted as search. */
  async whenReady(count = this.threadsUp): Promise<void> {
    for (let thread = 0; thread < count; thread++) this.readiness[thread] ??= this.run(thread, READY);
    await Promise.all(this.readiness.slice(0, count));
    this.threadsUp = Math.max(this.threadsUp, count);
  }

  grow(): Promise<void> | undefined {
    if (this.isGrowing || this.threadsUp === this.threads) return undefined;
    this.isGrowing = true;
    const isBusy = (): boolean => 2 * this.running.size > this.threadsUp;
    return new Promise((resolve) => setTimeout(resolve, GROWTH_MILLISECONDS))
      .then(() => (isBusy() ? this.whenReady(Math.min(2 * this.threadsUp, this.threads)) : undefined))
      .then(
        () => {
          this.isGrowing = false;
        },
        // If no more can start, those that are up go on alone.
        () => {},
      );
  }

  async run<Kind extends TaskKind>(thread: number, task: Task<Kind>): Promise<Report<Kind>> {
    const { lockstep } = this;
    this.controls.reset(thread);
    lockstep?.begin(thread);
    // A thread that has had work is up, and may be busy.
    if (task.kind !== "ready") this.readiness[thread] ??= Promise.resolve();
    const canStall = this.setup.spec.kind === "module";
    const replying = canStall || !this.sharesMemory ? this.runWatched(thread, task) : this.outlastDeaths(thread, task);
    this.running.add(replying);
    let reply: Report | Failure | undefined;
    try {
      reply = await replying;
    } finally {
      this.running.delete(replying);
      lockstep?.end(thread, reply && "work" in reply ? reply.work.nodes : 0);
    }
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
    const groups = [...this.groups.values()];
    this.groups.clear();
    this.readiness = [];
    await Promise.allSettled(groups.map(async (group) => (await group).close()));
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.restart();
  }

  private groupOf(thread: number): Promise<Workers> {
    const first = thread < FIRST_THREADS ? 0 : 2 ** Math.floor(Math.log2(thread));
    const count = Math.min(Math.max(first, FIRST_THREADS), this.threads - first);
    const group =
      this.groups.get(first) ??
      this.startWorkers({ ...this.setup, controls: this.controls.buffer, lockstep: this.lockstep?.buffer }, count);
    this.groups.set(first, group);
    return group;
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
    for (let tries = 1; !this.isClosed; tries++) {
      const workers = await this.groupOf(thread);
      try {
        return await workers.run(thread, task, signal);
      } catch (cause) {
        signal?.throwIfAborted();
        if (tries < MAX_TRIES) continue;
        throw new ArbreError("WORKER_FAILED", `worker threads keep dying: ${messageOf(cause)}`, { cause });
      }
    }
    throw new ArbreError("CLOSED", "the solver is closed");
  }
}
