import { pathToFileURL } from "node:url";
import type { WorkerSetup, Workers } from "../../parallel/pool/tasks.js";
import { packageFile } from "./package-files.js";

/** A Piscina pool. It replaces a thread that dies, and ends one whose task is aborted. */
export async function startPiscina(setup: WorkerSetup, count: number): Promise<Workers> {
  const filename = pathToFileURL(packageFile("dist/bundle/node/loader.cjs")).href;
  const { Piscina, queueOptionsSymbol } = await import("piscina");
  const piscina = new Piscina({
    filename,
    workerData: setup,
    minThreads: count,
    maxThreads: count,
    recordTiming: false,
    // A thread's number keeps to one worker, whose cache holds that thread's own table.
    loadBalancer: (task, workers) => {
      const { thread } = Reflect.get(task, queueOptionsSymbol) as { thread: number };
      return [workers[thread % count], ...workers].find((worker) => worker?.currentUsage === 0) ?? null;
    },
  });

  // If no worker can start, Piscina only emits an error, and its queue waits for ever.
  let cannotStart: Error | undefined;
  const waiting = new Set<(error: Error) => void>();
  piscina.on("error", (error: Error) => {
    if (piscina.threads.length > 0) return;
    cannotStart = error;
    for (const reject of waiting) reject(error);
  });
  return {
    run: (thread, task, signal) =>
      new Promise((resolve, reject) => {
        if (cannotStart) throw cannotStart;
        waiting.add(reject);
        piscina
          .run({ thread, task, [queueOptionsSymbol]: { thread } }, { signal })
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    close: () => piscina.destroy(),
  };
}
