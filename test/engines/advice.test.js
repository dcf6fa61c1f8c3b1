// Advice and second thoughts only order moves, so no adviser can change a value.

import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../../dist/src/engines/budget.js";
import { copyLower } from "../../dist/src/engines/kernel-loader/adviser.js";
import { KernelEngine } from "../../dist/src/engines/kernel-loader/kernel-engine.js";
import { loadWeights } from "../../dist/src/engines/shared-engine.js";
import { nodeHost } from "../../dist/src/hosts/node/host.js";
import { Position } from "../../dist/src/index.js";
import { expectSoundTests, kernelMemory } from "../support/engines.js";
import { minimax } from "../support/minimax.js";
import { between, latePosition, lineGame, randoms, seeded } from "../support/positions.js";

function advisedKernel(game, tuning, tableBytes = 2 ** 16) {
  const shared = kernelMemory(game.rules, 1, tableBytes, tuning);
  loadWeights(shared, nodeHost.loadWeights("plain"));
  return new KernelEngine(game, shared, 0);
}

test("with true, random or contrary advice, every search agrees with minimax", { tags: "long" }, () => {
  const asked = { true: 0, random: 0, contrary: 0 };
  const property = fc.property(
    between(4, 6),
    between(8, 12),
    fc.boolean(),
    randoms,
    (columns, rows, cylinder, random) => {
      const game = lineGame({ columns, rows, line: 5, cylinder });
      const state = latePosition(game, random, 17);
      fc.pre(state !== undefined);
      const value = minimax(game)(state);
      for (const kind of Object.keys(asked)) {
        const engine = advisedKernel(game, { largeWork: 1, adviceWork: 1 });
        const advise = engine.advise.bind(engine);
        engine.advise = (...question) => {
          asked[kind]++;
          return kind === "random" ? random.below(3) - 1 : (kind === "true" ? 1 : -1) * advise(...question);
        };
        expectSoundTests(game, engine, state, value, [0, 1, value, value + 1]);
      }
    },
  );
  fc.assert(property, seeded(12));
  expect(Math.min(...Object.values(asked))).toBeGreaterThan(10);
});

test("a lower board has the same stones, and the same parity in each column", () => {
  const rules = { columns: 3, rows: 4 };
  const boardsOf = (rows, ...words) => ({
    words: Int32Array.of(words[0], 0, 0, 0, words[1], 0, 0, 0),
    bits: Uint8Array.from({ length: 3 * rows }, (_, cell) => cell),
  });
  const lower = boardsOf(2, -1, -1);
  copyLower(rules, boardsOf(4, 0b1001_0101_0001, 0b0110_0010_0010), lower);
  expect([lower.words[0], lower.words[4]]).toEqual([0b01_01_01, 0b10_00_10]);
});

test("advice saves nodes on a tall board, its own included", { tags: "long" }, () => {
  const { game, state } = Position.parse("start", { size: "6x8" });
  const [advised, alone] = [{}, { adviceWork: 0 }].map((tuning) => {
    const budget = new Budget();
    expect(advisedKernel(game, tuning, 2 ** 24).search(state, 0, budget).max).toBeLessThan(0);
    return budget.nodes;
  });
  expect(advised).toBeLessThan(0.8 * alone);
});
