import { Budget } from "../../dist/src/engines/budget.js";
import { quickSolve } from "../../dist/src/engines/quick-solve.js";

/** A pool on one thread that runs its tasks in a random order, and reports them in another. */
export class ShuffledPool {
  taskSizes = { min: 1, max: 16 };
  tasksRun = 0;
  #steps = [];
  #stopped = new Set();

  /** @param engineOf gives each thread's engine, which may or may not share a table with the others */
  constructor(game, engineOf, threads, random) {
    Object.assign(this, { game, engineOf, threads, random });
  }

  run(thread, task) {
    this.#stopped.delete(thread);
    return new Promise((resolve) =>
      this.#later(() => {
        const report = this.#search(thread, task);
        this.#later(() => resolve(report));
      }),
    );
  }

  stop(thread) {
    this.#stopped.add(thread);
  }

  nodesSoFar() {
    return 0;
  }

  #later(step) {
    this.#steps.push(step);
    setImmediate(() => this.#steps.splice(this.random.below(this.#steps.length), 1)[0]());
  }

  /** Given a seeded source, it orders moves at random, as the worst adviser might. */
  #search(thread, { kind, input: { state, bound, weak }, limits }) {
    this.tasksRun++;
    // A stop may come too late to be seen.
    const budget = new Budget(limits, () => !this.#stopped.has(thread) || this.random.below(2) === 0);
    const engine = this.engineOf(thread);
    const output = {
      search: () => ({ bounds: engine.search(state, bound, budget) }),
      order: () =>
        this.random
          .shuffled?.(this.game.moves(state))
          .map((move) => ({ move, chance: this.random.below(100) / 100 })) ??
        engine.predictor.order(state, bound, 0, budget),
      solve: () => quickSolve(this.game, engine, state, weak, budget),
    }[kind]();
    return { output, work: { nodes: budget.nodes, seconds: 0, probes: 0, hits: 0 } };
  }
}
