// What threads and machines tell each other: busy marks, verdicts that arrive in mid-search, and journals.

import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../../dist/src/engines/budget.js";
import { BUSY_MARKS, MARK_COUNT } from "../../dist/src/engines/kernel-loader/addresses.js";
import { KernelEngine } from "../../dist/src/engines/kernel-loader/kernel-engine.js";
import { loadWeights, planEngine } from "../../dist/src/engines/shared-engine.js";
import { nodeHost } from "../../dist/src/hosts/node/host.js";
import { kernelMemory } from "../support/engines.js";
import { after, minimax } from "../support/minimax.js";
import { anyRules, between, latePosition, lineGame, randomLine, randoms, seeded } from "../support/positions.js";

const weights = await nodeHost.loadWeights("plain");
/** With these, even an endgame is shared out. */
const TUNING = { sharing: true, localHorizon: 0, largeWork: 1, costlyHorizon: 0 };
const RULES = anyRules({
  columns: between(4, 10),
  rows: between(4, 7),
  line: between(4, 5),
});

function expectDecided({ min, max }, bound, value) {
  expect([min <= value && value <= max, min >= bound || max < bound]).toEqual([true, true]);
}

test("a search agrees with minimax, whatever another thread marks and decides around it", { tags: "long" }, () => {
  let interruptions = 0;
  const property = fc.property(RULES, randoms, (rules, random) => {
    const game = lineGame(rules);
    const shared = kernelMemory(game.rules, 2, 64 * 1024, TUNING);
    loadWeights(shared, weights);
    const [engine, other] = [0, 1].map((thread) => new KernelEngine(game, shared, thread));
    const marks = new Int32Array(shared.memory.buffer, BUSY_MARKS, MARK_COUNT);
    marks.set(marks.map(() => random.below(2)));
    const marksBefore = marks.join();

    for (let count = 0; count < 6; count++) {
      const root = latePosition(game, random, game.rules.gravity ? 12 : 9);
      if (!root) continue;
      const valueAt = minimax(game);
      const decideSomething = () => {
        let state = root;
        for (let plies = random.below(5); plies > 0 && game.result(state) === undefined; plies--) {
          state = after(game, state, random.pick(game.moves(state)));
        }
        if (game.result(state) === undefined) other.remember(state, { min: valueAt(state), max: valueAt(state) });
        interruptions++;
        return 1;
      };
      const bound = valueAt(root) + random.below(2);
      engine.vary(Math.max(0, random.below(8) - 4));
      expectDecided(engine.search(root, bound, { grant: decideSomething, refund() {} }), bound, valueAt(root));
    }
    expect(marks.join() === marksBefore).toBe(true);
  });
  fc.assert(property, seeded(25));
  expect(interruptions).toBeGreaterThan(150);
});

test("a thread gives up a test as soon as another has decided it", () => {
  const game = lineGame({ columns: 8, rows: 6 });
  const shared = kernelMemory(game.rules, 3, 2 ** 20);
  loadWeights(shared, weights);
  const [engine, other] = [0, 1].map((thread) => new KernelEngine(game, shared, thread));
  const budget = new Budget({}, (nodes) => {
    if (nodes > 0) other.remember(game.start(), { min: 0, max: 0 });
    return true;
  });
  expect(engine.search(game.start(), 0, budget).min).toBe(0);
  expect(budget.nodes).toBeLessThan(20_000);
});

test.each([
  [{ columns: 6, rows: 5 }, { partitions: false }],
  [{ columns: 9, rows: 7, misere: true }, { largeWork: 0 }],
  [{ columns: 5, rows: 5, gravity: false }, {}],
])("on %o, a journal spares another table most of a search, and changes no answer", (rules, tuning) => {
  const game = lineGame(rules);
  /** A thread that searches, and the main one. */
  const openMachine = () => {
    const shared = kernelMemory(game.rules, 2, 2 ** 22, { ...tuning, journalNodes: 1 });
    return [0, 1].map((thread) => new KernelEngine(game, shared, thread));
  };
  const nodes = { alone: 0, told: 0 };
  const property = fc.property(randoms, between(0, 1), (random, bound) => {
    const state =
      game.cells > 30
        ? latePosition(game, random, 26)
        : randomLine(game, random, 3).reduce((from, move) => after(game, from, move), game.start());
    fc.pre(state !== undefined);
    const [[writer, sender], [reader, receiver], budget] = [openMachine(), openMachine(), new Budget()];
    const passes = writer.search(state, bound, budget).min >= bound;
    const [journal] = sender.journal.read(1);
    // The last entry is the root's own.
    receiver.journal.remember([journal.subarray(0, -1)]);
    const rest = new Budget();
    expect(reader.search(state, bound, rest).min >= bound).toBe(passes);
    nodes.alone += budget.nodes;
    nodes.told += rest.nodes;
  });
  fc.assert(property, seeded(12));
  expect(nodes.told).toBeLessThan(nodes.alone / 2);
});

