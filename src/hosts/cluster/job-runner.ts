import { randomUUID } from "node:crypto";
import { ArbreError, messageOf } from "../../errors.js";
import { Search } from "../../parallel/coordinator/search.js";
import { runAlone } from "../../parallel/coordinator/unsplit-task.js";
import { notationOf } from "../../rules/notation/position.js";
import { UNKNOWN } from "../../rules/values/value.js";
import type { WorkerSession } from "../../solver/session/host.js";
import { StopToken } from "../../waiting.js";
import type { Link } from "./link.js";
import { type Job, TOPICS } from "./protocol.js";

/** A worker's service to one coordinator. */
export class JobRunner {
  jobsDone = 0;
  private readonly name = randomUUID();
  /** By ticket. */
  private readonly running = new Map<number, Search>();
  private lastTicket = 0;

  constructor(
    private readonly link: Link,
    private readonly session: WorkerSession,
    private readonly solve: string,
  ) {
    void link.listen(TOPICS.orders(solve, this.name), (jobs) => this.obey(jobs)).then(() => this.beat());
    // What the other workers prove goes in this one's table too.
    void link.listen(TOPICS.results(solve), ({ worker, position, toMove, bounds, journal }) => {
      if (worker === this.name) return;
      try {
        session.engine.remember(notationOf(session.game).readState(position, toMove), bounds);
        session.engine.journal?.remember(Buffer.from(journal, "base64"));
      } catch (error) {
        if (!(error instanceof ArbreError)) throw error;
        // It is no position of this game, so there is nothing to learn.
      }
    });
  }

  /** Says whether the coordinator may still be there. One that is only stalled keeps its connection. */
  beat(threads = this.session.threads): Promise<boolean> {
    const { name: worker, lastTicket, session } = this;
    const running = [...this.running].map(([ticket, search]) => ({ ticket, nodes: search.liveNodes }));
    const beat = { worker, threads, tableBytes: session.tableBytes, lastTicket, running };
    return this.link.publish(TOPICS.reports(this.solve), beat);
  }

  async end(): Promise<void> {
    this.link.stopListening(TOPICS.orders(this.solve, this.name));
    this.link.stopListening(TOPICS.results(this.solve));
    void this.beat(0);
    this.obey([]);
    await this.session.close();
  }

  private obey(jobs: Job[]): void {
    for (const [ticket, search] of this.running) if (!jobs.some((job) => job.ticket === ticket)) search.stop();
    for (const job of jobs.filter(({ ticket }) => ticket > this.lastTicket)) {
      const { ticket } = job;
      this.lastTicket = Math.max(this.lastTicket, ticket);
      this.run(job)
        .catch((error: unknown) => this.link.publish(TOPICS.reports(this.solve), { ticket, reason: messageOf(error) }))
        .finally(() => this.running.delete(ticket));
    }
  }

  private async run({ ticket, position, toMove, bound, nodes }: Job): Promise<void> {
    const { link, solve, session } = this;
    const state = notationOf(session.game).readState(position, toMove);
    const search = new Search(state, new StopToken());
    this.running.set(ticket, search);
    const { bounds = UNKNOWN, journal = [] } =
      (await runAlone(session.dispatcher, search, "search", { state, bound, keepsJournal: true }, { nodes })) ?? {};
    // The results go first, so that whoever gets the rest of this job has them.
    const results = { worker: this.name, position, toMove, bounds, journal: Buffer.from(journal).toString("base64") };
    void link.publish(TOPICS.results(solve), results);
    void link.publish(TOPICS.reports(solve), { ticket, bounds, nodes: search.nodes });
    this.jobsDone++;
  }
}
