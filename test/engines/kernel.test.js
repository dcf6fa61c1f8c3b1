import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Budget, NO_NODES } from "../../dist/src/engines/budget.js";
import { GeneralEngine } from "../../dist/src/engines/general/general-engine.js";
import { shareTable } from "../../dist/src/engines/general/shared-table.js";
import { KernelEngine } from "../../dist/src/engines/kernel-loader/kernel-engine.js";
import { fitsKernel } from "../../dist/src/engines/kernel-loader/layout.js";
import { forKernel, packWeights, unpackWeights, weightsIn } from "../../dist/src/engines/kernel-loader/weights.js";
import { quickSolve } from "../../dist/src/engines/quick-solve.js";
import { nodeHost } from "../../dist/src/hosts/node/host.js";
import { Position } from "../../dist/src/index.js";
import { expectSoundTests, kernelMemory } from "../support/engines.js";
import { after, minimax, reachable, WIN } from "../support/minimax.js";
import {
  anyRules,
  between,
  latePosition,
  lineGame,
  randomLine,
  randoms,
  seeded,
  solidRules,
} from "../support/positions.js";

const SMALLEST_TABLE = 64 * 1024;

/** Minimax reaches only endgames, so these settings give them the shared table, symmetric keys and banks too. Reasons would hide those. */
const TUNINGS = [
  {},
  { largeWork: 0, costlyHorizon: 0, localHorizon: 0, symmetryPlies: 999 },
  { partitions: false, localHorizon: 5, symmetryPlies: 999, breakerHorizon: 0, dominationHorizon: 0 },
  { partitions: false, localHorizon: 0, banks: 3 },
  { prefersTight: true },
  { partitions: false, prefersTight: true, localHorizon: 0, symmetryPlies: 999 },
];

function kernelFor(game, tuning) {
  return new KernelEngine(game, kernelMemory(game.rules, 1, SMALLEST_TABLE, tuning), 0);
}

/** Asks the questions that lie closest to the value, in a random order, and one from anywhere. */
function expectSoundBounds(game, engine, state, value, random) {
  const anywhere = random.pick([1, -1]) * (WIN - random.below(game.cells + 1));
  const edges = value === 0 ? [0, 1] : [value, value + 1, 0, 1];
  expectSoundTests(game, engine, state, value, random.shuffled([...edges, anywhere]));
}

function anyKernel(game, random) {
  return kernelFor(game, random.pick(TUNINGS));
}

