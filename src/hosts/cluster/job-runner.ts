import { randomUUID } from "node:crypto";
import type { Worker } from "bullmq";
import { messageOf } from "../../errors.js";
import { notationOf } from "../../rules/notation/position.js";
import { decides, UNKNOWN } from "../../rules/values/value.js";
import type { WorkerSession } from "../../solver/session/host.js";
import { briefly, type Link } from "./link.js";
import {
  type Answer,
  type Beat,
  type Call,
  type Complaint,
  isAnswer,
  isJob,
  isResults,
  type Job,
  type Results,
  resultsTopic,
} from "./protocol.js";

/** A worker's service to one coordinator. */
export class JobRunner {
  jobsDone = 0;
  private readonly name = randomUUID();
  /** The job in each thread that has one. */
  private readonly running = new Map<number, Job>();
  private readonly consumer: Worker;

  constructor(
    private readonly link: Link,
    private readonly session: WorkerSession,
    private call: Call,
  ) {
    void link.listen(call.queue, (message) => this.overhear(message));
    void link.listen(resultsTopic(call.queue), (message) => this.takeResults(message));
    this.consumer = link.consume(call.queue, session.pool.threads, (data) => this.take(data));
    this.beat();
  }

  hear(call: Call): void {
    this.call = call;
    for (const [thread, job] of this.running) if (this.isMoot(job)) this.session.pool.stop(thread);
  }

  beat(threads = this.session.pool.threads): void {
    const running = [...this.running].map(([thread, { ticket }]): [number, number] => [
      ticket,
      this.session.pool.nodesSoFar(thread),
    ]);
    this.tell({ worker: this.name, threads, tableBytes: this.session.tableBytes, running });
  }

  async end(): Promise<void> {
    this.hear({ ...this.call, hasEnded: true });
    this.link.stopListening(this.call.queue);
    this.link.stopListening(resultsTopic(this.call.queue));
    await briefly(this.consumer.close(!this.link.isUp));
    this.beat(0);
    await this.session.close();
  }

  private isMoot({ ticket }: Job): boolean {
    const { hasEnded, issued, wanted } = this.call;
    return hasEnded || (ticket <= issued && !wanted.includes(ticket));
  }

  private tell(message: Beat | Answer | Complaint): void {
    this.link.publish(this.call.queue, message);
  }

  private async take(job: unknown): Promise<void> {
    if (!isJob(job)) return;
    if (this.isMoot(job)) return this.tell({ worker: this.name, job, bounds: UNKNOWN, nodes: 0, seconds: 0 });
    const { game, pool } = this.session;
    let thread = 0;
    while (this.running.has(thread)) thread++;
    this.running.set(thread, job);
    try {
      const input = { state: notationOf(game).readState(job.position, job.toMove), bound: job.bound };
      const { output, work } = await pool.run(thread, { kind: "testWithJournal", input, limits: { nodes: job.nodes } });
      const { bounds = UNKNOWN, journal } = output ?? {};
      // The results go first, so that whoever gets the rest of this job has them.
      if (journal?.length)
        this.link.publish(resultsTopic(this.call.queue), {
          worker: this.name,
          journal: Buffer.from(journal).toString("base64"),
        } satisfies Results);
      this.tell({ worker: this.name, job, bounds, nodes: work.nodes, seconds: work.seconds });
      this.jobsDone++;
    } catch (error) {
      if (!this.isMoot(job)) this.tell({ ticket: job.ticket, reason: messageOf(error) });
    } finally {
      this.running.delete(thread);
    }
  }

  private takeResults(message: unknown): void {
    if (!isResults(message) || message.worker === this.name) return;
    this.session.engine.rememberJournal?.(Buffer.from(message.journal, "base64"));
  }

  /** What the other workers prove goes in this one's table too. */
  private overhear(message: unknown): void {
    if (!isAnswer(message) || message.worker === this.name || !decides(message.bounds, message.job.bound)) return;
    const { game, engine } = this.session;
    try {
      engine.remember(notationOf(game).readState(message.job.position, message.job.toMove), message.bounds);
    } catch {
      // Not a position of this game, so there is nothing to learn.
    }
  }
}
