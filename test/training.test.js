/** @module-tag long */

import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { compileTemplates } from "../dist/.build/kernel-templates.js";
import { TrainingBoard } from "../dist/bench/training/board.js";
import { train } from "../dist/bench/training/train.js";
import { unpackWeights } from "../dist/src/engines/kernel-loader/weights.js";
import { loadWeights, openEngine } from "../dist/src/engines/shared-engine.js";
import { nodeHost } from "../dist/src/hosts/node/host.js";
import { randomPositions } from "../dist/src/index.js";
import { Seeded } from "../dist/src/rules/games/seeded.js";
import { launch, scratchFiles } from "./support/command.js";
import { engineMemory } from "./support/engines.js";
import { WIN } from "./support/minimax.js";
import { lineGame } from "./support/positions.js";

const file = scratchFiles();
let kernels;
beforeAll(async () => {
  kernels = await compileTemplates("bench/training/kernel");
}, 180_000);

test.each(["7x6", "13x4", "6x13"])(
  "the kernel's predictor on %s gives the odds of the trainer's, but for rounding",
  async (size) => {
    const positions = [...randomPositions({ size, plies: 9, count: 40, seed: 1 })];
    const [{ game }] = positions;
    const packed = await nodeHost.loadWeights("plain");
    const shared = engineMemory(game, 1, 2 ** 16);
    loadWeights(shared, packed);
    const engine = openEngine(game, shared, 0);
    const board = new TrainingBoard(kernels, game.rules, new Seeded(1));
    board.weights.set(unpackWeights(packed));
    const misses = positions
      .flatMap(({ state }) =>
        [0, 1].map((score) => {
          for (const one of [engine, board]) one.load(state);
          return Math.abs(engine.kernel.logOdds(score) - board.kernel.trainedOdds(score));
        }),
      )
      .filter(Number.isFinite);
    expect(misses.length).toBeGreaterThan(40);
    expect(Math.max(...misses)).toBeLessThan(0.2);
  },
);

test("training learns, and gives the same bytes for a seed and others for another", async () => {
  const [one, again, other] = [1, 1, 2].map((seed) => [...train(kernels, { family: "plain", steps: 20_000, seed })]);
  const bytesOf = (stages) => Buffer.from(stages.at(-1).weights);
  expect([bytesOf(one).equals(bytesOf(again)), bytesOf(one).equals(bytesOf(other))]).toEqual([true, false]);

  const game = lineGame();
  const shared = engineMemory(game, 1, 2 ** 16);
  loadWeights(shared, one.at(-1).weights);
  const [winsSoon, lastsAWhile] = [WIN - 21, 22 - WIN].map((bound) =>
    openEngine(game, shared, 0).predictor.chanceOfPassing(game.start(), bound),
  );
  expect([winsSoon < 0.5, lastsAWhile > 0.5]).toEqual([true, true]);
});

test.each([["solid-score.ts", ["--score", "solid"]]])(
  "tuning writes %s with other weights, and nothing else changed",
  { tags: "thorough" },
  async (name, flags) => {
    const args = ["dist/bench/training/main.js", "tune", "--steps", "3", "--output", file("tuned.ts"), ...flags];
    expect(await launch(process.execPath, args).ended).toMatchObject({ status: 0 });
    const [tuned, source] = [file("tuned.ts"), `src/engines/kernel/order/${name}`].map((path) =>
      readFileSync(path, "utf8"),
    );
    expect(tuned).not.toBe(source);
    expect(tuned.replace(/-?\d+/g, "N")).toBe(source.replace(/-?\d+/g, "N"));
  },
);
