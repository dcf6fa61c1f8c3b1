import { loadWeights, openEngine, type SharedEngine, shareEngine } from "../../engines/shared-engine.js";
import { asArbreError, messageOf } from "../../errors.js";
import type { Game } from "../../rules/games/game.js";
import { gameOfSpec, type Modules } from "../../rules/games/load.js";
import { Controls } from "./controls.js";
import { Lockstep } from "./lockstep.js";
import { TaskRunner } from "./task-runner.js";
import type { Failure, Report, Task, WorkerSetup } from "./tasks.js";

/** What each of a host's threads runs. The game is loaded within the first task, so that a failure has someone to tell. */
export function createWorker(
  setup: WorkerSetup,
  modules: Modules,
): (thread: number, task: Task) => Promise<Report | Failure> {
  const runners: TaskRunner[] = [];
  let game: Game | undefined;
  let shared: SharedEngine | undefined;
  let hasWeights = false;

  function runnerFor(loaded: Game, thread: number, { weights }: Task): TaskRunner {
    shared ??= "memory" in setup.engine ? setup.engine : shareEngine(setup.engine);
    if (weights && !hasWeights) loadWeights(shared, weights);
    hasWeights ||= weights !== undefined;
    if (!runners[thread]) {
      const engine = openEngine(loaded, shared, thread);
      const lockstep = setup.lockstep && new Lockstep(setup.lockstep, engine.taskNodes);
      runners[thread] = new TaskRunner(
        loaded,
        engine,
        new Controls(setup.controls),
        thread,
        setup.graphBytes,
        lockstep,
      );
    }
    return runners[thread];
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
      return runnerFor(game, thread, task).run(task);
    } catch (error) {
      const { code, message } = asArbreError(error, "WORKER_FAILED");
      return { failure: { code, message } };
    }
  };
}
