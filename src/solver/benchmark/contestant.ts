import type { Split } from "../../parallel/coordinator/splits.js";
import type { Position } from "../../rules/notation/position.js";
import type { BenchTools } from "../session/host.js";
import { millisecondsOf, type SearchOptions } from "../session/options.js";
import type { Result } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Solver } from "../solver.js";
import type { BenchmarkOptions } from "./options.js";
import type { Claimed } from "./referee.js";
import type { Algorithm, Sample } from "./report.js";
import type { Measured } from "./statistics.js";
import type { SuiteRow } from "./suites.js";
import { textbookAnswer } from "./textbook-answer.js";

/** Long enough for V8 to have optimised the search. */
const WARM_UP_MILLISECONDS = 400;
const THROUGHPUT_MILLISECONDS = 200;

/** One configuration under test. It solves as any caller would, and looks into the session only for its counters. */
export class Contestant implements Measured {
  readonly samples: Sample[] = [];
  readonly threads: number;
  readonly tableBytes: number;
  readonly startupSeconds: number;
  results: Claimed[] = [];
  /** In a simulation: one real thread, tuned as these are, whose latest sample gives the time of a node. */
  pacer?: Contestant;
  private readonly solver: Solver;
  private readonly session: Session;
  private readonly pool: Session["pool"];
  private before = { cpuSeconds: 0, tasks: 0, seconds: 0, probes: 0, hits: 0, clock: 0 };

  constructor(
    { solver, session, startupSeconds }: { solver: Solver; session: Session; startupSeconds: number },
    readonly algorithm: Algorithm,
    readonly split: Split,
    private readonly options: BenchmarkOptions,
    private readonly tools: BenchTools,
  ) {
    this.solver = solver;
    this.session = session;
    this.pool = session.pool;
    this.threads = session.threads;
    this.tableBytes = session.tableBytes;
    this.startupSeconds = startupSeconds;
  }

  async warmUp(rows: readonly SuiteRow[]): Promise<void> {
    const end = performance.now() + WARM_UP_MILLISECONDS;
    for (const { position } of rows) {
      const time = end - performance.now();
      if (time > 0) await this.answer(position, time);
    }
  }

  async prepare(): Promise<void> {
    await this.solver.clear();
    await this.solver.ready();
    this.results = [];
    this.before = { cpuSeconds: this.tools.cpuSeconds(), ...this.pool.totals, clock: this.pool.lockstep?.now ?? 0 };
  }

  /** One pass over the suite. */
  async solve(rows: readonly SuiteRow[]): Promise<void> {
    const { batch, onThroughput } = this.options;
    let last = { time: performance.now(), nodes: this.pool.nodesByThread };
    const report = (): void => {
      const time = performance.now();
      const nodes = this.pool.nodesByThread;
      onThroughput?.(
        nodes.map((count, thread) => Math.max(0, (1000 * (count - last.nodes[thread])) / (time - last.time))),
      );
      last = { time, nodes };
    };
    const timer = onThroughput && setInterval(report, THROUGHPUT_MILLISECONDS);
    await (batch && this.algorithm === "arbre" ? this.solveAsBatch(rows) : this.solveEach(rows)).finally(() =>
      clearInterval(timer),
    );
  }

  /** One position after another, each on all the threads. A time limit is shared out among them. */
  private async solveEach(rows: readonly SuiteRow[]): Promise<void> {
    const { time, signal } = this.options;
    const each = time === undefined ? undefined : millisecondsOf(time) / rows.length;
    for (const { position } of rows) if (!signal?.aborted) this.results.push(await this.answer(position, each));
  }

  private answer(position: Position, time?: number): Promise<Claimed> {
    const { algorithm, options } = this;
    if (algorithm === "arbre") return this.solver.solve(position, { ...this.searchOptions, time });
    const limits = { nodes: options.nodes, milliseconds: time };
    return textbookAnswer(this.session, algorithm, position, limits, options.signal);
  }

  private async solveAsBatch(rows: readonly SuiteRow[]): Promise<void> {
    const texts = rows.map(({ position }) => position.text);
    for await (const result of this.solver.batch(texts, this.searchOptions)) this.results.push(result as Result);
  }

  get isSimulated(): boolean {
    return this.pool.lockstep !== undefined;
  }

  record(realSeconds: number): void {
    const { before, pool } = this;
    const after = pool.totals;
    const nodes = this.results.reduce((total, result) => total + result.nodes, 0);
    const pace = this.pacer?.secondsANode;
    const nodesInTurn = pool.lockstep ? Math.max(pool.lockstep.now - before.clock, 1) : nodes;
    const seconds = pace === undefined ? realSeconds : pace * nodesInTurn;
    const busySeconds = pace === undefined ? after.seconds - before.seconds : pace * nodes;
    this.samples.push({
      seconds,
      nodes,
      ...(this.algorithm !== "arbre" && {
        visited: this.results.reduce((total, { visited = 0 }) => total + visited, 0),
      }),
      cpuSeconds: this.tools.cpuSeconds() - before.cpuSeconds,
      idleSeconds: Math.max(0, seconds - busySeconds / this.threads),
      tasks: after.tasks - before.tasks,
      tableHitRate: (after.hits - before.hits) / Math.max(1, after.probes - before.probes),
    });
  }

  private get secondsANode(): number {
    const { seconds, nodes } = this.samples[this.samples.length - 1];
    return seconds / Math.max(nodes, 1);
  }

  private get searchOptions(): SearchOptions {
    const { weak, nodes, signal } = this.options;
    return { weak, nodes, signal, split: this.split, suggests: false };
  }
}
