import type { Piscina } from "piscina";
import type { SharedEngine } from "../engines/shared-engine.js";
import { ArbreError, messageOf } from "../errors.js";
import type { GameSpec } from "../games/spec.js";
import { untilAborted } from "../waiting.js";
import { Controls } from "./controls.js";
import { StallWatch } from "./stall-watch.js";
import type { Failure, Report, Task, TaskKind, WorkerSetup, Workforce } from "./tasks.js";

const WORKER = new URL("../../workers/node.js", import.meta.url).href;
/** A task that kills this many workers in a row is the cause, not the victim. */
const MAX_ATTEMPTS = 5;

type Send = (task: Task, lane: number, signal?: AbortSignal) => Promise<Report | Failure>;

async function startPiscina(setup: WorkerSetup, lanes: number): Promise<{ piscina: Piscina; send: Send }> {
  const { Piscina, queueOptionsSymbol } = await import("piscina");
  const piscina = new Piscina({
    filename: WORKER,
    workerData: setup,
    minThreads: lanes,
    maxThreads: lanes,
    recordTiming: false,
    // A lane keeps to one thread, whose cache holds the lane's own table.
    loadBalancer: (task, workers) => {
      const { lane } = Reflect.get(task, queueOptionsSymbol) as { lane: number };
      return [workers[lane], ...workers].find((worker) => worker?.currentUsage === 0) ?? null;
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
  const send: Send = (task, lane, signal) =>
    new Promise((resolve, reject) => {
      if (cannotStart) throw cannotStart;
      waiting.add(reject);
      piscina
        .run({ ...task, lane, [queueOptionsSymbol]: { lane } }, { signal })
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  return { piscina, send };
}

/** A Piscina pool with a lane for each thread. The threads start when they are first needed. */
export class ThreadPool implements Workforce {
  /** Running totals over every task, for benchmarks. */
  readonly totals = { tasks: 0, seconds: 0, probes: 0, hits: 0 };
  readonly fewestSlices = 0.5;
  private readonly controls: Controls;
  private threads?: ReturnType<typeof startPiscina>;
  private readiness?: Promise<unknown>;
  private closed = false;

  constructor(
    private readonly spec: GameSpec,
    private readonly engine: SharedEngine,
    readonly lanes: number,
  ) {
    this.controls = Controls.forLanes(lanes);
  }

  get hasStarted(): boolean {
    return this.threads !== undefined;
  }

  /** Waits until every thread is up, so that their start is not counted as search, or until the signal. */
  async whenReady(signal?: AbortSignal): Promise<void> {
    this.readiness ??= Promise.all(
      Array.from({ length: this.lanes }, (_, lane) => this.run(lane, { kind: "ready", input: null })),
    );
    await untilAborted(this.readiness, signal);
  }

  async run<Kind extends TaskKind>(lane: number, task: Task<Kind>): Promise<Report<Kind>> {
    this.controls.reset(lane);
    const isTimed = task.kind === "rows" && (task as Task<"rows">).input.milliseconds < Infinity;
    const watch = this.spec.kind === "module" ? new StallWatch(this.controls, lane, isTimed) : undefined;
    const reply = await this.outlastDeaths(task, lane, watch?.signal).finally(() => watch?.end());
    if ("failure" in reply) throw new ArbreError(reply.failure.code, reply.failure.message);
    this.totals.tasks++;
    for (const name of ["seconds", "probes", "hits"] as const) this.totals[name] += reply.work[name];
    return reply as Report<Kind>;
  }

  stop(lane: number): void {
    this.controls.stop(lane);
  }

  nodesSoFar(lane: number): number {
    return this.controls.nodes(lane);
  }

  async close(): Promise<void> {
    this.closed = true;
    await (await this.threads)?.piscina.destroy();
  }

  /** Piscina replaces a dead worker, but does not run its task again. */
  private async outlastDeaths(task: Task, lane: number, stall?: AbortSignal): Promise<Report | Failure> {
    for (let attempt = 1; !this.closed; attempt++) {
      try {
        this.threads ??= startPiscina(
          { spec: this.spec, engine: this.engine, controls: this.controls.buffer },
          this.lanes,
        );
        return await (await this.threads).send(task, lane, stall);
      } catch (cause) {
        stall?.throwIfAborted();
        if (attempt < MAX_ATTEMPTS) continue;
        throw new ArbreError("WORKER_FAILED", `worker threads keep dying: ${messageOf(cause)}`, { cause });
      }
    }
    throw new ArbreError("CLOSED", "the solver is closed");
  }
}
