// The coordinator over a pool that finishes tasks in any order, with tasks so small that it splits all the way down.

import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { openEngine } from "../../dist/src/engines/shared-engine.js";
import { loadGame, Position } from "../../dist/src/index.js";
import { Coordinator } from "../../dist/src/parallel/coordinator/coordinator.js";
import { Search } from "../../dist/src/parallel/coordinator/search.js";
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
      const { bounds, move } = await search.within(limits, () =>
        coordinator.solve(state, { weak, split: "adaptive" }, search),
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

test("a solve that resumes with deep bounds gives up deepening, and asks who wins", async () => {
  const game = await loadGame({ size: "6x5" });
  const state = game.start();
  const engine = Object.assign(openEngine(game, engineMemory(game, 1, 2 ** 20), 0), { taskNodes: 2 });
  const pool = new ShuffledPool(game, () => engine, 1, { below: () => 0 });
  const search = new Search(state, new StopToken());
  const resumed = { min: -(WIN - 26), max: WIN - 27 };
  const tests = [];
  const goal = { weak: true, split: "root", onBounds: (known) => tests.push({ known, nodesBefore: search.nodes }) };
  const coordinator = new Coordinator({ game, engine }, new Dispatcher(pool));
  const { bounds } = await search.within({}, () => coordinator.complete(state, { bounds: resumed }, goal, search));

  expect(bounds).toEqual({ min: 0, max: 0 });
  expect(tests[1].known).toEqual(resumed);
  expect(tests[1].nodesBefore).toBeLessThan(1000);
});

test.each([
  ["comes before deepening if it looks cheap", 1e6, false],
  ["waits for deepening if it looks costly", 1e9, true],
  ["gives way to deepening if it only looked cheap", 1, true],
])("the outcome %s", async (_, guess, deepens) => {
  const game = Object.assign(await loadGame({ size: "5x4" }), { expectedNodes: () => 1e12 });
  const state = game.start();
  const engine = Object.assign(openEngine(game, engineMemory(game, 1, 2 ** 20), 0), { expectedNodes: () => guess });
  const pool = new ShuffledPool(game, () => engine, 1, { below: () => 0 });
  const search = new Search(state, new StopToken());
  const onBounds = vi.fn();
  const goal = { weak: true, split: "root", valueOnly: true, onBounds };
  const coordinator = new Coordinator({ game, engine }, new Dispatcher(pool));
  const { bounds } = await search.within({}, () => coordinator.complete(state, { bounds: UNKNOWN }, goal, search));

  expect(bounds).toEqual({ min: 0, max: 0 });
  // The outcome alone takes two tests.
  expect(onBounds.mock.calls.length > 2).toBe(deepens);
});
