// Three dimensions: the kernel, its chains and its threat-space search, against plain minimax.

import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget, NO_NODES } from "../../dist/src/engines/budget.js";
import { GeneralEngine } from "../../dist/src/engines/general/general-engine.js";
import { shareTable } from "../../dist/src/engines/general/shared-table.js";
import { fitsKernel } from "../../dist/src/engines/kernel-loader/layout.js";
import { quickSolve } from "../../dist/src/engines/quick-solve.js";
import { Position, randomPositions } from "../../dist/src/index.js";
import { expectSoundTests, smallKernel } from "../support/engines.js";
import { minimax, reachable } from "../support/minimax.js";
import { between, latePosition, lineGame, randoms, seeded, solidRules } from "../support/positions.js";
import { solve } from "../support/solvers.js";

const SCORE_FOUR = { columns: 16, rows: 4, slices: 4 };
const unfinished = (game, root) => reachable(game, root).filter((state) => game.result(state) === undefined);

test.each([
  { columns: 6, rows: 2, slices: 2, line: 3 },
  { columns: 4, rows: 3, slices: 2, line: 3 },
  { columns: 6, rows: 2, slices: 3, line: 3, misere: true },
  { columns: 9, rows: 1, slices: 3, line: 3, gravity: false },
  { columns: 4, rows: 2, slices: 2, line: 2, gravity: false, misere: true },
  { columns: 4, rows: 4, slices: 4 },
])("the kernel agrees with minimax on every position of %o", { tags: "long" }, (rules) => {
  const game = lineGame(rules);
  const valueAt = minimax(game);
  const engines = [false, true].map((prefersTight) => smallKernel(game, { prefersTight, symmetryPlies: 999 }));
  for (const [index, state] of unfinished(game).entries())
    expectSoundTests(game, engines[index % 2], state, valueAt(state), [valueAt(state), valueAt(state) + 1]);
});

test.each([SCORE_FOUR, { columns: 20, rows: 3, slices: 4 }, { columns: 15, rows: 5, slices: 3, line: 5 }])(
  "the reply rules hold in all that can follow late positions of %o",
  { tags: "long" },
  (rules) => {
    const game = lineGame(rules);
    const engine = smallKernel(game);
    let decided = 0;
    const property = fc.property(randoms, (random) => {
      const [root, valueAt] = [latePosition(game, random, 12 - random.below(2)), minimax(game)];
      for (const state of root ? unfinished(game, root) : []) {
        for (const bound of new Set([0, 1, valueAt(state)])) {
          const { min, max } = engine.search(state, bound, NO_NODES);
          if (min > valueAt(state) || valueAt(state) > max) expect.fail(`got ${min} to ${max}\n${game.draw(state)}`);
          if (min >= bound || max < bound) decided++;
        }
      }
    });
    fc.assert(property, seeded(12));
    expect(decided).toBeGreaterThan(1000);
  },
);

test("what threat-space search finds is true, and so is what it leaves in the table", () => {
  const rules = solidRules({ misere: fc.constant(false), line: between(3, 4) }).filter(fitsKernel);
  let found = 0;
  const property = fc.property(rules, randoms, (chosen, random) => {
    const game = lineGame(chosen);
    const [engine, valueAt] = [smallKernel(game, { localHorizon: random.pick([0, 16]) }), minimax(game)];
    const root = latePosition(game, random, chosen.gravity ? 10 : 8);
    for (const state of random.shuffled(root ? unfinished(game, root) : []).slice(0, 200)) {
      for (const bound of [0, 1]) {
        const known = engine.search(state, bound, NO_NODES);
        const { min, max } = engine.searchThreatSpace(state, bound, new Budget({ nodes: 1 + random.below(300) }));
        for (const each of [known, { min, max }])
          expect(each.min <= valueAt(state) && valueAt(state) <= each.max).toBe(true);
        if (max - min < known.max - known.min) found++;
      }
    }
  });
  fc.assert(property, seeded(60));
  expect(found).toBeGreaterThan(20);
});

test.each([
  [{ size: "4x4x4" }, 44, 30],
  [{ size: "3x4x3", line: 3, misere: true }, 20, 10],
  [{ game: "mnk", size: "4x4x4", line: 4 }, 26, 20],
  [{ game: "mnk", size: "4x3x3", line: 4 }, 22, 10],
])("the general engine agrees on %o, deeper than minimax can go", { tags: "long" }, (options, plies, count) => {
  const { game } = Position.parse("start", options);
  const engines = [smallKernel(game), new GeneralEngine(game, shareTable(2 ** 24))];
  let compared = 0;
  for (const { state } of randomPositions({ ...options, plies, count, minDistance: 3 })) {
    const threats = engines[0].searchThreatSpace
      ? [0, 1].map((bound) => engines[0].searchThreatSpace(state, bound, new Budget({ nodes: 2000 })))
      : [];
    const [ours, theirs] = engines.map(
      (engine) => quickSolve(game, engine, state, false, new Budget({ nodes: 2e5 })).bounds,
    );
    for (const { min, max } of [ours, ...threats])
      expect(Math.max(min, theirs.min)).toBeLessThanOrEqual(Math.min(max, theirs.max));
    if (theirs.min === theirs.max) compared++;
  }
  expect(compared).toBeGreaterThan(count / 2);
});

test("threat-space search wins an opening of Qubic, and names a move that keeps the win", {
  tags: "long",
}, async () => {
  const qubic = { game: "mnk", size: "4x4x4", line: 4 };
  const { outcome, bestMove } = await solve(qubic, "a1,h4,d1,b1", { weak: true });
  expect(outcome).toBe("win");
  expect(await solve(qubic, `a1,h4,d1,b1,${bestMove}`, { weak: true })).toMatchObject({ outcome: "loss" });
});
