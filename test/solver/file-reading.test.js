// A file is read in one way throughout, and no field that asks for something is passed over.

import { join } from "node:path";
import { expect, test } from "vitest";
import { loadGame, readRows } from "../../dist/src/index.js";
import { ROOT } from "../support/command.js";
import { collect, withSolver } from "../support/solvers.js";

const SMALL = { size: "4x4", threads: 1 };
const TICTACTOE = { game: "tictactoe", threads: 1 };
const answers = (text, game, options) =>
  withSolver(game, (solver) => collect(solver.batchRows(readRows(text), options)));
const positionsOf = (results) => results.map(({ result, error }) => result?.position ?? error);

const EITHER_BEGAN = "0000/0000/0000/2100";
const TWO_BEGAN = "0000/0000/1000/2000";

test.each([
  [[EITHER_BEGAN, TWO_BEGAN], /2 began on line 2, and line 1 does not show.*`marks`/],
  [[TWO_BEGAN, EITHER_BEGAN], /2 began on line 1, and line 2 does not show.*`marks`/],
])("the rows %j stop the file before any answer", async (rows, message) => {
  await withSolver(SMALL, (solver) =>
    expect(solver.batchRows(readRows(rows.join("\n"))).next()).rejects.toThrow(message),
  );
  const results = await answers(rows.join("\n"), SMALL, { marks: "2,1,0" });
  expect(positionsOf(results).sort()).toEqual(["..../..../..../xo..", "..../..../o.../x..."]);
});

test("a label that speaks against a guess at numbered marks stops the file", async () => {
  await expect(answers("110/220/100 loss\n112/220/100 loss", TICTACTOE)).rejects.toThrow(/line 2, if 1 began.*`marks`/);
});

test("rows that each show who began may differ in that", async () => {
  const results = await answers("board,to_move\nxo./.../...,O\nxo./.../...,X\no../.../...,", TICTACTOE);
  expect(positionsOf(results)).toEqual(["ox./.../...", "xo./.../...", "x../.../..."]);
});

test("a row of cells may end in a label, whatever its last cell is", async () => {
  const results = await answers("0 1 0 1 0 0 0 0 -1 2\n0 0 0 0 0 0 1 -1 1 4\n0 0 0 0 0 0 0 -1 1", TICTACTOE);
  expect(positionsOf(results)).toEqual([".x./x../..o", ".../.../xox", ".../.../.ox"]);
  expect(results.map(({ row }) => row.label?.score)).toEqual([2, 4, undefined]);
});

const ASKING = {
  ...{ game: "nim", size: "5x4", line: 3, misere: true, cylinder: true, popout: true, margin: true },
  ...{ columnsFrom: 0, cellsFrom: 1, toMove: "first", marks: "o,x,.", threads: 7, table: "1MB", book: "builtin" },
  ...{ checkpoint: "a.book", weak: true, time: "1s", nodes: 5, depth: 2, split: "lazy", pv: true, estimate: true },
  ...{ try: "1", analyze: true, review: true, check: true, judge: true, outline: true, maxPositions: 9 },
};

test.each([
  ["JSON", (name, value) => JSON.stringify({ position: "333", [name]: value })],
  ["a table", (name, value) => `position;${name.toUpperCase()}\n333;${value}`],
])("in %s, a field that asks for another option makes a bad row", (_form, write) =>
  withSolver(SMALL, async (solver) => {
    for (const [name, value] of Object.entries(ASKING)) {
      const [{ error }] = await collect(solver.batchRows(readRows(write(name, value))));
      expect(error, name).toMatch(/asks for|on move/);
    }
  }),
);

test("fields that agree, that are mere data, or that record a search, are carried through", async () => {
  const rows = [
    { columnsFrom: 1, misere: false, size: "4x4", game: "Connect4", weak: false, threads: 1 },
    { game: 17, split: "train", time: "12:03", margin: 1, table: 3, first: "Alice" },
    { score: 0, nodes: 1234, depth: 12, time: 0.5, threads: 8 },
  ];
  const results = await answers(rows.map((row) => JSON.stringify({ position: "333", ...row })).join("\n"), SMALL);
  expect(positionsOf(results)).toEqual(["333", "333", "333"]);
  expect(results.map(({ row }) => row.carried)).toEqual(rows);
});

test("a field that says who began is honoured", async () =>
  expect(positionsOf(await answers("board,first\nxo./.../...,o", TICTACTOE))).toEqual(["ox./.../..."]));

test("a module gets its board as it was written, and the player beside it must agree", async () => {
  const hex = { game: join(ROOT, "examples/hex.js"), size: "2x2", threads: 1 };
  const [agreeing, other, foreign] = await answers("board,player\nxo/..,x\nxo/..,o\n(;FF[4]GM[11]),x", hex);
  expect([agreeing.result.toMove, other.error, foreign.error]).toEqual([
    "first",
    expect.stringMatching(/second player on move/),
    expect.stringMatching(/SGF is not read/),
  ]);
});

test.each([
  [{}, 12, /count for nobody/],
  [{ empties: "winner" }, 16, /count for the winner/],
])("Othello with %j counts the empty cells so", async (params, margin, name) => {
  const game = await loadGame({ game: join(ROOT, "examples/othello.js"), params, margin: true });
  expect([game.margin(game.parse("xxxx/xxxx/xxxx/....")), game.name]).toEqual([margin, expect.stringMatching(name)]);
});
