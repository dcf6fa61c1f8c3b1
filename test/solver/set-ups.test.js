// Positions that no play from the start gives. No rule, key, book or proof may assume that the counts are even.

import fc from "fast-check";
import { expect, test } from "vitest";
import { fitsKernel } from "../../dist/src/engines/kernel-loader/layout.js";
import { Position, verify } from "../../dist/src/index.js";
import { arbre, json, piped, scratchFiles } from "../support/command.js";
import { expectSoundTests, smallKernel } from "../support/engines.js";
import { minimax, reachable, WIN } from "../support/minimax.js";
import {
  anyRules,
  between,
  latePosition,
  lineGame,
  optionsOf,
  randoms,
  seeded,
  solidRules,
} from "../support/positions.js";
import { solve, withSolver } from "../support/solvers.js";

const file = scratchFiles();
const HANDICAP = "...../...../...../.o.o.";
const FLAGS = "--setup --to-move second";

/** A late position in which one side has taken over some of the other's stones, with either side to move. */
function lateSetUp(game, random) {
  const late = latePosition(game, random, 1 + random.below(game.rules.gravity ? 10 : 7));
  if (!late) return undefined;
  const stones = late.slice(0, game.cells);
  const taker = 1 + random.below(2);
  for (const cell of random.shuffled([...stones.keys()]).slice(random.below(game.cells)))
    if (stones[cell] && !game.completesLine(stones, cell, taker)) stones[cell] = taker;
  return game.setUp(stones, random.pick(["first", "second"]));
}

const diagramOf = (game, state) => game.symbolRows(state).join("/").replaceAll(",", "");

test.each([
  ["flat", anyRules()],
  ["solid", solidRules().filter(fitsKernel)],
])("the kernel agrees with minimax on set-ups of %s boards, under any rules", (_kind, rules) => {
  let checked = 0;
  const property = fc.property(rules, randoms, (chosen, random) => {
    const game = lineGame(chosen);
    const engine = smallKernel(game, {
      partitions: random.below(2) === 0,
      localHorizon: random.pick([0, 16]),
      symmetryPlies: 999,
    });
    const valueAt = minimax(game);
    for (const state of Array.from({ length: 8 }, () => lateSetUp(game, random)).filter(Boolean)) {
      expectSoundTests(game, engine, state, valueAt(state), [valueAt(state), valueAt(state) + 1, 0, 1]);
      checked++;
    }
  });
  fc.assert(property, seeded(25));
  expect(checked).toBeGreaterThan(100);
});

test("the table holds a score that is higher than any game from the start can have", () => {
  const { game, state: root } = Position.parse("..../..../.x..", { line: 3, setup: true, toMove: "first" });
  const engine = smallKernel(game, { localHorizon: 0 });
  const valueAt = minimax(game);
  engine.remember(root, { min: valueAt(root), max: valueAt(root) });
  for (const state of reachable(game, root).filter((one) => game.result(one) === undefined))
    expectSoundTests(game, engine, state, valueAt(state), [valueAt(state), valueAt(state) + 1]);
});

test("a solver agrees with minimax on a set-up, and its proof verifies", { tags: "long" }, () =>
  fc.assert(
    fc.asyncProperty(anyRules({ columns: between(2, 8), rows: between(2, 7) }), randoms, async (rules, random) => {
      const game = lineGame(rules);
      const state = lateSetUp(game, random);
      fc.pre(state !== undefined);
      const options = { ...optionsOf(rules), setup: true, toMove: game.toMove(state) };
      const value = minimax(game)(state);
      const outcome = ["loss", "draw", "win"][Math.sign(value) + 1];
      await withSolver(options, async (solver) => {
        const text = diagramOf(game, state);
        expect(await solver.solve(text)).toMatchObject({ outcome, plies: value === 0 ? null : WIN - Math.abs(value) });
        expect(await verify((await solver.prove(text, { compact: true })).bytes)).toMatchObject({ outcome });
      });
    }),
    seeded(8),
  ),
);

test("a set-up keeps its marks, whoever has more", () => {
  const position = Position.parse(HANDICAP, { setup: true, toMove: "second" });
  expect([position.text, position.toMove, position.isSetUp]).toEqual([HANDICAP, "second", true]);
  expect(Position.parse(`${HANDICAP.replaceAll("/", "\n")}\no to move`, { setup: true }).toMove).toBe("second");
});

test.each([
  [HANDICAP, {}, /for a handicap, give `setup`/],
  [HANDICAP, { setup: true }, /give `toMove`/],
  ["...../...../.o.../...o.", { setup: true, toMove: "first" }, /floating/],
  ["...../...../...../oooo.", { setup: true, toMove: "first" }, /complete already/],
])("%s with %j is refused", (text, options, message) => {
  expect(() => Position.parse(text, options)).toThrow(message);
});

test("the built-in book does not answer for the same stones with the other side to move", async () => {
  const board = `${"......./".repeat(5)}...x...`;
  const options = { book: "builtin", setup: true };
  expect(await solve(options, board, { toMove: "second", nodes: 1 })).toMatchObject({ outcome: "loss" });
  expect(await solve(options, board, { toMove: "first", nodes: 1 })).toMatchObject({ fromBook: false });
});

test("a checkpoint of a set-up resumes, and its rows can be checked", { tags: "long" }, async () => {
  const solving = [`solve ${FLAGS} ${HANDICAP} --checkpoint`, file("handicap.book")];
  const { score } = await json(...solving);
  expect(await json(...solving)).toMatchObject({ score, fromBook: true });
  const { stdout: rows } = await arbre("book export", file("handicap.book"));
  expect(await piped(rows, "batch --size 5x4 --check --setup")).toMatchObject({ status: 0 });
  expect(await piped(rows, "batch --size 5x4 --json")).toMatchObject({ status: 1 });
});

test.each(["handicap.json", "handicap.proof"])("%s is written and verified", async (name) => {
  await json(`prove ${FLAGS} ${HANDICAP} --output`, file(name));
  expect(await json("verify", file(name))).toMatchObject({ position: HANDICAP, toMove: "second", outcome: "win" });
});
