import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget, NO_NODES } from "../../dist/src/engines/budget.js";
import { GeneralEngine } from "../../dist/src/engines/general/general-engine.js";
import { shareTable } from "../../dist/src/engines/general/shared-table.js";
import { KernelEngine } from "../../dist/src/engines/kernel-loader/kernel-engine.js";
import { analyseFrom, nearbyDraw } from "../../dist/src/engines/retrograde/analysis.js";
import { withoutPause } from "../../dist/src/engines/retrograde/induction.js";
import { PopOut } from "../../dist/src/rules/games/popout.js";
import { expectSoundTests, kernelMemory } from "../support/engines.js";
import { after, iteratedMinimax, reachable, WIN } from "../support/minimax.js";
import { between, randomLine, randoms, STANDARD, seeded } from "../support/positions.js";
import { solve } from "../support/solvers.js";

const popOut = (rules) => new PopOut({ ...STANDARD, popout: true, ...rules });
const kernelFor = (game, bytes = 2 ** 20) => new KernelEngine(game, kernelMemory(game.rules, 1, bytes), 0);
const coloured = (game) => withoutPause(analyseFrom(game, game.start(), new Budget(), 2 ** 30));

/** The kernel must find each win and loss at its distance, and no end to a draw within `plies`. */
function expectAgreement(game, valueAt, plies, engine = kernelFor(game)) {
  const states = reachable(game).filter((state) => game.result(state) === undefined);
  for (const state of states) {
    const value = valueAt(state);
    expectSoundTests(game, engine, state, value, value === 0 ? [WIN - plies, plies - WIN] : [value, value + 1]);
  }
  return states;
}

test.each([
  { columns: 3, rows: 3, line: 3 },
  { columns: 4, rows: 2, line: 3 },
  { columns: 4, rows: 2, line: 4, cylinder: true },
  { columns: 2, rows: 4, line: 3, cylinder: true },
  { columns: 1, rows: 6, line: 2 },
  { columns: 6, rows: 1, line: 3 },
])("the kernel and retrograde analysis agree with minimax on every position of PopOut %o", (rules) => {
  const game = popOut(rules);
  const [valueAt, colourAt] = [iteratedMinimax(game), coloured(game)];
  const states = expectAgreement(game, valueAt, 30);
  expect(states.map(colourAt)).toEqual(states.map(valueAt));
});

test("the kernel agrees with retrograde analysis on every position of 4x4", { tags: ["long", "thorough"] }, () => {
  const game = popOut({ columns: 4, rows: 4 });
  const valueAt = coloured(game);
  expect(expectAgreement(game, valueAt, 70, kernelFor(game, 2 ** 25)).length).toBeGreaterThan(100_000);
  expect(valueAt(game.start())).toBe(0);
});

test("the kernel agrees with the general engine on large and wide boards", () => {
  const rules = fc.record({
    columns: between(5, 12),
    rows: between(3, 8),
    line: between(3, 5),
    cylinder: fc.boolean(),
  });
  const property = fc.property(rules, randoms, (chosen, random) => {
    const game = popOut(chosen);
    const moves = randomLine(game, random, 5 + random.below(60)).slice(0, -1 - random.below(4));
    const state = moves.reduce((from, move) => after(game, from, move), game.start());
    const engines = [kernelFor(game), new GeneralEngine(game, shareTable(2 ** 20))];
    for (const bound of [WIN - 1, WIN - 3, WIN - 5, 3 - WIN, 5 - WIN]) {
      const [ours, theirs] = engines.map((engine) => engine.search(state, bound, new Budget()).min >= bound);
      expect(ours).toBe(theirs);
    }
  });
  fc.assert(property, seeded(30));
});

test("an end that is too far off for a score is neither a draw nor a nearer end", () => {
  const game = popOut({});
  const [engine, state] = [kernelFor(game), game.start()];
  engine.remember(state, { min: WIN - 301, max: WIN - 301 });
  for (const bound of [0, 1]) {
    const { min, max } = engine.search(state, bound, NO_NODES);
    expect([min < 0, max >= WIN - 301]).toEqual([true, true]);
  }
});

test("the first player wins 7x6 on move 21, from the centre (Pekkala 2014)", async () => {
  expect(await solve({ popout: true })).toMatchObject({ outcome: "win", plies: 21, bestMove: "4" });
});

test("a position with few successors is coloured at once, on a board that is too large to colour", async () => {
  const position = "xoo.xo/oxo.ox/oxxxoo/xoxoxo/xoxoxx";
  const result = await solve({ size: "6x5", popout: true, threads: 1 }, position, { toMove: "first", nodes: 8000 });
  expect(result.outcome).toBe("draw");
});

test("a nearby draw is a draw by minimax, and its move holds it", () => {
  const game = popOut({ columns: 3, rows: 3, line: 3 });
  const [valueAt, engine] = [iteratedMinimax(game), kernelFor(game)];
  const states = reachable(game).filter((state) => game.result(state) === undefined);
  const [random] = fc.sample(randoms, seeded(1));
  const draws = random
    .shuffled(states)
    .slice(0, 300)
    .flatMap((state) => {
      const finding = nearbyDraw(game, engine, state, new Budget());
      return finding ? [[valueAt(state), valueAt(after(game, state, finding.move))]] : [];
    });
  expect(draws.length).toBeGreaterThan(3);
  expect(draws.flat().filter((value) => value !== 0)).toEqual([]);
});
