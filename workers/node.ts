// The entry point of each thread in the Piscina pool.

import { workerData } from "piscina";
import { nodeModules } from "../src/hosts/node/modules.js";
import type { Failure, Report, Task } from "../src/parallel/pool/tasks.js";
import { createWorker } from "../src/parallel/pool/worker.js";

const work = createWorker(workerData, nodeModules);

export default function run({ thread, task }: { thread: number; task: Task }): Promise<Report | Failure> {
  return work(thread, task);
}
