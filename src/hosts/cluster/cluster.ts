import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Queue } from "bullmq";
import { ArbreError, type Notify } from "../../errors.js";
import { Dispatcher } from "../../parallel/pool/dispatcher.js";
import type { Pool, Report, Task, Work } from "../../parallel/pool/tasks.js";
import type { Game } from "../../rules/games/game.js";
import { type StoredRules, storedRulesOf } from "../../rules/games/stored-rules.js";
import { notationOf } from "../../rules/notation/position.js";
import { type Bounds, UNKNOWN } from "../../rules/values/value.js";
import { briefly, Link } from "./link.js";
import {
  BEAT_MILLISECONDS,
  type Beat,
  CALLS,
  type Call,
  isAnswer,
  isBeat,
  isComplaint,
  type Job,
  presenceTopic,
  SILENCE_MILLISECONDS,
} from "./protocol.js";

/** How long to wait for a first worker, and how long for a cluster that has worked to come back. */
const FIRST_WAIT_SECONDS = 10;
const LATER_WAIT_SECONDS = 60;
/** How long a stopped job has to report its nodes. */
const STOP_MILLISECONDS = 100;

interface Pending {
  readonly job: Job;
  readonly thread: number;
  readonly resolve: (report: { output: Bounds; work: Work }) => void;
  readonly reject: (error: ArbreError) => void;
  isWanted: boolean;
  nodes: number;
  /** When it was last queued or reported as running. */
  heardAt: number;
  copies: number;
}

/** The workers on other machines, as threads for the coordinator. Only tests go to them. */
export class Cluster implements Pool<"test"> {
  /** A job that is split again may go on at another worker, without the table that it has filled. */
  readonly taskSizes = { min: 4, max: 16 };
  readonly dispatcher = new Dispatcher<"test">(this);
  private readonly name = `q${randomUUID()}`;
  private readonly queue: Queue;
  private readonly workers = new Map<string, { threads: number; tableBytes: number; heardAt: number }>();
  private readonly pending = new Map<number, Pending>();
  private readonly timer = setInterval(() => this.beat(), BEAT_MILLISECONDS);
  /** When the server last passed back a message of this coordinator's own. */
  private echoedAt = performance.now();
  private issued = 0;
  private hasEnded = false;
  private refusal?: ArbreError;
  private hasHadWorkers = false;
  private wait?: { since: number; isTold: boolean };

  private constructor(
    private readonly link: Link,
    private readonly game: Game,
    private readonly rules: StoredRules,
    private readonly notify: (message: string) => void,
  ) {
    this.queue = link.queue(this.name);
    link.onRefusal = (error) => {
      this.refusal = error;
      this.failAll(error);
    };
  }

  static async open(url: string, game: Game, notify: Notify): Promise<Cluster> {
    const cluster = new Cluster(await Link.open(url, notify), game, storedRulesOf(game), notify);
    await cluster.link.listen(cluster.name, (message) => cluster.hear(message));
    await cluster.link.listen(presenceTopic(cluster.name), () => {
      cluster.echoedAt = performance.now();
    });
    cluster.call();
    return cluster;
  }

  /** At least one, so that there is a job waiting when a worker comes. */
  get threads(): number {
    return Math.max(
      1,
      [...this.workers.values()].reduce((total, { threads }) => total + threads, 0),
    );
  }

  get tableBytes(): number {
    return [...this.workers.values()].reduce((total, { tableBytes }) => total + tableBytes, 0);
  }

  run<Kind extends "test">(thread: number, task: Task<Kind>): Promise<Report<Kind>> {
    const { state, bound } = task.input;
    const { nodes = Infinity } = task.limits;
    const job = {
      ticket: ++this.issued,
      position: notationOf(this.game).writeState(state),
      toMove: this.game.toMove(state),
      bound,
      nodes: Math.min(nodes, Number.MAX_SAFE_INTEGER),
    };
    return new Promise((resolve, reject) => {
      if (this.hasEnded) throw new ArbreError("CLOSED", "the solver is closed");
      if (this.refusal) throw this.refusal;
      const pending = { job, thread, resolve, reject, isWanted: true, nodes: 0, heardAt: 0, copies: 0 };
      this.pending.set(job.ticket, pending);
      this.enqueue(pending);
    });
  }

  stop(thread: number): void {
    const pending = this.pendingIn(thread);
    if (!pending?.isWanted) return;
    pending.isWanted = false;
    this.call();
    setTimeout(() => this.settle(pending, UNKNOWN, pending.nodes, 0), STOP_MILLISECONDS).unref();
  }

