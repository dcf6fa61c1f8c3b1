// The entry point of each thread in the pool.

import { workerData } from "piscina";
import { openEngine } from "../src/engines/shared-engine.js";
import { asArbreError } from "../src/errors.js";
import { loadGame } from "../src/games/spec.js";
import { Controls } from "../src/pool/controls.js";
import { TaskRunner } from "../src/pool/task-runner.js";
import type { Failure, Report, Task, WorkerSetup } from "../src/pool/tasks.js";

const setup: WorkerSetup = workerData;
const game = await loadGame(setup.spec);
const controls = new Controls(setup.controls);
const runners: TaskRunner[] = [];

export default function run({ lane, ...task }: Task & { lane: number }): Report | Failure {
  try {
    runners[lane] ??= new TaskRunner(game, openEngine(game, setup.engine, lane), controls, lane);
    return runners[lane].run(task);
  } catch (error) {
    const { code, message } = asArbreError(error, "WORKER_FAILED");
    return { failure: { code, message } };
  }
}
