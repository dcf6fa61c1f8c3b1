// Users' games that misbehave.
/** @module-tag long */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Solver } from "../../dist/src/index.js";
import { headerFor } from "../../dist/src/solver/books/format.js";
import { arbre, json, scratchFiles } from "../support/command.js";
import { takeAway } from "../support/modules.js";
import { solve } from "../support/solvers.js";

const file = scratchFiles();
let count = 0;
const moduleWith = (changes, options) => file(`game-${count++}.mjs`, takeAway(changes, options));

test.each([
  ["order", "order: (state, moves) => moves.slice(1)"],
  ["order", "order: (state, moves) => moves.fill(1)"],
  ["order", "order: () => 3"],
  ["key", "key: (state) => state.join()"],
  ["key", "key: (state) => state.slice(0, state[1] + 1)"],
  ["moves", "moves: () => null"],
  ["moves", "moves: () => ['1']"],
  ["symmetries", "symmetries: (state) => state"],
  ["symmetries", "symmetries: (state) => [[...state]]"],
])("junk from %s is the game's fault (%s)", async (name, changes) => {
  await expect(solve({ game: moduleWith(changes), threads: 1 })).rejects.toMatchObject({
    code: "BAD_GAME",
    message: expect.stringContaining(`${name}() in`),
  });
});

test("a module that cannot load in a worker fails with its cause", async () => {
  expect(await arbre("solve --game", moduleWith("", { before: "process.chdir('.');" }))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/worker thread cannot load.*chdir/s),
  });
});

test("a module that is edited under a solver fails with its cause", async () => {
  const solver = new Solver({ game: file("edited.mjs", takeAway("")), threads: 1 });
  await expect(solver.solve("9")).rejects.toMatchObject({ code: "BAD_POSITION" });
  file("edited.mjs", takeAway("", { pile: 8 }));
  await expect(solver.solve()).rejects.toMatchObject({
    code: "WORKER_FAILED",
    message: expect.stringMatching(/edited/),
  });
  await solver.close();
});

test.concurrent.for([
  ["in a worker", "order(state, moves) { while (!isMainThread); return moves; }"],
  ["on the main thread", "result() { for (;;); }"],
])("a module that loops %s is stopped under --time", async ([, changes], { expect }) => {
  expect(await arbre("solve --time 300ms --threads 1 --game", moduleWith(changes))).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^arbre: .*may loop for ever\n$/),
  });
});

test("a game of 3,900 plies is proven and drawn", async () => {
  const game = moduleWith("moves: () => [1]", { pile: 3900 });
  expect(await json("prove --game", game, "--output", file("long.json"))).toMatchObject({
    outcome: "loss",
    positions: 3901,
  });
  expect(await json("verify --game", game, file("long.json"))).toMatchObject({ valid: true });
});

test("a module's words never reach the terminal as commands", async () => {
  const game = moduleWith(
    String.raw`name: "a\x1b[2J", formatMove: (move) => "\x9b" + move, draw: () => "\x1b]0;b\x07"`,
  );
  const { status, stdout } = await arbre("analyze --game", game);
  expect([status, /[^\P{Cc}\n]/u.test(stdout), stdout.includes("[2J")]).toEqual([0, false, true]);
});

test("a checkpoint is refused once its module plays differently, and an older one is still added to", async () => {
  const rule = file("winner.txt", "first");
  const game = moduleWith("result: (state) => (state[0] > 0 ? undefined : winner)", {
    before: `import { readFileSync } from "node:fs"; const winner = readFileSync(${JSON.stringify(rule)}, "utf8");`,
  });
  const solveWith = (checkpoint) => arbre("solve --json --threads 1 --game", game, "--checkpoint", checkpoint);
  expect((await solveWith(file("new.book"))).stdout).toContain('"win"');

  const { plays, ...older } = JSON.parse(readFileSync(file("new.book"), "utf8").split("\t")[2]);
  file("old.book", `${headerFor(older).line}\n`);
  await arbre("book build --depth 1 --threads 1 --game", game, "--output", file("old.book"));
  expect([plays.length, (await solveWith(file("old.book"))).stdout]).toEqual([
    8,
    expect.stringContaining('"fromBook":true'),
  ]);

  file("winner.txt", "second");
  expect(await solveWith(file("new.book"))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("plays differently"),
  });
});
