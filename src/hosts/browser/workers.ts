import type { Failure, Report, Task, WorkerSetup, Workers } from "../../parallel/pool/tasks.js";

/** One Web Worker, which is made anew after it has died or been ended. */
class Thread {
  private worker?: Worker;
  private abandon?: (reason: unknown) => void;

  constructor(
    private readonly url: string,
    private readonly setup: WorkerSetup,
  ) {}

  run(thread: number, task: Task, signal?: AbortSignal): Promise<Report | Failure> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const isNew = this.worker === undefined;
      this.worker ??= new Worker(this.url, { type: "module" });
      this.abandon = reject;
      this.worker.onmessage = ({ data }) => resolve(data);
      this.worker.onerror = ({ message }) =>
        this.end(new Error(message ?? "the worker did not load: the page's policy must allow blob: workers"));
      signal?.addEventListener("abort", () => this.end(signal.reason));
      this.worker.postMessage({ setup: isNew ? this.setup : undefined, thread, task });
    });
  }

  end(reason: unknown): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.abandon?.(reason);
  }
}

export async function startWebWorkers(setup: WorkerSetup, count: number): Promise<Workers> {
  const { default: source } = await import("#assets/worker");
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const threads = Array.from({ length: count }, () => new Thread(url, setup));
  let isClosed = false;
  return {
    run: (thread, task, signal) =>
      isClosed ? Promise.reject(new Error("closed")) : threads[thread % count].run(thread, task, signal),
    async close() {
      isClosed = true;
      for (const thread of threads) thread.end(new Error("closed"));
      URL.revokeObjectURL(url);
    },
  };
}
