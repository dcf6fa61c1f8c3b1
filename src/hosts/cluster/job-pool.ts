import { randomUUID } from "node:crypto";
import type { Queue } from "bullmq";
import type { ClusterKind, Pool, Report, Task } from "../../parallel/pool/tasks.js";
import type { Link } from "./link.js";
import { encode } from "./protocol.js";

/** How long a stopped job has to report what it has proven. */
const STOP_MILLISECONDS = 1000;

interface Job {
  readonly id: string;
  readonly task: Task;
  readonly resolve: (report: Report) => void;
  readonly reject: (error: unknown) => void;
  isOld?: boolean;
}

/** A queue as a pool, with a thread for each job that should be in it. */
export class JobPool implements Pool<ClusterKind> {
  readonly taskSizes = { min: 8, max: 16 };
  /** At least one, so that there is a job waiting when a worker comes. */
  threads = 1;
  /** By thread. */
  readonly jobs = new Map<number, Job>();
  private end?: unknown;

  constructor(
    private readonly link: Link,
    private readonly solve: string,
    readonly queue: Queue<string>,
  ) {}

  run<Kind extends ClusterKind>(thread: number, task: Task<Kind>): Promise<Report<Kind>> {
    return new Promise((resolve, reject) => {
      if (this.end) throw this.end;
      const job = { id: randomUUID(), task, resolve: resolve as Job["resolve"], reject };
      this.jobs.set(thread, job);
      this.add(job);
    });
  }

  /** A job that a worker has locked cannot be removed, and only that worker can cancel it. */
  stop(thread: number): void {
    const { link, solve, queue } = this;
    const id = this.jobs.get(thread)?.id;
    if (!id) return;
    setTimeout(() => this.settle(id), STOP_MILLISECONDS).unref();
    const cancel = (removed: number): unknown =>
      removed ? this.settle(id) : link.publish(`news.${solve}`, { solve, cancel: id });
    queue.remove(id).then(cancel, link.hearError);
  }

  /** A job is soon over, and tells its nodes only then. */
  readonly nodesSoFar = (): number => 0;

  /** A job that is given up has no output, and proves nothing. */
  settle(id: string, nodes = 0, output?: unknown): void {
    for (const [thread, job] of this.jobs) {
      if (job.id !== id) continue;
      this.jobs.delete(thread);
      job.resolve({ output: output as Report["output"], work: { nodes, seconds: 0, probes: 0, hits: 0 } });
    }
  }

  /** A server that restarts may forget a job or its report. To add one that it still has does nothing. */
  addOldJobsAgain(): void {
    for (const job of this.jobs.values()) {
      if (job.isOld) this.add(job);
      job.isOld = true;
    }
  }

  failAll(error: unknown, isForGood: boolean): void {
    if (isForGood) this.end ??= error;
    for (const { reject } of this.jobs.values()) reject(error);
    this.jobs.clear();
  }

  private add({ id, task }: Job): void {
    if (this.link.isUp) this.queue.add(task.kind, encode(task), { jobId: id }).catch(this.link.hearError);
  }
}
