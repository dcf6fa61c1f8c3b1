import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { benchmark, buildBook, checkGame, loadGame, Position } from "../../dist/src/index.js";
import { arbre, json, piped, ROOT, scratchFiles } from "../support/command.js";
import { asResult, marginMinimax, minimax } from "../support/minimax.js";
import { takeAway } from "../support/modules.js";
import { between, randomLine, randoms, seeded } from "../support/positions.js";
import { solve, withSolver } from "../support/solvers.js";

const file = scratchFiles();
const RANDOM = join(ROOT, "test/support/random-game.js");
const example = (name) => join(ROOT, `examples/${name}.js`);
const KALAH = "--game examples/kalah.js --param pits=3 --param seeds=2";

const randomGames = fc.record({ seed: between(1, 1e6), most: fc.constantFrom(1, 9, 10_000), hints: between(0, 1) });

test.each([true, false])("random games agree with minimax, with margin: %s", { tags: "long" }, (margin) =>
  fc.assert(
    fc.asyncProperty(randomGames, between(1, 3), randoms, async (params, threads, random) => {
      const game = await loadGame({ game: RANDOM, params, margin });
      const valueAt = (margin ? marginMinimax : minimax)(game);
      const expected = (value) => (margin ? { margin: value, exact: true, plies: null } : asResult(value));
      await withSolver({ game, threads, table: "64KB" }, async (solver) => {
        for (let plies = 0; plies < 30; plies += 3) {
          const position = Position.after(game, randomLine(game, random, plies));
          const value = valueAt(position.state);
          expect(await solver.solve(position)).toMatchObject(expected(value));
          const { moves, bestMove } = await solver.analyze(position);
          if (!margin || position.result) continue;
          const worths = moves.map(({ move }) => position.play(move));
          const margins = worths.map((next) => (next.toMove === position.toMove ? 1 : -1) * valueAt(next.state) + 0);
          expect(moves.map((move) => move.margin)).toEqual(margins);
          expect(moves.find(({ move }) => move === bestMove).margin).toBe(value);
        }
      });
    }),
    seeded(8),
  ),
);

// Irving et al. (2000) for Kalah, and David Wilson for Dots and Boxes.
test.each([
  ["othello", { size: "4x4" }, -8],
  ["kalah", { params: { pits: 4, seeds: 3 } }, 6],
  ["kalah", { params: { pits: 4, seeds: 4 } }, 2],
  ["dots-and-boxes", { size: "2x2" }, 2],
  ["dots-and-boxes", { size: "2x3" }, -2],
])("%s %j has the known margin", { tags: "long" }, async (name, options, margin) => {
  expect(await solve({ game: example(name), margin: true, ...options })).toMatchObject({ margin, exact: true });
});

test("one solver gives distances and margins, and never one for the other", () =>
  withSolver({ game: example("othello") }, async (solver) => {
    const [plain, points, again] = [
      await solver.solve(),
      await solver.solve("start", { margin: true }),
      await solver.solve(),
    ];
    expect(points).toMatchObject({ outcome: "loss", margin: -8, plies: null });
    expect(plain).not.toHaveProperty("margin");
    expect([plain.plies > 0, again.plies]).toEqual([true, plain.plies]);
  }));

test("a checkpoint records its parameters and its scale, and serves no others", { tags: "long" }, async () => {
  const path = file("kalah.book");
  const { margin } = await json(`solve ${KALAH} --margin --checkpoint`, path);
  expect(readFileSync(path, "utf8")).toMatch(/"margin":true,"params":\{"pits":3,"seeds":2\}.*\t=-?\d/s);
  const swapped = "--game examples/kalah.js --param seeds=2 --param pits=3";
  expect(await json(`solve ${swapped} --margin --checkpoint`, path)).toMatchObject({ margin, fromBook: true });
  expect(await json("book check --game examples/kalah.js", path)).toMatchObject({ failed: 0, unchecked: 0 });
  for (const flags of [KALAH, "--game examples/kalah.js --param pits=3 --margin"]) {
    const refusal = { status: 2, stderr: expect.stringContaining("--margin --param pits=3 --param seeds=2") };
    expect(await arbre(`solve ${flags} --checkpoint`, path)).toMatchObject(refusal);
  }
});

test("a proof names its parameters", { tags: "long" }, async () => {
  await json(`prove ${KALAH} --output`, file("kalah.json"));
  expect(await json("verify --game examples/kalah.js", file("kalah.json"))).toMatchObject({ valid: true });
  expect((await arbre("verify --game examples/kalah.js --param pits=4", file("kalah.json"))).status).toBe(2);
});

test("batch, tree and play give margins", { tags: "long" }, async () => {
  const boxes = "--game examples/dots-and-boxes.js --margin";
  const { stdout } = await piped("start", `batch ${boxes} --csv`);
  expect(stdout).toMatch(/,margin,error\nstart,first,win,,,\w+,2,\n/);
  expect(await piped(stdout, `batch ${boxes} --check`)).toMatchObject({ status: 0 });
  expect(await piped("start 4", `batch ${boxes} --check`)).toMatchObject({ status: 1, stdout: "start 2\n" });
  expect((await arbre(`tree ${boxes} --depth 1`)).stdout).toContain("start  first player wins by 2");
  expect((await piped("", `play ${boxes} --side second --level perfect`)).stdout).toContain("(wins by 2)");
});

test.each([
  ["prove --game examples/kalah.js --margin", "--margin works only in"],
  ["solve --margin", "--margin has no meaning in connect4"],
  ["solve --game examples/hex.js --margin", "it has no function margin()"],
  ["solve --param a=1", "--param has no meaning in connect4"],
  ["solve --game examples/domineering.js --param a=1", "--param has no meaning in a module that exports a game"],
  ["solve --game examples/kalah.js --param pit=4", "load: Kalah's only parameters are pits and seeds\n"],
  ["solve --game examples/kalah.js --param pits", "NAME=VALUE"],
  ["solve --game examples/kalah.js --param pits=3 --param pits=4", "given twice"],
])("%s is refused", { tags: "long" }, async (command, message) => {
  expect(await arbre(command)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("the library's calls that know only of distances refuse a margin", async () => {
  const options = { game: example("othello"), margin: true };
  await expect(withSolver(options, (solver) => solver.prove())).rejects.toThrow("not in proofs");
  await expect(benchmark(options)).rejects.toThrow("not in bench");
  await expect(buildBook(file("no.book"), { ...options, depth: 1 })).rejects.toThrow("not in book build");
});

test.each([
  ["margin: (state) => (state[1] ? -1 : 1), maxMargin: 1", "whose sign agrees"],
  ["margin: (state) => (state[1] ? 2 : -2), maxMargin: 1", "within maxMargin"],
  ["margin: (state) => (state[1] ? 1 : -1)", "its maxMargin must be"],
  ["maxMargin: 1", "no function margin()"],
])("check-game finds the fault in { %s }", async (members, message) => {
  const game = file(`${encodeURIComponent(message)}.mjs`.replaceAll("%", ""), takeAway(members));
  await expect(checkGame({ game })).rejects.toThrow(message);
});
