import { randomUUID } from "node:crypto";
import { ArbreError, type Notify } from "../../errors.js";
import { Dispatcher } from "../../parallel/pool/dispatcher.js";
import type { Pool, Report, Task } from "../../parallel/pool/tasks.js";
import type { Game } from "../../rules/games/game.js";
import { storedRulesOf } from "../../rules/games/stored-rules.js";
import { notationOf } from "../../rules/notation/position.js";
import { type Bounds, UNKNOWN } from "../../rules/values/value.js";
import { Link } from "./link.js";
import { BEAT_MILLISECONDS, type Beat, type Job, SILENCE_MILLISECONDS, TOPICS } from "./protocol.js";

/** How long to wait for a first worker, and for a cluster that has worked to come back. */
const WAIT_SECONDS = { first: 10, later: 60 };
/** How long a stopped job has to report its nodes. */
const STOP_MILLISECONDS = 100;

interface Pending {
  readonly job: Job;
  readonly resolve: (report: Report<"search">) => void;
  readonly reject: (error: ArbreError) => void;
  /** The worker that is wanted to do it. It has none while all are busy, and after a stop. */
  worker?: string;
  nodes: number;
}

/**
 * The workers on other machines, as threads for the coordinator. There is no queue, since a job is made only when a thread
 * is free. One that is lost proves nothing, so the coordinator hands its node out again.
 */
export class Cluster implements Pool<"search"> {
  /** A job that is split again may go on at another worker, without the table that it has filled. */
  readonly taskSizes = { min: 4, max: 16 };
  readonly dispatcher = new Dispatcher<"search">(this);
  private readonly name = randomUUID();
  private readonly workers = new Map<string, Beat & { heardAt: number }>();
  /** By thread. */
  private readonly pending = new Map<number, Pending>();
  private readonly timer = setInterval(() => this.beat(), BEAT_MILLISECONDS);
  private lastTicket = 0;
  private end?: ArbreError;
  private patience = WAIT_SECONDS.first;
  private beatsWaited = 0;

  private constructor(
    private readonly link: Link,
    private readonly game: Game,
    private readonly notify: Notify,
  ) {
    link.onRefusal = (error) => {
      this.end = error;
      this.failAll(error);
    };
  }

  static async open(url: string, game: Game, notify: Notify): Promise<Cluster> {
    const cluster = new Cluster(await Link.open(url), game, notify);
    await cluster.link.listen(TOPICS.reports(cluster.name), (report) => {
      if ("worker" in report) return cluster.hearBeat(report);
      const [pending] = cluster.pendingWhere(({ job }) => job.ticket === report.ticket);
      if (!pending) return;
      if ("bounds" in report) cluster.settle(pending, report.bounds, report.nodes);
      else cluster.failAll(new ArbreError("WORKER_FAILED", `a worker failed: ${report.reason}`));
    });
    cluster.call();
    return cluster;
  }

  /** At least one, so that there is a job waiting when a worker comes. */
  get threads(): number {
    return Math.max(1, this.total("threads"));
  }

  get tableBytes(): number {
    return this.total("tableBytes");
  }

  run<Kind extends "search">(thread: number, { input: { state, bound }, limits }: Task<Kind>): Promise<Report<Kind>> {
    const { game } = this;
    const nodes = Math.min(limits.nodes ?? Infinity, Number.MAX_SAFE_INTEGER);
    const job = { ticket: 0, position: notationOf(game).writeState(state), toMove: game.toMove(state), bound, nodes };
    return new Promise((resolve, reject) => {
      if (this.end) throw this.end;
      this.pending.set(thread, { job, resolve: resolve as Pending["resolve"], reject, nodes: 0 });
      this.assignJobs();
    });
  }

  stop(thread: number): void {
    const pending = this.pending.get(thread);
    if (!pending) return;
    const { worker } = pending;
    pending.worker = undefined;
    if (worker) this.sendOrders(worker);
    setTimeout(() => this.settle(pending), STOP_MILLISECONDS).unref();
  }

  nodesSoFar(thread: number): number {
    return this.pending.get(thread)?.nodes ?? 0;
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.end = new ArbreError("CLOSED", "the solver is closed");
    this.failAll(this.end);
    this.call();
    await this.link.close();
  }

  private total(means: "threads" | "tableBytes"): number {
    return [...this.workers.values()].reduce((total, worker) => total + worker[means], 0);
  }

  private pendingWhere(matches: (pending: Pending) => boolean): Pending[] {
    return [...this.pending.values()].filter(matches);
  }

  private pendingAt(name: string): Pending[] {
    return this.pendingWhere(({ worker }) => worker === name);
  }

  private call(): void {
    const call = { solve: this.name, rules: storedRulesOf(this.game), hasEnded: this.end !== undefined };
    void this.link.publish(TOPICS.calls, call);
  }

  private assignJobs(): void {
    for (const pending of this.pendingWhere(({ job }) => job.ticket === 0)) {
      const free = [...this.workers.values()].find(({ worker, threads }) => this.pendingAt(worker).length < threads);
      if (!free) return;
      pending.job.ticket = ++this.lastTicket;
      pending.worker = free.worker;
      this.sendOrders(free.worker);
    }
  }

  private sendOrders(worker: string): void {
    const jobs = this.pendingAt(worker).map(({ job }) => job);
    void this.link.publish(TOPICS.orders(this.name, worker), jobs);
  }

  private hearBeat(beat: Beat): void {
    this.patience = WAIT_SECONDS.later;
    this.workers.set(beat.worker, { ...beat, heardAt: performance.now() });
    if (beat.threads === 0) this.lose(beat.worker);
    for (const pending of this.pendingAt(beat.worker)) {
      const running = beat.running.find(({ ticket }) => ticket === pending.job.ticket);
      if (running) pending.nodes = running.nodes;
      else if (pending.job.ticket <= beat.lastTicket) this.settle(pending);
    }
    this.assignJobs();
    this.dispatcher.fillThreads();
  }

  private lose(worker: string): void {
    this.workers.delete(worker);
    for (const pending of this.pendingAt(worker)) this.settle(pending);
  }

  private settle(pending: Pending, bounds: Bounds = UNKNOWN, nodes = pending.nodes): void {
    for (const [thread, other] of this.pending) if (other === pending) this.pending.delete(thread);
    pending.resolve({ output: { bounds }, work: { nodes, seconds: 0, probes: 0, hits: 0 } });
  }

  private failAll(error: ArbreError): void {
    for (const { reject } of this.pending.values()) reject(error);
    this.pending.clear();
  }

  private beat(): void {
    this.call();
    for (const { worker, heardAt } of this.workers.values()) {
      if (performance.now() - heardAt > SILENCE_MILLISECONDS) this.lose(worker);
      else this.sendOrders(worker);
    }
    this.beatsWaited = this.pending.size > 0 && this.workers.size === 0 ? this.beatsWaited + 1 : 0;
    const seconds = (this.beatsWaited * BEAT_MILLISECONDS) / 1000;
    if (seconds === 1) this.notify(`${this.trouble}; waiting up to ${this.patience} s`);
    if (seconds > this.patience) this.failAll(new ArbreError("CLUSTER_FAILED", this.trouble));
  }

  private get trouble(): string {
    const { address, isUp, isAnswering } = this.link;
    if (isAnswering) return `no worker serves this game at ${address} (start one with: arbre worker --redis URL)`;
    return `the Redis server at ${address} ${isUp ? "does not answer" : "has gone"}`;
  }
}
