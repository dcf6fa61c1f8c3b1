// The proofs that a side cannot win: the breaker's game without gravity, and one claimed column with it.

import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_NODES } from "../../dist/src/engines/budget.js";
import { expectSoundTests, smallKernel } from "../support/engines.js";
import { minimax, reachable } from "../support/minimax.js";
import { latePosition, lineGame, randoms, seeded } from "../support/positions.js";
import { solve } from "../support/solvers.js";

/** With these, even an endgame gets the breaker's game, dominated moves and symmetric keys. */
const EAGER = { breakerHorizon: 0, dominationHorizon: 0, symmetryPlies: 999, localHorizon: 4 };

/** Returns how many positions were checked. */
function expectSoundFrom(game, engine, root) {
  const valueAt = minimax(game);
  const states = reachable(game, root).filter((state) => game.result(state) === undefined);
  for (const state of states) {
    const value = valueAt(state);
    expectSoundTests(game, engine, state, value, new Set([0, 1, value, value + 1]));
  }
  return states.length;
}

function holdsEverywhere(rules) {
  const game = lineGame(rules);
  expect(expectSoundFrom(game, smallKernel(game, EAGER), game.start())).toBeGreaterThan(1000);
}

test.each([
  { columns: 3, rows: 3, line: 3, gravity: false },
  { columns: 4, rows: 2, line: 3, gravity: false, cylinder: true },
  { columns: 2, rows: 5, line: 3, gravity: false, cylinder: true },
  { columns: 10, rows: 1, line: 3, gravity: false },
  { columns: 3, rows: 5, line: 3 },
])("draws are sound on every position of %o", holdsEverywhere);

test.for([
  { columns: 4, rows: 3, line: 3, gravity: false },
  { columns: 4, rows: 3, line: 4, gravity: false, cylinder: true },
  { columns: 3, rows: 4, line: 4, gravity: false, cylinder: true },
  { columns: 5, rows: 3, line: 5, cylinder: true },
  { columns: 5, rows: 3, line: 4 },
])("draws are sound on every position of the larger %o", { tags: "long" }, holdsEverywhere);

test.each([
  [{ columns: 6, rows: 5, gravity: false }, 8],
  [{ columns: 9, rows: 8, line: 5, gravity: false }, 8],
  [{ columns: 5, rows: 5, gravity: false, cylinder: true }, 8],
  [{ columns: 8, rows: 6, line: 5 }, 13],
  [{ columns: 9, rows: 7, line: 5, cylinder: true }, 13],
])("draws are sound in all that can follow late positions of %o", { tags: "long" }, (rules, empties) => {
  const game = lineGame(rules);
  const engine = smallKernel(game, EAGER);
  let checked = 0;
  const property = fc.property(randoms, (random) => {
    const root = latePosition(game, random, empties - random.below(2));
    if (root) checked += expectSoundFrom(game, engine, root);
  });
  fc.assert(property, seeded(10));
  expect(checked).toBeGreaterThan(1000);
});

test("one claimed column holds an odd board with no search", () => {
  // Only the middle row is left to the mover, and the follower claims a cell of it.
  const game = lineGame({ columns: 5, rows: 3, line: 5 });
  const state = game.setUp([2, 1, 2, 1], "first");
  expect(smallKernel(game, EAGER).search(state, 1, NO_NODES).max).toBe(0);
});

test.each([
  ["6x6", 5, "draw"],
  ["7x4", 4, "draw"],
  ["6x5", 4, "win"],
])("m,n,k on %s with lines of %i is a %s (Uiterwijk 2019; Hsu et al. 2020)", async (size, line, outcome) => {
  expect(await solve({ game: "mnk", size, line }, "start", { nodes: 2e6 })).toMatchObject({ outcome, exact: true });
});
