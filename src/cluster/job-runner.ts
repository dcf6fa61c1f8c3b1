import { randomUUID } from "node:crypto";
import type { Worker } from "bullmq";
import type { Engine } from "../engines/engine.js";
import { messageOf } from "../errors.js";
import type { Game } from "../games/game.js";
import { parseStored } from "../notation/stored.js";
import type { Workforce } from "../pool/tasks.js";
import { decides, UNKNOWN } from "../values/value.js";
import { briefly, type Link } from "./link.js";
import { type Answer, type Beat, type Call, type Complaint, isAnswer, isJob, type Job } from "./protocol.js";

/** A worker's own threads and table, for one game. */
export interface Workshop {
  readonly game: Game;
  readonly engine: Engine;
  readonly pool: Workforce;
  close(): Promise<void>;
}

/** A worker's service to one coordinator. */
export class Engagement {
  jobsDone = 0;
  private readonly name = randomUUID();
  /** The job in each lane that has one. */
  private readonly running = new Map<number, Job>();
  private readonly consumer: Worker;

  constructor(
    private readonly link: Link,
    private readonly workshop: Workshop,
    private call: Call,
  ) {
    void link.listen(call.queue, (message) => this.overhear(message));
    this.consumer = link.consume(call.queue, workshop.pool.lanes, (data) => this.take(data));
    this.beat();
  }

  hear(call: Call): void {
    this.call = call;
    for (const [lane, job] of this.running) if (this.isMoot(job)) this.workshop.pool.stop(lane);
  }

  beat(lanes = this.workshop.pool.lanes): void {
    const running = [...this.running].map(([lane, { ticket }]): [number, number] => [
      ticket,
      this.workshop.pool.nodesSoFar(lane),
    ]);
    this.tell({ worker: this.name, lanes, running });
  }

  async end(): Promise<void> {
    this.hear({ ...this.call, hasEnded: true });
    this.link.stopListening(this.call.queue);
    await briefly(this.consumer.close(!this.link.isUp));
    this.beat(0);
    await this.workshop.close();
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
    const { game, pool } = this.workshop;
    let lane = 0;
    while (this.running.has(lane)) lane++;
    this.running.set(lane, job);
    try {
      const input = { state: parseStored(game, job.position, job.toMove), bound: job.bound, nodes: job.nodes };
      const { output, work } = await pool.run(lane, { kind: "test", input });
      this.tell({ worker: this.name, job, bounds: output, nodes: work.nodes, seconds: work.seconds });
      this.jobsDone++;
    } catch (error) {
      if (!this.isMoot(job)) this.tell({ ticket: job.ticket, reason: messageOf(error) });
    } finally {
      this.running.delete(lane);
    }
  }

  /** What the other workers prove goes in this one's table too. */
  private overhear(message: unknown): void {
    if (!isAnswer(message) || message.worker === this.name || !decides(message.bounds, message.job.bound)) return;
    const { game, engine } = this.workshop;
    try {
      engine.remember(parseStored(game, message.job.position, message.job.toMove), message.bounds);
    } catch {
      // Not a position of this game, so there is nothing to learn.
    }
  }
}
