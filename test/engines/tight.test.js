// A board of up to 64 cells does without the spare row. It must know just what the same board knows with it.

import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget, NO_NODES } from "../../dist/src/engines/budget.js";
import { KernelEngine } from "../../dist/src/engines/kernel-loader/kernel-engine.js";
import { Position } from "../../dist/src/index.js";
import { expectSoundTests, kernelMemory } from "../support/engines.js";
import { minimax, reachable, WIN } from "../support/minimax.js";
import { latePosition, lineGame, randoms, seeded } from "../support/positions.js";

const BOARDS = [
  { columns: 13, rows: 4 },
  { columns: 8, rows: 8 },
  { columns: 6, rows: 10 },
  { columns: 16, rows: 4, line: 5 },
  { columns: 9, rows: 7, line: 5 },
  { columns: 19, rows: 3 },
  { columns: 12, rows: 5, misere: true },
  { columns: 8, rows: 8, cylinder: true },
  { columns: 9, rows: 7, line: 5, cylinder: true },
];

function kernelFor(game, prefersTight, tableBytes = 2 ** 20) {
  const shared = kernelMemory(game.rules, 1, tableBytes, {
    prefersTight,
    partitions: false,
    localHorizon: 6,
    symmetryPlies: 999,
  });
  expect(shared.layout.stride).toBe(game.rules.rows + (prefersTight ? 0 : 1));
  return new KernelEngine(game, shared, 0);
}

test.each(BOARDS)("on %o, both layouts prove the same, with and without a search", (rules) => {
  const game = lineGame(rules);
  const [ruled, searched] = [0, 1].map(() => [true, false].map((isTight) => kernelFor(game, isTight)));
  let decided = 0;
  const property = fc.property(randoms, (random) => {
    const state = latePosition(game, random, 8 + random.below(30)) ?? game.start();
    for (const bound of [0, 1, WIN - 2 - random.below(12)]) {
      const [tight, spare] = ruled.map((engine) => engine.search(state, bound, NO_NODES));
      expect(tight).toEqual(spare);
      const [one, other] = searched.map((engine) => engine.search(state, bound, new Budget({ nodes: 500 })));
      expect(Math.max(one.min, other.min)).toBeLessThanOrEqual(Math.min(one.max, other.max));
      if (one.min >= bound || one.max < bound) decided++;
    }
  });
  fc.assert(property, seeded(60));
  expect(decided).toBeGreaterThan(60);
});

test.each([2 ** 16, 2 ** 27])(
  "in a table of %i bytes, a key tells a full column from one that is not",
  (tableBytes) => {
    for (const game of BOARDS.slice(0, 3).map(lineGame)) {
      const { columns, rows } = game.rules;
      const engine = kernelFor(game, true, tableBytes);
      for (let column = 0; column < columns; column++) {
        // The mover's stone on top of the one has the same bit as the mark of height in the other.
        const full = Position.after(game, Array(rows).fill(column)).state.with(column * rows + rows - 1, 1);
        const short = full.with(column * rows + rows - 1, 0);
        const isKnown = (state) => engine.search(state, 1, NO_NODES).max === 0;
        engine.remember(full, { min: 0, max: 0 });
        expect([isKnown(full), ...game.symmetries(full).map(isKnown), isKnown(short)]).toEqual([true, true, false]);
      }
    }
  },
);

test.each([
  { columns: 4, rows: 4 },
  { columns: 5, rows: 3 },
  { columns: 4, rows: 4, misere: true },
  { columns: 4, rows: 4, cylinder: true },
  { columns: 3, rows: 5, cylinder: true },
])("the tight kernel agrees with minimax on every position of %o", { tags: "long" }, (rules) => {
  const game = lineGame(rules);
  const [engine, valueAt] = [kernelFor(game, true), minimax(game)];
  for (const state of reachable(game).filter((one) => game.result(one) === undefined)) {
    expectSoundTests(game, engine, state, valueAt(state), [valueAt(state), valueAt(state) + 1]);
  }
});
