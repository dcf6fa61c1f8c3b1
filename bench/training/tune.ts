// Fits the static score's weights to node counts, by simultaneous perturbation (SPSA): each step moves all the weights
// at random, searches the same positions that way and the opposite way, and leans towards the one with fewer nodes.

import { readFileSync } from "node:fs";
import { compileKernel } from "../../.build/compile-kernel.js";
import { makeTemplate } from "../../.build/make-template.js";
import { Budget } from "../../src/engines/budget.js";
import { LINE_TABLE } from "../../src/engines/kernel-loader/addresses.js";
import type { Kernels } from "../../src/engines/kernel-loader/specialise.js";
import { quickSolve } from "../../src/engines/quick-solve.js";
import { clearTables, openEngine, planEngine, shareEngine } from "../../src/engines/shared-engine.js";
import { type GameOptions, Position, randomPositions } from "../../src/index.js";
import { Seeded } from "../../src/rules/games/seeded.js";

/** For each kind of board: the function to fit, and the positions to fit it on. */
const SCORES = {
  flat: {
    file: "static-score.ts",
    name: "scoreUnderGravity",
    build: "64",
    boards: ["7x6", "6x7", "8x5", "9x4", "7x7"],
    misere: false,
    emptyCells: 28,
  },
  misere: {
    file: "misere-score.ts",
    name: "scoreUnderMisere",
    build: "64",
    boards: ["7x6", "6x7", "8x5", "9x4", "7x5"],
    misere: true,
    emptyCells: 25,
  },
  solid: {
    file: "solid-score.ts",
    name: "scoreOnPegs",
    build: "64-solid",
    boards: ["4x4x4", "4x3x4", "4x4x3"],
    misere: false,
    emptyCells: 26,
  },
} as const;
export const SCORE_NAMES = Object.keys(SCORES) as (keyof typeof SCORES)[];
/** Each number of a call such as `weight(attacks, 28, 47)`. */
const WEIGHT = /(?<=weight\(attacks, (?:-?\d+, )?)-?\d+/g;
/** The trial weights lie in the unused memory just below the table of lines. */
const ADDRESS = LINE_TABLE - 1024;

const POSITIONS_A_BOARD = 8;
const MAX_NODES = 200_000;
const STAGES = 10;
/** A trial moves each weight by this share of its first value, and by at least 1. */
const PERTURBATION = 0.25;
/** How many such moves a step takes for each e-fold between the two trials' nodes. */
const RATE = 1.5;

function withWeights(source: string, tuned: RegExp, textOf: (index: number) => string): string {
  let index = 0;
  return source.replace(tuned, (body) => body.replace(WEIGHT, () => textOf(index++)));
}

/** A function that gives the mean logarithm of the nodes for some weights, on the positions of a seed. */
function trialOn(
  kernels: Kernels,
  rules: GameOptions,
  emptyCells: number,
): (weights: number[], seed: number) => number {
  const { game, board } = Position.parse("start", rules);
  const shared = shareEngine(planEngine(kernels, game, 1, 2 ** 20));
  const engine = openEngine(game, shared, 0);
  const plies = (board?.flat().length ?? 0) - emptyCells;
  return (weights, seed) => {
    new Int32Array(shared.memory.buffer, ADDRESS).set(weights.map(Math.round));
    clearTables(shared);
    let total = 0;
    for (const { state } of randomPositions({ ...rules, plies, seed, count: POSITIONS_A_BOARD, minDistance: 8 })) {
      const budget = new Budget({ nodes: MAX_NODES });
      quickSolve(game, engine, state, false, budget);
      total += Math.log(1 + budget.nodes);
    }
    return total / POSITIONS_A_BOARD;
  };
}

export async function* tune(
  steps: number,
  seed: number,
  score: keyof typeof SCORES,
): AsyncGenerator<{ step: number; source: string; nodeRatio: number }> {
  const { file, name, build, boards, misere, emptyCells } = SCORES[score];
  const source = readFileSync(`src/engines/kernel/order/${file}`, "utf8");
  const tuned = new RegExp(`function ${name}.*?^}`, "ms");
  const first = (tuned.exec(source)?.[0].match(WEIGHT) ?? []).map(Number);
  const tunable = withWeights(source, tuned, (index) => `load<i32>(${ADDRESS + 4 * index})`);
  const template = makeTemplate(await compileKernel("src/engines/kernel", build, { [file]: tunable }));
  const trials = boards.map((size) => trialOn(() => structuredClone(template), { size, misere }, emptyCells));
  const costOf = (weights: number[], positions: number): number =>
    trials.reduce((sum, trial) => sum + trial(weights, positions), 0) / trials.length;

  const random = new Seeded(seed);
  let weights = first;
  for (let step = 1; step <= steps; step++) {
    const moves = first.map((weight) => random.pick([-1, 1]) * Math.max(1, PERTURBATION * Math.abs(weight)));
    const moved = (times: number): number[] => weights.map((weight, index) => weight + times * moves[index]);
    // The seed 0 is kept for the reports.
    const positions = 1 + random.below(2 ** 31);
    weights = moved(RATE * (costOf(moved(-1), positions) - costOf(moved(1), positions)));
    if (step % Math.ceil(steps / STAGES) > 0 && step < steps) continue;
    const nodeRatio = Math.exp(costOf(weights, 0) - costOf(first, 0));
    yield { step, source: withWeights(source, tuned, (index) => String(Math.round(weights[index]))), nodeRatio };
  }
}
