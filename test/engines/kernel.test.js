import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GeneralEngine, shareTable } from "../../dist/src/engines/general/general-engine.js";
import { KernelEngine, shareKernel } from "../../dist/src/engines/kernel/kernel-engine.js";
import { Meter } from "../../dist/src/engines/meter.js";
import { quickSolve } from "../../dist/src/engines/quick-solve.js";
import { after, minimax, reachable, WIN } from "../support/minimax.js";
import { anyRules, between, latePosition, lineGame, randomLine, randoms, seeded } from "../support/positions.js";

const SMALLEST_TABLE = 64 * 1024;

function kernelFor(game, tableBytes = SMALLEST_TABLE) {
  return new KernelEngine(game, shareKernel(game.rules, 1, tableBytes), 0);
}

/** Asks the questions that lie closest to the value, in a random order, and one from anywhere. */
function expectSoundBounds(game, engine, state, value, random) {
  const anywhere = random.pick([1, -1]) * (WIN - random.below(game.cells + 1));
  const edges = value === 0 ? [0, 1] : [value, value + 1, 0, 1];
  for (const bound of random.shuffled([...edges, anywhere])) {
    const { min, max } = engine.test(state, bound, Object.assign(new Meter(), { limit: Infinity }));
    if (min <= value && value <= max && (min >= bound || max < bound)) continue;
    expect.fail(`${game.name}: asked ${bound}, got ${min} to ${max}, but the value is ${value}\n${game.draw(state)}`);
  }
}

function agreesWithMinimax(rules, runs, { positions = 6, empties = [1, 11] } = {}) {
  let checked = 0;
  const property = fc.property(rules, randoms, (chosen, random) => {
    const game = lineGame(chosen);
    const engine = kernelFor(game);
    for (let count = 0; count < positions; count++) {
      const wanted = empties[0] + random.below(empties[1] - empties[0] + 1);
      const state = latePosition(game, random, chosen.gravity ? wanted : Math.min(wanted, 8));
      if (!state) continue;
      const valueAt = minimax(game);
      // Most random positions have a win in one. Their successors are where the rules of thumb get used.
      const successors = game.moves(state).map((move) => after(game, state, move));
      for (const one of [state, ...successors].filter((one) => game.result(one) === undefined)) {
        expectSoundBounds(game, engine, one, valueAt(one), random);
        checked++;
      }
    }
  });
  fc.assert(property, seeded(runs));
  expect(checked).toBeGreaterThan(runs);
}

const fixed = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, fc.constant(value)]));

describe("the kernel agrees with plain minimax", () => {
  test("under any rules", () => agreesWithMinimax(anyRules(), 120));

  test("where the reply rules apply", () => {
    const rules = anyRules({
      columns: between(4, 9),
      rows: between(4, 8),
      ...fixed({ line: 4, gravity: true, misere: false }),
    });
    agreesWithMinimax(rules, 25, { positions: 30, empties: [8, 13] });
  });

  test("under misère with gravity", () => {
    agreesWithMinimax(
      anyRules({ columns: between(3, 7), rows: between(3, 7), ...fixed({ gravity: true, misere: true }) }),
      25,
      { positions: 12 },
    );
  });

  test.each([
    [63, 9, 6],
    [63, 7, 8],
    [64, 8, 7],
    [64, 4, 15],
    [65, 13, 4],
    [65, 5, 12],
    [126, 9, 13],
    [126, 18, 6],
    [128, 16, 7],
    [128, 8, 15],
  ])("on a board of %i bits, %ix%i", (_bits, columns, rows) => {
    agreesWithMinimax(anyRules({ ...fixed({ columns, rows }), line: between(4, 7) }), 8, {
      positions: 3,
      empties: [4, 9],
    });
  });

  test.each([
    ["one row", { columns: between(1, 19), rows: fc.constant(1), line: between(2, 5) }],
    ["one column", { columns: fc.constant(1), rows: between(1, 19), line: between(2, 5) }],
    ["lines of two", { columns: between(1, 4), rows: between(1, 3), line: fc.constant(2) }],
    ["lines longer than a side", { columns: between(1, 6), rows: between(1, 6), line: between(5, 40) }],
    ["cylinders no wider than the line", { columns: between(1, 4), line: between(4, 5), cylinder: fc.constant(true) }],
  ])("with %s", (_name, overrides) => agreesWithMinimax(anyRules(overrides), 30));

  test.each([
    { columns: 4, rows: 4 },
    { columns: 5, rows: 3, line: 3 },
    { columns: 3, rows: 5, line: 3, misere: true },
    { columns: 4, rows: 3, line: 3, cylinder: true },
    { columns: 4, rows: 3, line: 3, gravity: false },
    { columns: 3, rows: 3, line: 3, gravity: false, misere: true },
  ])("on every position of %o", (rules) => {
    const game = lineGame(rules);
    const [engine, valueAt] = [kernelFor(game), minimax(game)];
    const [random] = fc.sample(randoms, seeded(1));
    const states = reachable(game).filter((state) => game.result(state) === undefined);
    for (const state of states) expectSoundBounds(game, engine, state, valueAt(state), random);
    expect(states.length).toBeGreaterThan(1000);
  });
});

test("the general engine agrees with the kernel, deeper than minimax can go", () => {
  const rules = anyRules({
    columns: between(4, 6),
    rows: between(4, 5),
    line: fc.constant(4),
    gravity: fc.constant(true),
  });
  const property = fc.property(rules, randoms, (chosen, random) => {
    const game = lineGame(chosen);
    const state = randomLine(game, random, game.cells - 17).reduce(
      (from, move) => after(game, from, move),
      game.start(),
    );
    const engines = [kernelFor(game), new GeneralEngine(game, shareTable(2 ** 22))];
    const [ours, theirs] = engines.map((engine) => quickSolve(game, engine, state, false, 1e9, new Meter()).bounds);
    expect(ours.min).toBe(ours.max);
    expect(ours).toEqual(theirs);
  });
  fc.assert(property, seeded(40));
});

test("a stopped search leaves nothing false in the table", () => {
  const game = lineGame({ columns: 6, rows: 4 });
  const engine = kernelFor(game);
  for (let nodes = 1; nodes < 300; nodes += 7) {
    const { min, max } = engine.test(game.start(), 0, Object.assign(new Meter(), { limit: nodes }));
    expect(min <= 24 - WIN && 24 - WIN <= max).toBe(true);
  }
  expect(quickSolve(game, engine, game.start(), false, 1e9, new Meter()).bounds).toEqual({
    min: 24 - WIN,
    max: 24 - WIN,
  });
});
