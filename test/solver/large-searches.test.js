// Searches that are beyond minimax, and large enough for the predictor, the busy marks and splitting all to act.
/** @module-tag long */

import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../../dist/src/engines/budget.js";
import { KernelEngine } from "../../dist/src/engines/kernel-loader/kernel-engine.js";
import { quickSolve } from "../../dist/src/engines/quick-solve.js";
import { Position, randomPositions, Solver } from "../../dist/src/index.js";
import { kernelMemory } from "../support/engines.js";
import { asResult } from "../support/minimax.js";
import { randoms, seeded } from "../support/positions.js";

const LARGE = 100_000;
const TOO_LARGE = 1_000_000;

test.each([
  [{ size: "7x6" }, 8],
  [{ size: "8x5", cylinder: true }, 10],
  [{ size: "8x7", line: 5 }, 26],
  [{ size: "13x4" }, 18],
])("on %o, several threads with the predictor agree with one thread without it", async (rules, plies) => {
  const { game } = Position.parse("start", rules);
  // This memory is never given the weights.
  const plain = new KernelEngine(game, kernelMemory(game.rules, 1, 2 ** 24), 0);
  const solver = new Solver({ ...rules, threads: 4, table: "1MB" });
  const property = fc.asyncProperty(randoms, async (random) => {
    for (const position of randomPositions({ ...rules, plies, count: 5000, seed: random.below(2 ** 31) })) {
      const budget = new Budget({ nodes: TOO_LARGE });
      const { bounds } = quickSolve(game, plain, position.state, false, budget);
      if (budget.nodes < LARGE || bounds.min < bounds.max) continue;
      await solver.clear();
      const result = await solver.solve(position, { split: random.pick(["adaptive", "adaptive", "root"]) });
      return void expect(result).toMatchObject({ exact: true, ...asResult(bounds.min) });
    }
    expect.fail("no position took a large search");
  });
  await fc.assert(property, seeded(3)).finally(() => solver.close());
});
