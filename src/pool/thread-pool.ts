import { Piscina, queueOptionsSymbol } from "piscina";
import type { SharedEngine } from "../engines/shared-engine.js";
import { ArbreError, messageOf } from "../errors.js";
import type { GameSpec } from "../games/spec.js";
import { Controls } from "./controls.js";
import type { Failure, Report, Task, TaskKind, WorkerSetup, Workforce } from "./tasks.js";

const WORKER = new URL("../../workers/search.js", import.meta.url).href;
/** A task that kills this many workers in a row is the cause, not the victim. */
const MAX_ATTEMPTS = 5;

/** A Piscina pool with a lane for each thread. */
export class ThreadPool implements Workforce {
  /** Running totals over every task, for benchmarks. */
  readonly totals = { tasks: 0, seconds: 0, probes: 0, hits: 0 };
  readonly fewestSlices = 0.5;
  private readonly piscina: Piscina;
  private readonly controls: Controls;
  private closed = false;

  constructor(
    spec: GameSpec,
    engine: SharedEngine,
    readonly lanes: number,
  ) {
    this.controls = Controls.forLanes(lanes);
    this.piscina = new Piscina({
      filename: WORKER,
      workerData: { spec, engine, controls: this.controls.buffer } satisfies WorkerSetup,
      minThreads: lanes,
      maxThreads: lanes,
      recordTiming: false,
      // A lane keeps to one thread, whose cache holds the lane's own table.
      loadBalancer: (task, workers) => {
        const { lane } = task[queueOptionsSymbol] as { lane: number };
        return [workers[lane], ...workers].find((worker) => worker?.currentUsage === 0) ?? null;
      },
    });
    // An idle worker that dies is replaced; unheard, its error would end the process.
    this.piscina.on("error", () => {});
  }

  async whenReady(): Promise<void> {
    const lanes = Array.from({ length: this.lanes }, (_, lane) => lane);
    await Promise.all(lanes.map((lane) => this.run(lane, { kind: "ready", input: null })));
  }

  async run<Kind extends TaskKind>(lane: number, task: Task<Kind>): Promise<Report<Kind>> {
    this.controls.reset(lane);
    const reply = await this.outlastDeaths<Report<Kind> | Failure>({ ...task, lane, [queueOptionsSymbol]: { lane } });
    if ("failure" in reply) throw new ArbreError(reply.failure.code, reply.failure.message);
    this.totals.tasks++;
    for (const name of ["seconds", "probes", "hits"] as const) this.totals[name] += reply.work[name];
    return reply;
  }

  stop(lane: number): void {
    this.controls.stop(lane);
  }

  nodesSoFar(lane: number): number {
    return this.controls.nodes(lane);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.piscina.destroy();
  }

  /** Piscina replaces a dead worker, but does not run its task again. */
  private async outlastDeaths<Reply>(message: object): Promise<Reply> {
    for (let attempt = 1; !this.closed; attempt++) {
      try {
        return await this.piscina.run(message);
      } catch (cause) {
        if (attempt < MAX_ATTEMPTS) continue;
        throw new ArbreError("WORKER_FAILED", `worker threads keep dying: ${messageOf(cause)}`, { cause });
      }
    }
    throw new ArbreError("CLOSED", "the solver is closed");
  }
}
