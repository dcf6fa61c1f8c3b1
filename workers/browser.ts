// The entry point of each Web Worker. Its first message brings the setup.

import { browserModules } from "../src/hosts/browser/modules.js";
import type { Task, WorkerSetup } from "../src/parallel/pool/tasks.js";
import { createWorker } from "../src/parallel/pool/worker.js";

let work: ReturnType<typeof createWorker>;

addEventListener("message", async ({ data }: MessageEvent<{ setup?: WorkerSetup; thread: number; task: Task }>) => {
  if (data.setup) work = createWorker(data.setup, browserModules);
  postMessage(await work(data.thread, data.task));
});
