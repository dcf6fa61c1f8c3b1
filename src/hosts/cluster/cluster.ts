import { randomUUID } from "node:crypto";
import type { Journal } from "../../engines/engine.js";
import { ArbreError, type Notify } from "../../errors.js";
import { Dispatcher } from "../../parallel/pool/dispatcher.js";
import type { ClusterKind } from "../../parallel/pool/tasks.js";
import type { Game } from "../../rules/games/game.js";
import { storedRulesOf } from "../../rules/games/stored-rules.js";
import type { ClusterLink } from "../../solver/session/host.js";
import { JobPool } from "./job-pool.js";
import { briefly, Link, POLL } from "./link.js";
import { LANES, NEWS, pagesOf, reportOf, type Welcome } from "./protocol.js";

/** How long to wait for a first worker, and for a cluster that has worked to come back. */
const WAIT_SECONDS = { first: 10, later: 60 };

/** The coordinator's side: the workers on other machines, as two pools. */
export class Cluster implements ClusterLink {
  readonly parts: Dispatcher<ClusterKind>;
  readonly rows: Dispatcher<ClusterKind>;
  journal?: Journal;
  private readonly solve = randomUUID();
  private readonly pools: JobPool[];
  private readonly workers = new Map<string, Welcome>();
  private readonly timer = setInterval(() => this.poll(), POLL);
  private patience = WAIT_SECONDS.first;
  private secondsWaited = 0;

  private constructor(
    private readonly link: Link,
    private readonly game: Game,
    private readonly notify: Notify,
  ) {
    this.pools = LANES.map((lane) => new JobPool(link, this.solve, link.queue(this.solve, lane)));
    [this.parts, this.rows] = this.pools.map((pool) => new Dispatcher<ClusterKind>(pool));
    void link.refusal.then((error) => this.failAll(error, true));
    // While its lease was lost, the workers may have left.
    link.relay.on("recovered", () => this.workers.clear());
  }

  static async open(url: string, game: Game, notify: Notify): Promise<Cluster> {
    const cluster = new Cluster(await Link.open(url), game, notify);
    await cluster.begin().catch((error) => cluster.close().then(() => Promise.reject(error)));
    return cluster;
  }

  total(means: Exclude<keyof Welcome, "worker">): number {
    return [...this.workers.values()].reduce((total, worker) => total + worker[means], 0);
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.failAll(new ArbreError("CLOSED", "the solver is closed"), true);
    await briefly(this.link.publish(`news.${this.solve}`, { solve: this.solve, hasEnded: true }));
    await Promise.all(this.pools.map(({ queue }) => this.link.removeQueue(queue)));
    await this.link.close();
  }

  private async begin(): Promise<void> {
    const { link, solve } = this;
    await link.listen(`news.${solve}`, NEWS, (news) => "journal" in news && this.journal?.remember(pagesOf(news)));
    await link.listen(`reports.${solve}`, reportOf(this.game), (report) => {
      if ("worker" in report) this.workers.set(report.worker, report);
      else if ("failure" in report) this.failAll(new ArbreError("WORKER_FAILED", `a worker failed: ${report.failure}`));
      else for (const pool of this.pools) pool.settle(report.job, report.nodes, report.output);
      this.resize();
    });
    await this.call();
  }

  private call(): Promise<unknown> {
    return this.link.publish("calls", { solve: this.solve, rules: storedRulesOf(this.game) });
  }

  /** Rows are never done in vain, so as many again wait in the queue, and no thread waits for a round trip. */
  private resize(): void {
    this.pools[0].threads = Math.max(1, this.total("parts"));
    this.pools[1].threads = Math.max(1, 2 * this.total("rows"));
    for (const dispatcher of [this.parts, this.rows]) dispatcher.fillThreads();
  }

  private failAll(error: ArbreError, isForGood = false): void {
    for (const pool of this.pools) pool.failAll(error, isForGood);
  }

  private async poll(): Promise<void> {
    this.countWait();
    const present = await this.link.listenersOf("calls");
    if (!present) return;
    for (const worker of this.workers.keys()) if (!present.includes(worker)) this.workers.delete(worker);
    if (present.some((worker) => !this.workers.has(worker))) void this.call();
    for (const pool of this.pools) pool.addOldJobsAgain();
    this.resize();
  }

  private countWait(): void {
    const { address, isUp } = this.link;
    const isServed = isUp && this.total("threads") > 0;
    if (isServed) this.patience = WAIT_SECONDS.later;
    const isWaiting = !isServed && this.pools.some(({ jobs }) => jobs.size > 0);
    this.secondsWaited = isWaiting ? this.secondsWaited + POLL / 1000 : 0;
    const trouble = isUp
      ? `no worker serves this game at ${address} (start one with: arbre worker --redis URL)`
      : `the Redis server at ${address} does not answer`;
    if (this.secondsWaited === 3) this.notify(`${trouble}; waiting up to ${this.patience} s`);
    if (this.secondsWaited > this.patience) this.failAll(new ArbreError("CLUSTER_FAILED", trouble));
  }
}
