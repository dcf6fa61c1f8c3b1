import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { notationOf } from "../../dist/src/rules/notation/position.js";
import { after, asResult, minimax } from "../support/minimax.js";
import { anyRules, latePosition, lineGame, optionsOf, randoms, seeded } from "../support/positions.js";
import { collect, solve, withSolver } from "../support/solvers.js";

// The ply on which perfect play ends, from John Tromp and Christophe Steininger. A draw has none.
const EMPTY_BOARDS = {
  "4x4": 0,
  "5x4": 0,
  "6x4": 24,
  "7x4": 0,
  "4x5": 0,
  "5x5": 0,
  "6x5": 0,
  "4x6": 0,
  "5x6": 0,
  "6x6": 36,
  "4x7": 0,
};

describe("published results", () => {
  test.each(Object.entries(EMPTY_BOARDS))("the empty %s board", async (size, ply) => {
    const expected =
      ply === 0 ? { outcome: "draw", score: 0, plies: null } : { outcome: ply % 2 ? "win" : "loss", plies: ply };
    expect(await solve({ size })).toMatchObject(expected);
  });

  test("the empty 7x6 board is a win on ply 41, from the centre", async () => {
    expect(await solve({ table: "64MB" })).toMatchObject({
      outcome: "win",
      plies: 41,
      score: 1,
      bestMove: "4",
      fromBook: false,
    });
  });

  test.each([
    [{}, "226744515337", { score: 7, bestMove: "4" }],
    [{}, "211131416572345677654327654322345677654321", { outcome: "loss", plies: 0, toMove: "first" }],
    [{}, "4343434", { outcome: "loss", plies: 0, score: -18, bestMove: null }],
    [{ misere: true }, "4343434", { outcome: "win", plies: 0 }],
    [{ size: "7x8" }, "44444442222222655656666646552711111137735771", { score: 6, bestMove: "5" }],
    [{ game: "tictactoe" }, "xxo/ox./o..", { plies: 1, bestMove: expect.stringMatching(/^[bc]1$/) }],
    [{ game: "tictactoe", misere: true }, "start", { outcome: "draw", bestMove: "b2" }],
    [{ game: "mnk", size: "4x3" }, "start", { outcome: "win" }],
    [{ game: "mnk", size: "5x4", line: 4 }, "start", { outcome: "draw" }],
  ])("%o %s", async (options, position, expected) => {
    expect(await solve(options, position)).toMatchObject(expected);
  });
});

test("solve, its best line and analyze agree with minimax, under any rules", () => {
  const property = fc.asyncProperty(anyRules(), randoms, async (rules, random) => {
    const game = lineGame(rules);
    const valueAt = minimax(game);
    const states = Array.from({ length: 5 }, () => latePosition(game, random, 8)).filter(Boolean);
    await withSolver({ ...optionsOf(rules), threads: 1 }, async (solver) => {
      for (const state of states) {
        const text = notationOf(game).writeState(state);
        const expected = asResult(valueAt(state));
        const result = await solver.solve(text, { pv: true });
        expect(result).toMatchObject(expected);
        const end = result.pv.reduce(
          (from, name) =>
            after(
              game,
              from,
              game.moves(from).find((move) => game.formatMove(move) === name),
            ),
          state,
        );
        expect(result.pv).toHaveLength(expected.plies ?? game.count(state, 0));
        expect(game.result(end)).toBe(
          { win: result.toMove, loss: result.toMove === "first" ? "second" : "first", draw: "draw" }[expected.outcome],
        );

        const { moves } = await solver.analyze(text);
        const worths = game.moves(state).map((move) => valueAt(after(game, state, move)));
        expect(moves).toMatchObject(worths.map((value) => asResult(Math.sign(value) - value)));
        expect(await solver.solve(text, { weak: true })).toMatchObject({
          outcome: expected.outcome,
          exact: false,
          score: Math.sign(valueAt(state)),
        });
      }
    });
  });
  return fc.assert(property, seeded(25));
});

describe("the coordinator", () => {
  const HARD = ["35333571", "45461667", "1314555", "7261424"];

  test.each([
    [2, "adaptive", "4MB"],
    [8, "adaptive", "1MB"],
    [3, "root", "4MB"],
  ])(
    "on %i threads, split %s, with a %s table, agrees with one thread",
    { tags: "long" },
    async (threads, split, table) => {
      const scores = (options) =>
        withSolver(options, async (solver) =>
          (await Promise.all(HARD.map((position) => solver.solve(position, { split })))).map(({ score }) => score),
        );
      expect(await scores({ threads, table })).toEqual(await scores({ threads: 1 }));
    },
  );

  test("gives every thread work, and accounts for all of it", { tags: "long" }, async () => {
    const { nodes, perThread } = await solve({ size: "6x6" });
    expect(perThread.map((thread) => thread.nodes > 0)).toEqual([true, true]);
    expect(perThread[0].nodes + perThread[1].nodes).toBe(nodes);
  });

  // A refactoring keeps this count. A change to the search states the new one.
  test("visits a fixed number of nodes on one thread", async () => {
    expect((await solve({ threads: 1, table: "16MB" }, "35333571")).nodes).toBe(208_483);
  });
});

describe("batch", () => {
  test("keeps the order of easy, hard and bad rows", async () => {
    const rows = ["4343434", "35333571", "4450", "226744515337", "45461667", "112233"];
    const results = await withSolver({}, (solver) => collect(solver.batch(rows)));
    expect(results.map((result) => result.score ?? result.input)).toEqual([-18, -3, "4450", 7, 11, 18]);
  });

  test("reads only a little ahead of an endless input", async () => {
    let read = 0;
    function* endless() {
      for (; ; read++) yield "112233";
    }
    await withSolver({}, async (solver) => {
      let taken = 0;
      for await (const _ of solver.batch(endless())) if (++taken === 20_000) break;
    });
    expect(read).toBeLessThan(30_000);
  });

  test("applies its limit to each row", async () => {
    const results = await withSolver({}, (solver) =>
      collect(solver.batch(["start", "226744515337", "4"], { nodes: 100_000 })),
    );
    expect(results.map(({ outcome }) => outcome)).toEqual(["unknown", "win", "unknown"]);
  });
});