test.for([
  { columns: 6, rows: 5 },
  { columns: 6, rows: 12 },
  { columns: 7, rows: 6, line: 5 },
  { columns: 6, rows: 5, misere: true },
])("on %o, the reasons of another thread or machine spare nodes, and agree with minimax", { tags: "long" }, (rules) => {
  const game = lineGame(rules);
  const machines = [0, 1].map(() =>
    kernelMemory(game.rules, 3, 2 ** 20, { ...TUNING, largeWork: 0, adviceWork: 0, journalNodes: 1 }),
  );
  const [[writer, neighbour, sender], [stranger, , receiver]] = machines.map((shared) => {
    loadWeights(shared, weights);
    return [0, 1, 2].map((thread) => new KernelEngine(game, shared, thread));
  });
  const nodes = { alone: 0, told: 0 };
  const property = fc.property(randoms, between(0, 1), (random, bound) => {
    const [root, alone, told] = [latePosition(game, random, 13), new Budget(), new Budget()];
    if (root) writer.search(root, bound, alone);
    fc.pre(alone.nodes > 8);
    receiver.journal.remember(sender.journal.read(1));
    // Without the exact tables, only reasons can help.
    for (const { memory, layout } of machines) new Uint8Array(memory.buffer, layout.sharedTable).fill(0);
    const valueAt = minimax(game);
    expectDecided(neighbour.search(root, bound, told), bound, valueAt(root));
    nodes.alone += alone.nodes;
    nodes.told += told.nodes;

    const cells = [...root.keys()].slice(0, game.cells);
    const [mine, theirs] = [1, 2].map((stone) => random.pick(cells.filter((cell) => root[cell] === stone)));
    const swapped = root.with(mine, 2).with(theirs, 1);
    for (const state of [mine, theirs].some((cell) => game.completesLine(swapped, cell, swapped[cell]))
      ? [root]
      : [swapped, root])
      expectDecided(stranger.search(state, bound, new Budget()), bound, valueAt(state));
  });
  fc.assert(property, { ...seeded(10), maxSkipsPerRun: 1000 });
  expect(nodes.told).toBeLessThan(nodes.alone / 2);
});

test("a journal of noise writes nothing outside the tables, and no score outside the range", () => {
  const game = lineGame({ columns: 6, rows: 5 });
  const shared = kernelMemory(game.rules, 2, 64 * 1024, { localHorizon: -999, partitions: false });
  const { firstThread, threadBytes, sharedTable, totalBytes, scoreBits, topScore } = shared.layout;
  const engine = new KernelEngine(game, shared, 0);
  const bytes = Buffer.from(shared.memory.buffer);
  const outside = () =>
    Buffer.concat([
      bytes.subarray(0, firstThread),
      bytes.subarray(firstThread + threadBytes, sharedTable),
      bytes.subarray(totalBytes),
    ]);
  const before = outside();
  const [random] = fc.sample(randoms, seeded(1));
  // Bounds and verdicts are seldom in range unless their upper bytes are 0.
  engine.journal.remember([
    Uint8Array.from({ length: 100_000 }, (_, at) => ([25, 27].includes(at % 32) ? 0 : random.below(256))),
  ]);

  expect(outside().equals(before)).toBe(true);
  const entries = new BigUint64Array(shared.memory.buffer, sharedTable, (totalBytes - sharedTable) / 8).filter(Boolean);
  const scores = [...entries].flatMap((entry) =>
    [entry, entry >> BigInt(scoreBits)].map((bits) => BigInt.asUintN(scoreBits, bits)),
  );
  expect(entries.length).toBeGreaterThan(20);
  expect(scores.filter((score) => score > 2 * topScore)).toEqual([]);
});

test("many threads do without reasons, but not in a cluster, whose machines must read each other's journals", () => {
  const game = lineGame({ columns: 7, rows: 6 });
  const keepsReasons = (isInCluster) => (searchers) =>
    planEngine(nodeHost.kernels, game, searchers + 1, 2 ** 26, isInCluster).layout.reasons !== undefined;
  expect([1, 8, 9, 64].map(keepsReasons(false))).toEqual([true, true, false, false]);
  expect([1, 8, 9, 64].map(keepsReasons(true))).toEqual([true, true, true, true]);
});
