import { expect, test } from "vitest";
import { listPositions } from "../../../dist/src/index.js";
import { arbre, json, kill, start, untilItSays } from "../../support/command.js";

const column = ({ plies }, name) => plies.map((ply) => Number(ply[name]));

test("tic-tac-toe (OEIS A061526)", async () => {
  const counts = await json("count --game tictactoe");
  expect(counts).toMatchObject({ paths: "549946", positions: "5478", games: "255168" });
  expect(column(counts, "positions")).toEqual([1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78]);
  expect(column(counts, "paths")).toEqual([1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]);
  expect(column(counts, "games").slice(5)).toEqual([1440, 5328, 47952, 72576, 127872]);
});

test("tic-tac-toe up to symmetry (OEIS A008907; Schaefer)", async () => {
  const counts = await json("count --game tictactoe --symmetry");
  expect(counts).toMatchObject({ positions: "765", games: "26830" });
  expect(column(counts, "positions")).toEqual([1, 3, 12, 38, 108, 174, 204, 153, 57, 15]);
  expect(column(counts, "games").slice(5)).toEqual([172, 579, 5115, 7426, 13538]);
});

test("Connect Four (OEIS A212693, A013582)", { tags: "long" }, async () => {
  const counts = await json("count --depth 9");
  expect(column(counts, "paths")).toEqual([1, 7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572]);
  expect(column(counts, "positions")).toEqual([1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186]);
  expect(column(await json("count --depth 9 --symmetry"), "positions")).toEqual([
    1, 4, 25, 121, 568, 2144, 8231, 27473, 92244, 279241,
  ]);
});

test("whole small boards (Tromp; OEIS A342329)", { tags: "long" }, async () => {
  expect(await json("count --size 4x3")).toMatchObject({ games: "356232" });
  expect(await json("count --size 4x4")).toMatchObject({ positions: "161029" });
});

test("the whole 5x4 board", { tags: ["long", "thorough"] }, async () => {
  expect(await json("count --size 5x4")).toMatchObject({ positions: "3945711", games: "152505051772" });
});

test("PopOut (Pekkala 2014)", { tags: "long" }, async () => {
  expect(column(await json("count --popout --depth 8"), "paths")).toEqual([
    1, 7, 49, 392, 3087, 26320, 220626, 1965614, 17029874,
  ]);
});

test.each(["count", "tree --depth 5", "prove --size 5x4"])(
  "%s stops at its limit, and names the flag",
  async (command) => {
    expect(await arbre(`${command} --max-positions 100`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--max-positions"),
    });
  },
);

test("random positions are seeded, distinct and unfinished", { tags: "long" }, async () => {
  const { stdout } = await arbre("random --count 252 --plies 3 --game tictactoe --seed 5");
  expect(new Set(stdout.trim().split("\n")).size).toBe(252);
  expect((await arbre("random --count 252 --plies 3 --game tictactoe --seed 5")).stdout).toBe(stdout);
  expect((await arbre("random --count 252 --plies 3 --game tictactoe --seed 6")).stdout).not.toBe(stdout);
  expect(await arbre("random --count 253 --plies 3 --game tictactoe")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("only 252"),
  });
});

test("random positions stream", { tags: "long" }, async () => {
  const random = start("random --count 5000000");
  await untilItSays(random, "stdout", "\n");
  await kill(random);
  expect(random.output.stdout.split("\n").length).toBeLessThan(1_000_000);
});

test("a list has each unfinished position of one ply, once", () => {
  const list = (options) => [...listPositions("start", { game: "tictactoe", ...options })];
  expect(list({ depth: 4, symmetry: true })).toHaveLength(108);
  // Of the 1,260 positions at this ply, 120 are won.
  const boards = list({ depth: 5 }).map(({ board, result, history }) => [board.join(), result, history.length].join());
  expect([boards.length, new Set(boards).size, boards.every((text) => text.endsWith(",,5"))]).toEqual([
    1140,
    1140,
    true,
  ]);
  expect([list({ depth: 9 }), list({ depth: 12 })]).toEqual([[], []]);
  expect(() => list({})).toThrow("`depth`");
});
