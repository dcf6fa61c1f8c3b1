import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../../../dist/src/engines/budget.js";
import { Textbook } from "../../../dist/src/engines/textbook.js";
import { benchmark, loadGame, Position } from "../../../dist/src/index.js";
import { arbre, json, ROOT, scratchFiles } from "../../support/command.js";
import { minimax } from "../../support/minimax.js";
import { between, randomLine, randoms, seeded } from "../../support/positions.js";
import { withSolver } from "../../support/solvers.js";

const file = scratchFiles();

function lateRandomGames(runs, check) {
  const property = fc.asyncProperty(between(1, 1e6), randoms, async (seed, random) => {
    const game = await loadGame({ game: join(ROOT, "test/support/random-game.js"), params: { seed, most: 1 } });
    const line = randomLine(game, random, 100);
    await check(game, Position.after(game, line.slice(0, -4)));
  });
  return fc.assert(property, seeded(runs));
}

test("each textbook search finds minimax's outcome", () =>
  lateRandomGames(60, (game, { state, toMove }) => {
    const value = (toMove === "first" ? 1 : -1) * Math.sign(minimax(game)(state)) + 0;
    for (const search of ["minimax", "alphabeta", "table"])
      expect(new Textbook(game, new Budget()).run(search, state)).toBe(value);
  }));

test("a whole tree leaves unmarked just what textbook alpha-beta visits", { tags: "long" }, () =>
  lateRandomGames(10, async (game, position) => {
    const options = { depth: 100, alphaBeta: true, maxPositions: 1e6 };
    const { nodes } = await withSolver({ game }, (solver) => solver.tree(position, options));
    const textbook = new Textbook(game, new Budget());
    textbook.run("alphabeta", position.state);
    expect(1 + nodes.flatMap(({ moves }) => moves.filter(({ pruned }) => !pruned)).length).toBe(textbook.visited);
  }),
);

test("on tic-tac-toe they visit the positions that the textbooks count", { tags: "long" }, async () => {
  const flags = "--algorithm minimax,alphabeta,table,arbre --threads 2 --repeat 1 --chart";
  const { runs } = await json(`bench --game tictactoe ${flags}`, file("chart.svg"));
  expect(runs).toMatchObject([
    { algorithm: "minimax", threads: 1, visited: 549_946 },
    { algorithm: "alphabeta", threads: 1, visited: 18_297 },
    { algorithm: "table", threads: 1 },
    { algorithm: "arbre", threads: 2 },
  ]);
  expect(runs[2].visited).toBeLessThan(runs[1].visited);
  expect(readFileSync(file("chart.svg"), "utf8")).toContain(">alphabeta<");
});

test("they obey limits, and refuse endless play", { tags: "long" }, async () => {
  const options = { algorithm: ["minimax", "table"], repeat: 1 };
  expect((await benchmark({ ...options, nodes: 5000 })).runs.map(({ nodes }) => nodes)).toEqual([5000, 5000]);
  expect((await benchmark({ ...options, time: "50ms" })).runs).toHaveLength(2);
  await expect(benchmark({ ...options, popout: true })).rejects.toThrow("for ever");
});

test("a tree shows its pruned moves in text and in a picture", { tags: "long" }, async () => {
  const tree = "tree --game tictactoe --alpha-beta";
  expect((await arbre(tree)).stdout).toMatch(/\(pruned\)\n.*Alpha-beta visits \d+ of these 82 positions/s);
  await arbre(`${tree} --output`, file("tree.svg"));
  expect(readFileSync(file("tree.svg"), "utf8")).toContain(">pruned<");
});
