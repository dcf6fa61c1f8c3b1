import { once } from "node:events";
import { totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import { describe, expect, test } from "vitest";
import { Budget, NO_NODES } from "../../dist/src/engines/budget.js";
import { shareTable } from "../../dist/src/engines/general/shared-table.js";
import { clearTables, openEngine } from "../../dist/src/engines/shared-engine.js";
import { Position, Solver } from "../../dist/src/index.js";
import { ScoreScale } from "../../dist/src/rules/values/score-scale.js";
import { kernelMemory } from "../support/engines.js";
import { lineGame } from "../support/positions.js";

const EXACT_ONLY = { partitions: false };
const THREADS = 3;
const ONE_BUCKET = 96;

/** Positions that no rule settles, each with a made-up value of its own. */
function entriesFor(game) {
  const scale = new ScoreScale(game.cells - 2, false);
  const lines = [
    [0, 1],
    [1, 2],
    [2, 1],
    [1, 0],
  ];
  return lines.map((line, index) => ({ state: Position.after(game, line).state, value: scale.valueOf(index + 1) }));
}

describe.each([
  ["packed entries", { columns: 6, rows: 5 }, (rules) => kernelMemory(rules, THREADS, 16, EXACT_ONLY), false],
  [
    "compact guarded entries",
    { columns: 9, rows: 9 },
    (rules) => kernelMemory(rules, THREADS, 32, { ...EXACT_ONLY, symmetryPlies: 0 }),
    true,
  ],
  [
    "guarded entries",
    { columns: 10, rows: 9 },
    (rules) => kernelMemory(rules, THREADS, 48, { ...EXACT_ONLY, symmetryPlies: 0 }),
    true,
  ],
  [
    "guarded entries of two boards",
    { columns: 7, rows: 7, line: 5, gravity: false },
    (rules) => kernelMemory(rules, THREADS, 48, EXACT_ONLY),
    true,
  ],
  ["the general engine's entries", { columns: 6, rows: 5 }, () => shareTable(ONE_BUCKET), true],
])("a table of %s", (_name, changes, share, isGuarded) => {
  const game = lineGame(changes);
  const entries = entriesFor(game);

  test("never mixes two, when threads race for one bucket", { tags: "long" }, async () => {
    const shared = share(game.rules);
    if (shared.layout)
      expect(shared.layout.shared).toMatchObject({ buckets: 1, tagBits: isGuarded ? 0 : expect.any(Number) });
    const races = Array.from({ length: THREADS }, (_, thread) => {
      const workerData = { rules: game.rules, shared, thread, entries, rounds: 60_000 };
      return once(new Worker(new URL("../support/table-racer.js", import.meta.url), { workerData }), "message");
    });
    for (const [{ hits, wrong }] of await Promise.all(races)) expect([wrong, hits > 0]).toEqual([0, true]);
  });

  test("tells apart positions that differ only at the far end of the board", () => {
    const engine = openEngine(game, share(game.rules), 0);
    const last = game.moves(game.start()).at(-1);
    const [one, other] = [
      [last, last - 1],
      [last - 1, last],
    ].map((line) => Position.after(game, line).state);
    const { value } = entries[0];
    engine.remember(one, { min: value, max: value });
    expect([one, other].map((state) => engine.search(state, value, NO_NODES).min === value)).toEqual([true, false]);
  });

  test.runIf(isGuarded)("neither reads nor writes an entry that is being written", () => {
    const shared = share(game.rules);
    const engine = openEngine(game, shared, 0);
    const [{ state, value }] = entries;
    const isKnown = () => engine.search(state, value, NO_NODES).min === value;
    engine.remember(state, { min: value, max: value });
    expect(isKnown()).toBe(true);

    const words = new Int32Array(shared.memory.buffer, shared.layout?.sharedTable ?? 0, ONE_BUCKET / 4);
    const second = shared.layout ? shared.layout.guardedEntryBytes / 4 : 2 + Math.ceil(state.length / 4);
    const lockBit = shared.layout ? shared.layout.recordBits + shared.layout.headerKeyBits : 0;
    for (const slot of [0, second]) words[slot + (lockBit >> 5)] |= 1 << lockBit;
    const locked = words.slice();
    expect(isKnown()).toBe(false);
    engine.remember(entries[1].state, { min: entries[1].value, max: entries[1].value });
    expect(words).toEqual(locked);
  });
});

describe("a table in banks", () => {
  test.each([
    { columns: 6, rows: 5 },
    { columns: 9, rows: 9 },
    { columns: 7, rows: 7, line: 5, gravity: false },
  ])("fills each of them evenly on %o, for every thread, until it is cleared", (changes) => {
    const game = lineGame(changes);
    const shared = kernelMemory(game.rules, 2, 2 ** 20, { ...EXACT_ONLY, banks: 3 });
    const [one, other] = [0, 1].map((thread) => openEngine(game, shared, thread));
    const wordsUsed = () => shared.banks.map(({ buffer }) => new Int32Array(buffer).filter(Boolean).length);
    one.search(game.start(), 1, new Budget({ nodes: 50_000 }));
    expect(Math.min(...wordsUsed()) / Math.max(...wordsUsed())).toBeGreaterThan(0.7);

    const [{ state, value }] = entriesFor(game);
    one.remember(state, { min: value, max: value });
    expect(other.search(state, value, NO_NODES).min).toBe(value);
    clearTables(shared);
    expect(wordsUsed()).toEqual([0, 0, 0]);
  });

  test.runIf(totalmem() > 5 * 2 ** 30)(
    "serves a solver that asks for over 4GB from all its banks",
    { tags: "long" },
    async () => {
      const solver = new Solver({ size: "6x5", threads: 2, table: "5GB" });
      const { banks } = (await solver.session).shared;
      const [first, again] = [await solver.solve(""), await solver.solve("").finally(() => solver.close())];
      expect([first.outcome, again.outcome, again.nodes < first.nodes / 10]).toEqual(["draw", "draw", true]);
      expect(banks.map(({ buffer }) => new Int32Array(buffer, 0, 2 ** 25).some(Boolean))).toEqual([true, true]);
      await expect(new Solver({ game: "nim", table: "5GB" }).solve("")).rejects.toThrow("at most 4GB");
    },
  );
});