function agreesWithMinimax(rules, runs, { positions = 6, empties = [1, 11], open = anyKernel } = {}) {
  let checked = 0;
  const property = fc.property(rules, randoms, (chosen, random) => {
    const game = lineGame(chosen);
    const engine = open(game, random);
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

  test("on any solid board", () =>
    agreesWithMinimax(solidRules().filter(fitsKernel), 100, { positions: 3, empties: [1, 10] }));

  test.each([true, false])("on 4x4x4, with gravity %s", { tags: "long" }, (gravity) => {
    const rules = solidRules(fixed({ columns: 4, rows: 4, slices: 4, line: 4, gravity }));
    agreesWithMinimax(rules, 12, { positions: 4, empties: [6, 10] });
  });

  test.each([3, 4, 5, 6, 7])("where the reply rules apply, with lines of %i", { tags: "long" }, (line) => {
    const rules = anyRules({
      columns: between(line, line + 5),
      rows: between(Math.max(line - 2, 3), line + 4),
      ...fixed({ line, gravity: true, misere: false }),
    }).filter(fitsKernel);
    agreesWithMinimax(rules, line === 4 ? 15 : 4, { positions: line > 5 ? 8 : 20, empties: [8, 12] });
  });

  test("where the reply rules apply to a column that lies across two words", () => {
    const rules = anyRules({
      columns: between(10, 11),
      rows: fc.constantFrom(5, 6, 8, 10),
      ...fixed({ line: 4, gravity: true, misere: false }),
    });
    agreesWithMinimax(rules, 12, { positions: 10, empties: [7, 11] });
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
  ])("on a board of %i bits, %ix%i", { tags: "long" }, (_bits, columns, rows) => {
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
  ])("with %s", { tags: "long" }, (_name, overrides) => agreesWithMinimax(anyRules(overrides), 30));

  test.each([
    { columns: 4, rows: 4 },
    { columns: 5, rows: 3, line: 3 },
    { columns: 3, rows: 5, line: 3, misere: true },
    { columns: 4, rows: 3, line: 3, cylinder: true },
    { columns: 4, rows: 3, line: 3, gravity: false },
    { columns: 3, rows: 3, line: 3, gravity: false, misere: true },
  ])("on every position of %o", { tags: "long" }, (rules) => {
    const game = lineGame(rules);
    const [engine, valueAt] = [kernelFor(game, TUNINGS[2]), minimax(game)];
    const [random] = fc.sample(randoms, seeded(1));
    const states = reachable(game).filter((state) => game.result(state) === undefined);
    for (const state of states) expectSoundBounds(game, engine, state, valueAt(state), random);
    expect(states.length).toBeGreaterThan(1000);
  });
});

test("the general engine agrees with the kernel, deeper than minimax can go", { tags: "long" }, () => {
  const rules = anyRules({
    columns: between(4, 6),
    rows: between(4, 5),
    line: between(4, 5),
    gravity: fc.constant(true),
  });
  const property = fc.property(rules, randoms, (chosen, random) => {
    const game = lineGame(chosen);
    const state = randomLine(game, random, game.cells - 17).reduce(
      (from, move) => after(game, from, move),
      game.start(),
    );
    const engines = [kernelFor(game), new GeneralEngine(game, shareTable(2 ** 22))];
    const [ours, theirs] = engines.map((engine) => quickSolve(game, engine, state, false, new Budget()).bounds);
    expect(ours.min).toBe(ours.max);
    expect(ours).toEqual(theirs);
  });
  fc.assert(property, seeded(40));
});

test.each([
  { columns: 7, rows: 6 },
  { columns: 9, rows: 9, line: 5 },
  { columns: 11, rows: 6, line: 5, cylinder: true },
  { columns: 5, rows: 5, gravity: false },
  { columns: 9, rows: 9, line: 5, gravity: false },
  { columns: 16, rows: 4, slices: 4 },
  { columns: 16, rows: 4, slices: 4, gravity: false },
  { columns: 20, rows: 4, slices: 5 },
])("on %o, a position shares its entry with its images, and with nothing else", (rules) => {
  const game = lineGame(rules);
  const property = fc.property(randoms, (random) => {
    const engine = kernelFor(game);
    const line = randomLine(game, random, 4);
    const otherMove = random.pick(game.moves(Position.after(game, line.slice(0, 3)).state));
    const [state, other] = [line, [...line.slice(0, 3), otherMove]].map((moves) => Position.after(game, moves).state);
    const isDrawn = (one) => engine.search(one, 1, NO_NODES).max === 0;
    const family = [state, ...game.symmetries(state)];
    fc.pre(![state, other].some(isDrawn) && !family.some((image) => image.join() === other.join()));
    engine.remember(state, { min: 0, max: 0 });
    expect([family.every(isDrawn), isDrawn(other)]).toEqual([true, false]);
  });
  fc.assert(property, seeded(10));
});

test("a stopped search leaves nothing false in the table", () => {
  const game = lineGame({ columns: 6, rows: 4 });
  const engine = kernelFor(game);
  for (let nodes = 1; nodes < 300; nodes += 7) {
    const { min, max } = engine.search(game.start(), 0, new Budget({ nodes }));
    expect(min <= 24 - WIN && 24 - WIN <= max).toBe(true);
  }
  expect(quickSolve(game, engine, game.start(), false, new Budget()).bounds).toEqual({
    min: 24 - WIN,
    max: 24 - WIN,
  });
});

describe("the predictor", async () => {
  const shipped = await nodeHost.loadWeights("plain");
  const fillWith = (weights, next) => weights.set(weights.map(next));
  const WEIGHTS = {
    trained: (weights) => weights.set(forKernel(unpackWeights(shipped))),
    random: (weights, random) => fillWith(weights, () => random.below(513) - 256),
    reversed: (weights) => weights.set(forKernel(unpackWeights(shipped)).map((weight) => -weight)),
    huge: (weights, random) => fillWith(weights, () => random.pick([32767, -32768, 0])),
  };

  function predicting(game, name, random, largeWork) {
    const shared = kernelMemory(game.rules, 1, SMALLEST_TABLE, { largeWork });
    WEIGHTS[name](weightsIn(shared.memory), random);
    return new KernelEngine(game, shared, 0);
  }

  // With so low a threshold, even an endgame is looked into, and begun again when it proves large.
  test.each(Object.keys(WEIGHTS))("changes no value with weights that are %s", { tags: "long" }, (name) => {
    const rules = anyRules({
      columns: between(4, 12),
      rows: between(3, 9),
      line: between(4, 5),
      ...fixed({ gravity: true, misere: false }),
    });
    const open = (game, random) => predicting(game, name, random, 1 + random.below(3));
    agreesWithMinimax(rules, 8, { positions: 4, empties: [8, 11], open });
  });

  function nodesToDraw(game, engine) {
    const budget = new Budget();
    const [draw, win] = [0, 1].map((bound) => engine.search(game.start(), bound, budget));
    expect([draw.min, win.max]).toEqual([0, 0]);
    return budget.nodes;
  }

  test.each(Object.keys(WEIGHTS))("finds a whole board drawn with weights that are %s", { tags: "long" }, (name) => {
    const game = lineGame({ columns: 6, rows: 5 });
    nodesToDraw(game, predicting(game, name, fc.sample(randoms, seeded(1))[0], 10));
  });

  test("saves nodes when trained", { tags: "long" }, () => {
    const game = lineGame({ columns: 7, rows: 5 });
    const trained = nodesToDraw(game, predicting(game, "trained", undefined, 10));
    expect(trained).toBeLessThan(nodesToDraw(game, kernelFor(game, {})));
  });

  test("has weights that pack as they unpack, under a version", () => {
    const weights = unpackWeights(shipped);
    const again = unpackWeights(packWeights(weights));
    expect(weights.some((weight) => weight !== 0)).toBe(true);
    expect(weights.every((weight, index) => Math.abs(weight - again[index]) < 0.03)).toBe(true);
    expect(() => unpackWeights(Uint8Array.of(2))).toThrow("another version");
  });
});
