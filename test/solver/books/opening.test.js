/** @module-tag long */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Position } from "../../../dist/src/index.js";
import { obviousMove } from "../../../dist/src/rules/games/obvious-move.js";
import { storedRulesOf } from "../../../dist/src/rules/games/stored-rules.js";
import { formatRecord, headerFor } from "../../../dist/src/solver/books/format.js";
import { parseEitherBook } from "../../../dist/src/solver/books/parse.js";
import { arbre, json, piped, ROOT, scratchFiles } from "../../support/command.js";
import { after, WIN } from "../../support/minimax.js";
import { lineGame } from "../../support/positions.js";

const file = scratchFiles();

test("the built-in book has the won and drawn counts of Böck (2025)", () => {
  const game = lineGame();
  const bytes = readFileSync(join(ROOT, "src/solver/books/7x6.book"));
  const book = parseEitherBook(bytes, "builtin", game, expect.fail);
  const counts = [];
  let states = [game.start()];
  for (let ply = 0; ply <= 6; ply++) {
    const forFirst = states
      .map((state) => book.lookUp(state))
      .map(({ min, max }) => (min === max ? min * (-1) ** ply : expect.fail("inexact")));
    counts.push([forFirst.filter((value) => value > 0).length, forFirst.filter((value) => value === 0).length]);
    const next = states.flatMap((state) => game.moves(state).map((move) => after(game, state, move)));
    states = [...new Map(next.map((state) => [state.join(), state])).values()];
  }
  expect(counts).toEqual([
    [1, 0],
    [1, 2],
    [27, 12],
    [35, 58],
    [690, 200],
    [1080, 697],
    [10889, 1943],
  ]);
  expect(bytes.length).toBeLessThan(2e6);
});

test("analyze uses the built-in book, and solve only when asked", async () => {
  const analysis = await json("analyze");
  expect(analysis).toMatchObject({ score: 1, fromBook: true, nodes: 0 });
  expect(analysis.moves.map(({ score }) => score)).toEqual([-2, -1, 0, 1, 0, -1, -2]);
  expect(await json("analyze --no-book --nodes 1000")).toMatchObject({ outcome: "unknown", fromBook: false });
  expect(await json("solve --nodes 1000")).toMatchObject({ outcome: "unknown", fromBook: false });
  expect(await json("solve --book builtin")).toMatchObject({ score: 1, bestMove: "4", fromBook: true });
});

test("the built-in book labels every position of 8 plies, as Tromp's data set counts them", async () => {
  const { stdout } = await piped(
    (await arbre("count --depth 8 --symmetry --list")).stdout,
    "batch --book builtin --json",
  );
  const rows = stdout.trim().split("\n").map(JSON.parse);
  expect(rows.filter(({ fromBook, nodes, bestMove }) => !(fromBook && nodes === 0 && bestMove))).toEqual([]);
  // He leaves out those in which the next move is forced.
  const isFree = ({ game, state }) => obviousMove(game, state) === undefined;
  const outcomes = rows.filter(({ position }) => isFree(Position.parse(position))).map(({ outcome }) => outcome);
  const counts = ["win", "loss", "draw"].map((wanted) => outcomes.filter((outcome) => outcome === wanted).length);
  expect(counts).toEqual([44_473, 16_635, 6449]);
});

test.each(["--size 5x4", "--game tictactoe --misere", "--game nim", "--game ./examples/kalah.js"])(
  "a book for %s is built, exported and checked",

  async (game) => {
    const path = file(`${game.replace(/\W/g, "")}.book`);
    const { positions, solved } = await json(`book build ${game} --depth 2 --output`, path);
    expect(solved).toBe(positions);
    const { stdout } = await arbre(`book export ${game}`, path);
    expect(await piped(stdout, `batch --check ${game}`)).toMatchObject({ status: 0 });
    expect(await json(`book check ${game} --sample 3`, path)).toMatchObject({ checked: 3, failed: 0 });
  },
);

test("a book that would be too deep is refused, and leaves no file", async () => {
  const refusal = await arbre("book build --game mnk --size 19x19 --line 5 --depth 9 --output", file("deep.book"));
  expect(refusal).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(/lower --depth/) });
  expect(existsSync(file("deep.book"))).toBe(false);
});

test("a false entry with a true checksum is found by book check, and by a search that contradicts it", async () => {
  const header = headerFor(storedRulesOf(lineGame({ columns: 4, rows: 4 })));
  const record = formatRecord({ position: "start", toMove: "first", bounds: { min: WIN - 15, max: WIN - 15 } }, header);
  expect(await arbre("book check", file("false.book", `${header.line}\n${record}\n`))).toMatchObject({
    status: 1,
    stderr: "start is wrong\n",
  });
  expect(await arbre("solve --size 4x4 --pv --book", file("false.book"))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/contradict/),
  });
});

test("an entry that is not solved in time is not checked, and is no difference", async () => {
  expect(await json("book check --sample 3 --nodes 10")).toMatchObject({ checked: 0, unchecked: 3, failed: 0 });
  expect((await arbre("book check --sample 3 --nodes 10")).stdout).toMatch(/again\. 3 not checked/);
});
