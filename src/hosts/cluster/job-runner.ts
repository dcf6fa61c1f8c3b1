import type { Job, Worker } from "bullmq";
import { messageOf } from "../../errors.js";
import { Search } from "../../parallel/coordinator/search.js";
import { runTogether } from "../../parallel/coordinator/unsplit-task.js";
import type { WorkerSession } from "../../solver/session/host.js";
import { StopToken } from "../../waiting.js";
import type { Link } from "./link.js";
import { decode, LANES, type News, pagesOf, taskOf } from "./protocol.js";

/** How often the others hear what a running job has proven. */
const JOURNAL_MILLISECONDS = 25;

/** A worker's service to one solve. A job that comes as the worker leaves is dropped, like one that is cancelled. */
export class JobRunner {
  nodes = 0;
  readonly means;
  private readonly workers: Worker<string>[];
  private listeners = 1;

  constructor(
    private readonly link: Link,
    private readonly session: WorkerSession,
    private readonly solve: string,
  ) {
    const { threads, tableBytes, engine } = session;
    this.means = { threads, tableBytes, parts: engine.sharesWork ? 1 : threads, rows: threads };
    this.workers = LANES.map((lane) =>
      link.worker(solve, lane, this.means[lane], async (job, _lock, signal) => {
        const isDropped = (): unknown => signal?.aborted || this.workers[0].closing;
        const excuse = (error: unknown) => (isDropped() ? { nodes: 0 } : { failure: messageOf(error) });
        const report = await this.run(job, threads / this.means[lane], signal).catch(excuse);
        void link.publish(`reports.${solve}`, { job: job.id, ...report });
      }),
    );
  }

  hear(news: News): void {
    const { workers, link, session } = this;
    if ("cancel" in news) for (const worker of workers) worker.cancelJob(news.cancel);
    if ("journal" in news && news.author !== link.relay.nodeId) session.engine.journal?.remember(pagesOf(news));
  }

  async end(): Promise<void> {
    for (const worker of this.workers) worker.cancelAllJobs();
    await Promise.all(this.workers.map((worker) => worker.close(true)));
    await this.session.close();
  }

  private async run({ data }: Job<string>, threads: number, signal?: AbortSignal): Promise<object> {
    const { issues, output: task } = decode(taskOf(this.session.game), data);
    if (issues) throw new Error(`the job is malformed: ${issues[0].message}`);
    const tell = (): void => void (task.kind !== "rows" && this.tellJournal());
    const timer = setInterval(tell, JOURNAL_MILLISECONDS);
    return StopToken.during(signal, async (token) => {
      const search = new Search(this.session.game.start(), token);
      const [output] = await search.within({}, () => runTogether(this.session.dispatcher, search, task, threads));
      this.nodes += search.nodes;
      // The journal goes before the report, so that whoever gets the rest of this job has it.
      tell();
      return { nodes: search.nodes, output };
    }).finally(() => clearInterval(timer));
  }

  private async tellJournal(): Promise<void> {
    const { link, solve, session } = this;
    const pages = session.engine.journal?.read(this.listeners * session.threads) ?? [];
    if (pages.every(({ length }) => length === 0)) return;
    const journal = pages.map((page) => Buffer.from(page).toString("base64"));
    this.listeners = (await link.publish(`news.${solve}`, { solve, author: link.relay.nodeId, journal })) ?? 1;
  }
}
