import { loadWeights, openEngine, shareEngine } from "../../engines/shared-engine.js";
import { asArbreError, messageOf } from "../../errors.js";
import type { Game } from "../../rules/games/game.js";
import { gameOfSpec, type Modules } from "../../rules/games/load.js";
import { Controls } from "./controls.js";
import { TaskRunner } from "./task-runner.js";
import type { Failure, Report, Task, WorkerSetup } from "./tasks.js";

/** What each of a host's threads runs. The game is loaded within the first task, so that a failure has someone to tell. */
export function createWorker(
  setup: WorkerSetup,
  modules: Modules,
): (thread: number, task: Task) => Promise<Report | Failure> {
  const runners: TaskRunner[] = [];
  let game: Game | undefined;

  function runnerFor(loaded: Game, thread: number): TaskRunner {
    const shared = "memory" in setup.engine ? setup.engine : shareEngine(setup.engine);
    if (setup.weights) loadWeights(shared, setup.weights);
    return new TaskRunner(
      loaded,
      openEngine(loaded, shared, thread),
      new Controls(setup.controls),
      thread,
      setup.graphBytes,
    );
  }

  return async (thread, task) => {
    try {
      game ??= await gameOfSpec(setup.spec, modules);
    } catch (error) {
      return {
        failure: { code: "WORKER_FAILED", message: `a worker thread cannot load the game: ${messageOf(error)}` },
      };
    }
    try {
      runners[thread] ??= runnerFor(game, thread);
      return runners[thread].run(task);
    } catch (error) {
      const { code, message } = asArbreError(error, "WORKER_FAILED");
      return { failure: { code, message } };
    }
  };
}
