import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_NODES } from "../../dist/src/engines/budget.js";
import { Position } from "../../dist/src/index.js";
import { ROOT } from "../support/command.js";
import { smallKernel } from "../support/engines.js";
import { minimax, reachable } from "../support/minimax.js";
import { latePosition, lineGame, randoms, seeded } from "../support/positions.js";

/** With no nodes to spend, only the static rules speak. Returns how many tests they decided. */
function expectSoundRules(game, engine, root) {
  const valueAt = minimax(game);
  let decided = 0;
  for (const state of reachable(game, root).filter((one) => game.result(one) === undefined)) {
    const value = valueAt(state);
    for (const bound of new Set([0, 1, value])) {
      const { min, max } = engine.search(state, bound, NO_NODES);
      if (min > value || value > max) expect.fail(`got ${min} to ${max} for ${value}\n${game.draw(state)}`);
      if (min >= bound || max < bound) decided++;
    }
  }
  return decided;
}

const BOARDS = [
  { columns: 7, rows: 6 },
  { columns: 6, rows: 7 },
  { columns: 9, rows: 4 },
  { columns: 5, rows: 5, cylinder: true },
  { columns: 13, rows: 5, line: 5 },
  { columns: 6, rows: 7, line: 5 },
  { columns: 4, rows: 9 },
  { columns: 13, rows: 4 },
  { columns: 8, rows: 8 },
];

function holdsAfterLatePositions(rules, runs, empties) {
  const game = lineGame(rules);
  const engine = smallKernel(game);
  let decided = 0;
  const property = fc.property(randoms, (random) => {
    const root = latePosition(game, random, empties - random.below(2));
    if (root) decided += expectSoundRules(game, engine, root);
  });
  fc.assert(property, seeded(runs));
  expect(decided).toBeGreaterThan(1000);
}

test.each(BOARDS)("the reply rules hold in all that can follow late positions of %o", { tags: "long" }, (rules) => {
  holdsAfterLatePositions(rules, 20, 12);
});

test.for(BOARDS)(
  "the reply rules hold in all that can follow earlier positions of %o",
  { tags: ["long", "thorough"] },
  (rules) => {
    holdsAfterLatePositions(rules, 5, 15);
  },
);

test("the reply rules hold in every position of 4x5", { tags: ["long", "thorough"] }, () => {
  const game = lineGame({ columns: 4, rows: 5 });
  expect(expectSoundRules(game, smallKernel(game), game.start())).toBeGreaterThan(1e6);
});

test("the kernel settles each board that the manual draws, and minimax agrees", () => {
  const page = readFileSync(join(ROOT, "docs/search.md"), "utf8");
  const drawings = page
    .slice(page.indexOf("## The reply rules"), page.indexOf("## The breaker"))
    .match(/(?:^\d {2}(?:[.+xo] ?){4}.*\n)+/gm);
  expect(drawings).toHaveLength(15);
  for (const drawing of drawings) {
    const rows = drawing.match(/(?<=^\d {2})(?:[.+xo] ?){4}/gm).join("\n");
    const { game, state, toMove } = Position.parse(rows.replaceAll("+", "."), { misere: drawing.includes("misère") });
    const { max } = smallKernel(game).search(state, 1, NO_NODES);
    expect(drawing).toContain(toMove === "first" ? "x to move" : "o to move");
    expect([max <= 0, minimax(game)(state) <= max]).toEqual([true, true]);
  }
});