  nodesSoFar(thread: number): number {
    return this.pendingIn(thread)?.nodes ?? 0;
  }

  async close(): Promise<void> {
    if (this.hasEnded) return;
    this.hasEnded = true;
    clearInterval(this.timer);
    this.failAll(new ArbreError("CLOSED", "the solver is closed"));
    this.call();
    if (this.link.isUp) {
      // A worker that is still attached would write the queue's keys again.
      for (let tries = 0; tries < 100 && this.workers.size > 0; tries++) await sleep(10);
      await briefly(this.queue.obliterate({ force: true }));
    }
    await briefly(this.queue.close());
    await this.link.close();
  }

  private pendingIn(thread: number): Pending | undefined {
    return [...this.pending.values()].find((pending) => pending.thread === thread);
  }

  private call(): void {
    const wanted = [...this.pending.values()].filter(({ isWanted }) => isWanted).map(({ job }) => job.ticket);
    this.link.publish(CALLS, {
      queue: this.name,
      rules: this.rules,
      issued: this.issued,
      wanted,
      hasEnded: this.hasEnded,
    } satisfies Call);
  }

  /** Unless the server refused it, a failure to queue is a loss like any other, and is made good at a later beat. */
  private enqueue(pending: Pending): void {
    if (!this.link.isUp) return;
    const idOf = (copy: number): string => `job-${pending.job.ticket}-${copy}`;
    if (pending.copies > 0) this.queue.remove(idOf(pending.copies)).catch(() => {});
    pending.heardAt = performance.now();
    this.queue.add("test", pending.job, { jobId: idOf(++pending.copies) }).catch(this.link.hearError);
  }

  private hear(message: unknown): void {
    if (isBeat(message)) this.hearBeat(message);
    else if (isAnswer(message)) {
      const pending = this.pending.get(message.job.ticket);
      if (pending) this.settle(pending, message.bounds, message.nodes, message.seconds);
    } else if (isComplaint(message) && this.pending.has(message.ticket)) {
      this.failAll(new ArbreError("WORKER_FAILED", `a worker failed: ${message.reason}`));
    }
  }

  private hearBeat({ worker, threads, tableBytes, running }: Beat): void {
    const heardAt = performance.now();
    if (threads > 0) this.workers.set(worker, { threads, tableBytes, heardAt });
    else this.workers.delete(worker);
    this.hasHadWorkers = true;
    for (const [ticket, nodes] of running) Object.assign(this.pending.get(ticket) ?? {}, { nodes, heardAt });
    this.dispatcher.fillThreads();
  }

  private settle({ job, resolve }: Pending, bounds: Bounds, nodes: number, seconds: number): void {
    this.pending.delete(job.ticket);
    resolve({ output: bounds, work: { nodes, seconds, probes: 0, hits: 0 } });
  }

  private failAll(error: ArbreError): void {
    for (const { reject } of this.pending.values()) reject(error);
    this.pending.clear();
  }

  private beat(): void {
    const isLost = ({ heardAt }: { heardAt: number }): boolean => performance.now() - heardAt > SILENCE_MILLISECONDS;
    for (const [name, worker] of this.workers) if (isLost(worker)) this.workers.delete(name);
    for (const pending of this.pending.values()) if (pending.isWanted && isLost(pending)) this.enqueue(pending);
    this.call();
    this.link.publish(presenceTopic(this.name), {});
    if (this.pending.size > 0 && this.workers.size === 0) this.waitForWorkers();
    else this.wait = undefined;
  }

  private waitForWorkers(): void {
    const { address, isUp } = this.link;
    const patience = this.hasHadWorkers ? LATER_WAIT_SECONDS : FIRST_WAIT_SECONDS;
    const trouble =
      isUp && performance.now() - this.echoedAt < SILENCE_MILLISECONDS
        ? `no worker serves this game at ${address} (start one with: arbre worker --redis URL)`
        : `the Redis server at ${address} ${isUp ? "does not answer" : "has gone"}`;
    this.wait ??= { since: performance.now(), isTold: false };
    const seconds = (performance.now() - this.wait.since) / 1000;
    if (seconds > patience) this.failAll(new ArbreError("CLUSTER_FAILED", trouble));
    else if (seconds > 1 && !this.wait.isTold) {
      this.wait.isTold = true;
      this.notify(`${trouble}; waiting up to ${patience} s`);
    }
  }
}
