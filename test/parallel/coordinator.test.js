// The coordinator over a pool that finishes tasks in any order, with tasks so small that it splits all the way down.

import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { openEngine } from "../../dist/src/engines/shared-engine.js";
import { loadGame, Position } from "../../dist/src/index.js";
import { Coordinator } from "../../dist/src/parallel/coordinator/coordinator.js";
import { Graph } from "../../dist/src/parallel/coordinator/graph.js";
import { Search } from "../../dist/src/parallel/coordinator/search.js";
import { SPLITS } from "../../dist/src/parallel/coordinator/splits.js";
import { Dispatcher } from "../../dist/src/parallel/pool/dispatcher.js";
import { UNKNOWN, WIN } from "../../dist/src/rules/values/value.js";
import { StopToken } from "../../dist/src/waiting.js";
import { ROOT } from "../support/command.js";
import { engineMemory } from "../support/engines.js";
import { after, minimax, worthOf } from "../support/minimax.js";
import { between, randomLine, randoms, seeded } from "../support/positions.js";
import { ShuffledPool } from "../support/shuffled-pool.js";

test.each([
  [{ size: "4x4" }, [0, 5]],
  [{ size: "5x3", line: 3, misere: true }, [0, 4]],
  [{ size: "4x4", cylinder: true }, [1, 5]],
  [{ game: "mnk", size: "4x3", misere: true }, [1, 3]],
  [{ game: "nim" }, [0, 2]],
  [{ game: join(ROOT, "examples/kalah.js") }, [13, 17]],
])("%o agrees with minimax", async (options, plies) => {
  const game = await loadGame(options);
  const valueAt = minimax(game);
  let tasksRun = 0;
  const property = fc.asyncProperty(
    randoms,
    between(1, 6),
    fc.boolean(),
    fc.boolean(),
    fc.boolean(),
    async (random, threads, weak, isCut, sharesWork) => {
      const { state } = Position.after(
        game,
        randomLine(game, random, plies[0] + random.below(plies[1] - plies[0] + 1)),
      );
      fc.pre(game.result(state) === undefined);
      // Two tables, as on a cluster: what a thread has proven may be news to the coordinator.
      const tables = [0, 1].map(() => engineMemory(game, 1, 2 ** 16));
      const engines = tables.map((table) => Object.assign(openEngine(game, table, 0), { taskNodes: 2, sharesWork }));
      const pool = new ShuffledPool(game, (thread) => engines[thread % 2], threads, random);
      const search = new Search(state, new StopToken());
      const limits = { nodes: isCut ? 1 + random.below(300) : undefined };
      const coordinator = new Coordinator({ game, engine: engines[0] }, new Dispatcher(pool));
      const tried = random.below(2) === 0 ? [] : [after(game, state, random.pick(game.moves(state)))];
      const { bounds, move } = await search.within(limits, () =>
        coordinator.solve(state, { weak, split: random.pick(["adaptive", ...SPLITS]), tried }, search),
      );
      tasksRun += pool.tasksRun;

      const value = valueAt(state);
      expect(bounds.min <= value && value <= bounds.max).toBe(true);
      expect(isCut || move !== undefined).toBe(true);
      if (!isCut && !weak) expect(bounds).toEqual({ min: value, max: value });
      if (move === undefined) return;
      const next = after(game, state, move);
      const worth = worthOf(game, state, next, valueAt(next));
      expect(bounds.min === bounds.max && !weak ? worth : Math.sign(worth)).toBe(
        bounds.min === bounds.max && !weak ? value : Math.sign(value),
      );
    },
  );
  await fc.assert(property, seeded(30));
  expect(tasksRun).toBeGreaterThan(100);
});

/** Solves the start of a game on one thread, and gives the bounds in the order that they were tested. */
async function boundsTested(game, engineChanges, known, goal) {
  const state = game.start();
  const engine = Object.assign(openEngine(game, engineMemory(game, 1, 2 ** 20), 0), engineChanges);
  const pool = new ShuffledPool(game, () => engine, 1, { below: () => 0 });
  const search = new Search(state, new StopToken());
  const rootFor = vi.spyOn(Graph.prototype, "rootFor");
  const coordinator = new Coordinator({ game, engine }, new Dispatcher(pool));
  const { bounds } = await search.within({}, () => coordinator.solve(state, goal, search, known));
  const tested = rootFor.mock.calls.flat();
  rootFor.mockRestore();
  expect(bounds).toEqual({ min: 0, max: 0 });
  return tested;
}

test("a solve that resumes with deep bounds soon gives up deepening, and asks who wins", async () => {
  const resumed = { min: -(WIN - 26), max: WIN - 27 };
  const tested = await boundsTested(await loadGame({ size: "6x5" }), { taskNodes: 2 }, resumed, {
    weak: true,
    split: "root",
  });
  expect(tested.slice(0, 2)).toEqual([1 - (WIN - 26), 1]);
});

test("deepening comes first for a score, and takes turns with the test of an outcome", async () => {
  const game = Object.assign(Object.create(await loadGame({ size: "6x5" })), { expectedNodes: () => 4e6 });
  const run = (weak) => boundsTested(game, { taskNodes: 16 }, UNKNOWN, { weak, split: "adaptive", valueOnly: true });
  const turnsOf = (tested) => tested.map((bound) => (bound === 0 || bound === 1 ? "o" : "d")).join("");
  expect(turnsOf(await run(false))).toMatch(/^d+o+$/);
  expect(turnsOf(await run(true))).toMatch(/od+o/);
});
