import type { Piscina } from "piscina";
import type { SharedEngine } from "../engines/shared-engine.js";
import { ArbreError, messageOf } from "../errors.js";
import type { GameSpec } from "../games/spec.js";
import { untilAborted } from "../waiting.js";
import { Controls } from "./controls.js";
import { StallWatch } from "./stall-watch.js";
import type { Failure, Pool, Report, Task, TaskKind, WorkerSetup } from "./tasks.js";

const WORKER = new URL("../../workers/node.js", import.meta.url).href;
/** A task that kills this many workers in a row is the cause, not the victim. */
const MAX_ATTEMPTS = 5;

type Send = (task: Task, thread: number, signal?: AbortSignal) => Promise<Report | Failure>;

async function startPiscina(setup: WorkerSetup, threads: number): Promise<{ piscina: Piscina; send: Send }> {
  const { Piscina, queueOptionsSymbol } = await import("piscina");
  const piscina = new Piscina({
    filename: WORKER,
    workerData: setup,
    minThreads: threads,
    maxThreads: threads,
    recordTiming: false,
    // A thread keeps to one thread, whose cache holds the thread's own table.
    loadBalancer: (task, workers) => {
      const { thread } = Reflect.get(task, queueOptionsSymbol) as { thread: number };
      return [workers[thread], ...workers].find((worker) => worker?.currentUsage === 0) ?? null;
    },
  });
  // An idle worker that dies is replaced. If none can start, the queue would wait for ever.
  let cannotStart: Error | undefined;
  const waiting = new Set<(error: Error) => void>();
  piscina.on("error", (error: Error) => {
    if (piscina.threads.length > 0) return;
    cannotStart = error;
    for (const reject of waiting) reject(error);
  });
  const send: Send = (task, thread, signal) =>
    new Promise((resolve, reject) => {
      if (cannotStart) throw cannotStart;
      waiting.add(reject);
      piscina
        .run({ ...task, thread, [queueOptionsSymbol]: { thread } }, { signal })
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  return { piscina, send };
}

/** A Piscina pool with a thread for each thread. The threads start when they are first needed. */
export class ThreadPool implements Pool {
  /** Running totals over every task, for benchmarks. */
  readonly totals = { tasks: 0, seconds: 0, probes: 0, hits: 0 };
  readonly minTaskSize = 0.5;
  private readonly controls: Controls;
  private piscina?: ReturnType<typeof startPiscina>;
  private readiness?: Promise<unknown>;
  private closed = false;

  constructor(
    private readonly spec: GameSpec,
    private readonly engine: SharedEngine,
    readonly threads: number,
  ) {
    this.controls = Controls.forThreads(threads);
  }

  get hasStarted(): boolean {
    return this.piscina !== undefined;
  }

  /** Waits until every thread is up, so that their start is not counted as search, or until the signal. */
  async whenReady(signal?: AbortSignal): Promise<void> {
    this.readiness ??= Promise.all(
      Array.from({ length: this.threads }, (_, thread) => this.run(thread, { kind: "ready", input: null })),
    );
    await untilAborted(this.readiness, signal);
  }

  async run<Kind extends TaskKind>(thread: number, task: Task<Kind>): Promise<Report<Kind>> {
    this.controls.reset(thread);
    const isTimed = task.kind === "rows" && (task as Task<"rows">).input.milliseconds < Infinity;
    const watch = this.spec.kind === "module" ? new StallWatch(this.controls, thread, isTimed) : undefined;
    const reply = await this.outlastDeaths(task, thread, watch?.signal).finally(() => watch?.end());
    if ("failure" in reply) throw new ArbreError(reply.failure.code, reply.failure.message);
    this.totals.tasks++;
    for (const name of ["seconds", "probes", "hits"] as const) this.totals[name] += reply.work[name];
    return reply as Report<Kind>;
  }

  stop(thread: number): void {
    this.controls.stop(thread);
  }

  nodesSoFar(thread: number): number {
    return this.controls.nodes(thread);
  }

  async close(): Promise<void> {
    this.closed = true;
    await (await this.piscina)?.piscina.destroy();
  }

  /** Piscina replaces a dead worker, but does not run its task again. */
  private async outlastDeaths(task: Task, thread: number, stall?: AbortSignal): Promise<Report | Failure> {
    for (let attempt = 1; !this.closed; attempt++) {
      try {
        this.piscina ??= startPiscina(
          { spec: this.spec, engine: this.engine, controls: this.controls.buffer },
          this.threads,
        );
        return await (await this.piscina).send(task, thread, stall);
      } catch (cause) {
        stall?.throwIfAborted();
        if (attempt < MAX_ATTEMPTS) continue;
        throw new ArbreError("WORKER_FAILED", `worker threads keep dying: ${messageOf(cause)}`, { cause });
      }
    }
    throw new ArbreError("CLOSED", "the solver is closed");
  }
}
