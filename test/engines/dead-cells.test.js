import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Position } from "../../dist/src/index.js";
import { ROOT } from "../support/command.js";
import { expectSoundTests, smallKernel } from "../support/engines.js";
import { minimax, reachable } from "../support/minimax.js";
import { latePosition, lineGame, randoms, seeded } from "../support/positions.js";

/** A move that is wrongly dropped shows only where no other is as good, so every position that can follow is asked. */
function expectNoGoodMoveDropped(rules, runs, empties) {
  const game = lineGame(rules);
  const engine = smallKernel(game);
  let asked = 0;
  const property = fc.property(randoms, (random) => {
    const root = latePosition(game, random, empties - random.below(2));
    if (!root) return;
    const valueAt = minimax(game);
    for (const state of reachable(game, root).filter((one) => game.result(one) === undefined)) {
      const value = valueAt(state);
      expectSoundTests(game, engine, state, value, [random.below(2), value]);
      asked++;
    }
  });
  fc.assert(property, seeded(runs));
  expect(asked).toBeGreaterThan(1000);
}

test("no good move is dropped after late positions of 9x4", () => {
  expectNoGoodMoveDropped({ columns: 9, rows: 4 }, 40, 11);
});

test.for([
  { columns: 13, rows: 4 },
  { columns: 8, rows: 5 },
  { columns: 7, rows: 6 },
  { columns: 5, rows: 9 },
  { columns: 9, rows: 7 },
  { columns: 13, rows: 5 },
  { columns: 5, rows: 6, cylinder: true },
  { columns: 8, rows: 5, line: 5 },
  { columns: 4, rows: 5, line: 3 },
  { columns: 3, rows: 6, line: 3, cylinder: true },
])("no good move is dropped after late positions of %o", { tags: "long" }, (rules) => {
  expectNoGoodMoveDropped(rules, 30, 12);
});

test("the kernel puts last the moves that the manual drops", () => {
  const page = readFileSync(join(ROOT, "docs/search.md"), "utf8");
  const rows = page
    .slice(page.indexOf("## Dead cells"))
    .match(/(?<=^\d {2})(?:[-.xo] ?){4}/gm)
    .slice(0, 4);
  const { game, state } = Position.parse(rows.join("\n").replaceAll("-", "."));
  const dropped = rows.filter((row) => row.includes("-")).map((row) => row.indexOf("-") / 2);
  expect(smallKernel(game).orderedMoves(state, 0).slice(1).sort()).toEqual(dropped.sort());
});
