// The entry point of each thread in the pool.

import { workerData } from "piscina";
import { openEngine } from "../src/engines/shared-engine.js";
import { asArbreError, messageOf } from "../src/errors.js";
import type { Game } from "../src/games/game.js";
import { loadGame } from "../src/games/spec.js";
import { Controls } from "../src/pool/controls.js";
import { TaskRunner } from "../src/pool/task-runner.js";
import type { Failure, Report, Task, WorkerSetup } from "../src/pool/tasks.js";

const setup: WorkerSetup = workerData;
const controls = new Controls(setup.controls);
const runners: TaskRunner[] = [];
let game: Game | undefined;

/** The game is loaded within the first task. Piscina would leave its queue waiting for a worker that failed to start. */
export default async function run({ thread, ...task }: Task & { thread: number }): Promise<Report | Failure> {
  try {
    game ??= await loadGame(setup.spec);
  } catch (error) {
    return { failure: { code: "WORKER_FAILED", message: `a worker thread cannot load the game: ${messageOf(error)}` } };
  }
  try {
    runners[thread] ??= new TaskRunner(game, openEngine(game, setup.engine, thread), controls, thread);
    return runners[thread].run(task);
  } catch (error) {
    const { code, message } = asArbreError(error, "WORKER_FAILED");
    return { failure: { code, message } };
  }
}
