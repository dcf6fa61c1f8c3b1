import { Meter } from "../../dist/src/engines/budget.js";
import { quickSolve } from "../../dist/src/search/quick-solve.js";

/** A pool on one thread that runs its tasks in a random order, and reports them in another. */
export class ShuffledPool {
  fewestSlices = 1;
  tasksRun = 0;
  #steps = [];
  #stopped = new Set();

  /** @param engineOf gives each lane's engine, which may or may not share a table with the others */
  constructor(game, engineOf, lanes, random) {
    Object.assign(this, { game, engineOf, lanes, random });
  }

  run(lane, task) {
    this.#stopped.delete(lane);
    return new Promise((resolve) =>
      this.#later(() => {
        const report = this.#search(lane, task);
        this.#later(() => resolve(report));
      }),
    );
  }

  stop(lane) {
    this.#stopped.add(lane);
  }

  nodesSoFar() {
    return 0;
  }

  #later(step) {
    this.#steps.push(step);
    setImmediate(() => this.#steps.splice(this.random.below(this.#steps.length), 1)[0]());
  }

  #search(lane, { kind, input: { state, bound, weak, nodes } }) {
    this.tasksRun++;
    // A stop may come too late to be seen.
    const meter = new Meter(() => !this.#stopped.has(lane) || this.random.below(2) === 0);
    meter.limit = nodes;
    const engine = this.engineOf(lane);
    const output =
      kind === "test" ? engine.test(state, bound, meter) : quickSolve(this.game, engine, state, weak, nodes, meter);
    return { output, work: { nodes: meter.nodes, seconds: 0, probes: 0, hits: 0 } };
  }
}
