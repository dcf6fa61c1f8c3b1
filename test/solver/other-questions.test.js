// Whatever would give an answer about a game that the user did not mean is refused, with its cause.

import { join } from "node:path";
import { expect, test } from "vitest";
import * as library from "../../dist/src/index.js";
import { arbre, json, piped, ROOT, scratchFiles, shell } from "../support/command.js";
import { collect, solve, withSolver } from "../support/solvers.js";

const EXPORTS = { ...library };
const { Position, Solver, loadGame } = library;
const file = scratchFiles();
const refusal = (pattern) => ({ code: "BAD_OPTION", message: expect.stringMatching(pattern) });

const CALLS = {
  Solver: (options) => new Solver(options),
  Position: (options) => Position.parse("start", options),
  ...Object.fromEntries(
    ["benchmark", "checkGame", "loadGame", "randomPositions", "serve", "survey"].map((name) => [name, EXPORTS[name]]),
  ),
  ...Object.fromEntries(
    "audit buildBook checkBook count listPositions mergeBooks openProof readBook readRows verify verifyLeaves verifyOutline"
      .split(" ")
      .map((name) => [name, (options) => EXPORTS[name]("start", options)]),
  ),
};

test("every export that takes options is tried below", () =>
  expect([...Object.keys(CALLS), "ArbreError", "Scorecard", "SPLITS"].sort()).toEqual(Object.keys(library).sort()));

test.each(Object.keys(CALLS))("%s refuses a misspelt option, and names the nearest", async (name) => {
  const call = async () => {
    const result = await CALLS[name]({ misère: true });
    if (result?.[Symbol.asyncIterator]) await collect(result);
  };
  await expect(call()).rejects.toMatchObject(refusal(/no option `misère` \(did you mean `misere`/));
});

test.each([
  [{ columns: 5, rows: 4 }, /no option `columns`.*size/],
  [{ variant: "misere" }, /no option `variant`.*misere/],
  [{ zeroBased: true }, /columnsFrom/],
  ["5x4", /must be an object/],
])("a solver refuses %j", (options, message) => expect(() => new Solver(options)).toThrow(message));

test.each([
  ["solve", { outline: true }, /no option `outline`/],
  ["solve", { judge: true }, /no option `judge`/],
  ["analyze", { pv: true }, /no option `pv`/],
  ["tree", { level: "easy" }, /no option `level`/],
  ["prove", { maxPositions: -1 }, /`maxPositions` must be a whole number/],
  ["prove", { leafNodes: 10 }, /`leafNodes` needs `outline`/],
  ["solve", { weak: "no" }, /`weak` must be true or false, not "no"/],
  ["solve", { split: "even" }, /`split` must be one of adaptive, root/],
  ["solve", { time: "2" }, /`time` must be a duration/],
  ["solve", { signal: true }, /`signal` must be an AbortSignal/],
])("%s refuses %j", (method, options, message) =>
  withSolver({ size: "4x4" }, (solver) => expect(solver[method]("1", options)).rejects.toMatchObject(refusal(message))),
);

test("the options of the game, the reader and the solver pass together, and a solver takes any call's as defaults", () => {
  const options = { size: "4x4", first: "x", threads: 1, table: "1MB", weak: true, time: "10s" };
  expect(library.count(Position.parse("1", options), { ...options, depth: 1 }).paths).toBe("5");
  return withSolver({ ...options, pv: true, level: "easy" }, async (solver) => {
    expect(await solver.solve("1", options)).toHaveProperty("pv");
    expect(await solver.analyze("1", options)).toHaveProperty("moves");
  });
});

test.each([
  ["solve --size 4x4 --try 9", /^arbre: --try 9: cannot play/],
  ["count --depth 3 --max-positions 5", /use --depth 0, or raise --max-positions/],
  ["solve --redis redis://127.0.0.1:1?password=secret --redis OTHER", /:1\?\*\*\* and --redis OTHER/],
])("%s is refused in the command's words", async (command, message) =>
  expect(await arbre(command)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) }),
);

