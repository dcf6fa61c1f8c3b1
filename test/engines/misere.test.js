// The rules of misère under gravity: the pairing with its refutations and its bound on the length, and avoidance.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget, NO_NODES } from "../../dist/src/engines/budget.js";
import { fitsKernel } from "../../dist/src/engines/kernel-loader/layout.js";
import { quickSolve } from "../../dist/src/engines/quick-solve.js";
import { Position } from "../../dist/src/index.js";
import { ROOT } from "../support/command.js";
import { smallKernel } from "../support/engines.js";
import { minimax, reachable, WIN } from "../support/minimax.js";
import { latePosition, lineGame, randoms, seeded } from "../support/positions.js";

/** With no nodes to spend, only the static rules speak. Returns how many bounds on the length they decided. */
function expectSoundRules(game, engine, root) {
  const valueAt = minimax(game);
  let decided = 0;
  for (const state of reachable(game, root).filter((one) => game.result(one) === undefined)) {
    const value = valueAt(state);
    // A rule that is wrong claims just more than the truth, or just less.
    const lastPly = WIN - game.count(state, 0);
    for (const bound of new Set([0, 1, value, value + 1, lastPly + 2, -lastPly - 2])) {
      const { min, max } = engine.search(state, bound, NO_NODES);
      if (min > value || value > max) expect.fail(`got ${min} to ${max} for ${value}\n${game.draw(state)}`);
      if (Math.abs(bound) > 1 && (min >= bound || max < bound)) decided++;
    }
  }
  return decided;
}

function holdsAfterLatePositions(rules, runs) {
  const game = lineGame({ ...rules, misere: true });
  const engine = smallKernel(game);
  let decided = 0;
  const property = fc.property(randoms, (random) => {
    const root = latePosition(game, random, 12 - random.below(2));
    if (root) decided += expectSoundRules(game, engine, root);
  });
  fc.assert(property, seeded(runs));
  expect(decided).toBeGreaterThan(500);
}

test("the rules hold in all that can follow late positions of 7x6", () => {
  holdsAfterLatePositions({}, 12);
});

test.for([
  { columns: 8, rows: 5 },
  { columns: 6, rows: 7 },
  { columns: 9, rows: 7 },
  { columns: 16, rows: 4 },
  { columns: 13, rows: 5, line: 5 },
  { columns: 6, rows: 5, cylinder: true },
  { columns: 3, rows: 7, cylinder: true },
  { columns: 4, rows: 5, line: 3 },
  { columns: 9, rows: 4, slices: 3 },
])("and of %o", { tags: "long" }, (rules) => {
  holdsAfterLatePositions(rules, 12);
});

test.for([
  { columns: 4, rows: 4 },
  { columns: 5, rows: 3 },
  { columns: 3, rows: 5, line: 3 },
  { columns: 5, rows: 3, line: 3, cylinder: true },
])("the rules hold in every position of %o", { tags: "long" }, (rules) => {
  const game = lineGame({ ...rules, misere: true });
  expect(expectSoundRules(game, smallKernel(game), game.start())).toBeGreaterThan(1000);
});

test("every board from 4x4 has the outcome that Steele and Larremore give, at once", { tags: "long" }, () => {
  const sides = Array.from({ length: 16 }, (_, index) => index + 4);
  const games = sides.flatMap((columns) => sides.map((rows) => lineGame({ columns, rows, misere: true })));
  for (const game of games.filter(({ rules }) => fitsKernel(rules))) {
    const { bounds } = quickSolve(game, smallKernel(game), game.start(), true, new Budget({ nodes: 1000 }));
    expect([game.name, bounds.min > 0, bounds.max < 0]).toEqual([
      game.name,
      game.cells % 2 === 1,
      game.cells % 2 === 0,
    ]);
  }
});

test("avoidance holds the board that the manual draws", () => {
  const page = readFileSync(join(ROOT, "docs/search.md"), "utf8");
  const rows = page.slice(page.indexOf("## Avoidance")).match(/(?<=^\d {2})(?:[-.xo] ?){4}/gm);
  const { game, state } = Position.parse(rows.slice(0, 4).join("\n").replaceAll("-", "."), { misere: true });
  expect(smallKernel(game).search(state, 0, NO_NODES).min).toBe(0);
});
