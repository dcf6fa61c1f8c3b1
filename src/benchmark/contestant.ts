import type { Split } from "../coordinator/coordinator.js";
import { Tally } from "../coordinator/search.js";
import { solveAll } from "../solver/batch.js";
import type { Plan } from "../solver/options.js";
import type { Result } from "../solver/result.js";
import type { Session } from "../solver/session.js";
import { resultOf } from "../solver/solve.js";
import type { Sample } from "./report.js";
import type { Measured } from "./statistics.js";
import type { SuiteRow } from "./suites.js";

/** Long enough for V8 to have optimised the search. */
const WARM_UP_MILLISECONDS = 400;

/** One configuration under test. */
export class Contestant implements Measured {
  readonly samples: Sample[] = [];
  readonly threads: number;
  readonly tableBytes: number;
  results: Result[] = [];
  private before = { cpu: process.cpuUsage(), tasks: 0, seconds: 0, probes: 0, hits: 0 };

  constructor(
    private readonly session: Session,
    readonly split: Split,
    readonly startupSeconds: number,
  ) {
    this.threads = session.threads;
    this.tableBytes = session.tableBytes;
  }

  async warmUp(rows: readonly SuiteRow[], plan: Plan): Promise<void> {
    // On Node 20, an AbortSignal.timeout inside an AbortSignal.any may be collected before it fires.
    const warm = new AbortController();
    const timer = setTimeout(() => warm.abort(), WARM_UP_MILLISECONDS);
    const signal = AbortSignal.any([plan.signal, warm.signal]);
    await this.solveEach(rows, { ...plan, signal }).finally(() => clearTimeout(timer));
  }

  prepare(): void {
    this.session.clear();
    this.before = { cpu: process.cpuUsage(), ...this.session.pool.totals };
  }

  /** One position after another, each on all the threads. A time limit is shared out among them. */
  async solveEach(rows: readonly SuiteRow[], plan: Plan): Promise<void> {
    const { session, split } = this;
    const milliseconds = plan.milliseconds && plan.milliseconds / rows.length;
    this.results = [];
    for (const { position } of rows) {
      if (plan.signal.aborted) return;
      const tally = new Tally();
      const finding = await session.within({ ...plan, split, milliseconds }, tally, position.state, (request) =>
        session.coordinator.solve(position.state, request),
      );
      this.results.push(resultOf(session, position, finding, plan, tally));
    }
  }

  async solveAsBatch(rows: readonly SuiteRow[], plan: Plan): Promise<void> {
    const done = new AbortController();
    const texts = rows.map(({ position }) => position.text);
    const signal = AbortSignal.any([plan.signal, done.signal]);
    this.results = [];
    try {
      for await (const result of solveAll(this.session, texts, { ...plan, split: this.split, signal }))
        this.results.push(result as Result);
    } finally {
      done.abort();
    }
  }

  record(seconds: number): void {
    const { before } = this;
    const after = this.session.pool.totals;
    const { user, system } = process.cpuUsage(before.cpu);
    this.samples.push({
      seconds,
      nodes: this.results.reduce((total, { nodes }) => total + nodes, 0),
      cpuSeconds: (user + system) / 1e6,
      idleSeconds: Math.max(0, seconds - (after.seconds - before.seconds) / this.threads),
      tasks: after.tasks - before.tasks,
      tableHitRate: (after.hits - before.hits) / Math.max(1, after.probes - before.probes),
    });
  }
}