test("a call may repeat its solver's options, and cannot change them", () =>
  withSolver({ size: "4x4", weak: true }, async (solver) => {
    for (const method of ["solve", "analyze", "chooseMove", "review", "prove", "tree"])
      await expect(solver[method]("1", { weka: true })).rejects.toMatchObject(refusal(/did you mean `weak`/));
    await expect(collect(solver.batch(["1"], { moves: ["1"] }))).rejects.toMatchObject(refusal(/no option `moves`/));
    for (const options of [{ size: "5x4" }, { misere: true }, { game: "mnk" }, { game: "./other.js" }])
      await expect(solver.solve("1", options)).rejects.toMatchObject(refusal(/other rules/));
    await expect(solver.solve("1", { book: "builtin" })).rejects.toMatchObject(refusal(/option of new Solver/));
    const same = { game: "connect4", size: "4x4", line: 4, misere: false, threads: 2 };
    expect(await solver.solve("1", same)).toMatchObject({ outcome: "draw", exact: false });
    expect(() => library.count(Position.parse("1"), { size: "4x4", depth: 1 })).toThrow(/other rules/);
  }));

const heapGame = (declaration, heap) => `export default (${declaration}) => ({
  start: () => Uint8Array.of(0, 0),
  moves: () => [1, 2],
  play(state, move) { state[0] += move; state[1] ^= 1; },
  toMove: (state) => (state[1] ? "second" : "first"),
  result: (state) => (state[0] < ${heap} ? undefined : state[1] ? "first" : "second"),
});`;

test.each([
  ["at once", heapGame("{ params: { heap = 7 } }", "heap")],
  ["in play", heapGame("{ params }", "(params.heap ?? 7)")],
])("a module that reads a parameter %s gets it, and no other", async (when, source) => {
  const game = file(`${when}.mjs`, source);
  expect(await solve({ game, params: { heap: 9 } })).toMatchObject({ outcome: "loss" });
  await expect(loadGame({ game, params: { heep: 9 } })).rejects.toMatchObject(
    refusal(/never reads the parameter heep.*heap/),
  );
});

test("a module is refused a rule that it never reads", () =>
  expect(loadGame({ game: join(ROOT, "examples/hex.js"), size: "3x3", misere: true })).rejects.toMatchObject(
    refusal(/never reads `misere`/),
  ));

test.each([
  "solve --size 4x4 --size 5x4",
  "analyze --book a --no-book",
  "book check --sample 1 --sample 2",
  "check-game nim --game mnk",
])("%s is refused", { tags: "long" }, async (command) =>
  expect(await arbre(command)).toMatchObject({ status: 2, stderr: expect.stringMatching(/keep one|once/) }),
);

test("two books are both used", { tags: "long" }, async () => {
  for (const move of ["1", "2"]) await json(`solve --size 6x5 ${move} --checkpoint`, file(`${move}.book`));
  const books = `--book ${file("1.book")} --book ${file("2.book")}`;
  for (const move of ["1", "2"])
    expect(await json(`solve --size 6x5 ${books} ${move}`)).toMatchObject({ fromBook: true });
});

test("leaves and a book's rows are refused under other rules, and stay plain to others", { tags: "long" }, async () => {
  await json("prove --size 4x4 --misere --outline --output", file("misere.outline"));
  await json("book build --size 4x4 --misere --depth 1 --output", file("misere.book"));
  for (const list of [`verify ${file("misere.outline")} --leaves`, `book export ${file("misere.book")} --weak`]) {
    for (const rows of [(await arbre(list)).stdout, (await arbre(`${list} --json`)).stdout]) {
      expect(await piped(rows, "batch --size 4x4 --weak --check --misere")).toMatchObject({ status: 0 });
      const { status, stderr } = await piped(rows, "batch --size 4x4 --weak --check");
      expect([status, stderr]).toEqual([1, expect.stringContaining("the row is for --size 4x4 --misere")]);
    }
    expect((await shell(`arbre ${list} | cut -d' ' -f1,2`)).stdout).toMatch(/^(?:(?:start|\d+) \S+\n)+$/);
  }
});

test("a guess never contradicts what a short search proves", async () => {
  const { moves } = await withSolver({ size: "8x6" }, (solver) => solver.analyze("4455", { nodes: 200_000 }));
  expect(moves.filter(({ move }) => "36".includes(move)).map(({ outcome }) => outcome)).toEqual(["win", "win"]);
  expect(moves.filter(({ outcome, estimate }) => outcome === "unknown" && estimate <= -0.99)).toEqual([]);
});
