// Makes the predictor's weights by self-play. Nothing here reads a clock, so a recipe always gives the same bytes.

import { ROW_WIDTH, WEIGHT_ROWS } from "../../src/engines/kernel-loader/addresses.js";
import type { Family } from "../../src/engines/kernel-loader/families.js";
import type { Kernels } from "../../src/engines/kernel-loader/specialise.js";
import { packWeights, unpackWeights } from "../../src/engines/kernel-loader/weights.js";
import { Seeded } from "../../src/rules/games/seeded.js";
import { TrainingBoard } from "./board.js";
import { trainedRules } from "./trained-rules.js";

interface Recipe {
  readonly family: Family;
  /** The steps of gradient descent. The last turn may take a few more. */
  readonly steps: number;
  readonly seed: number;
  /** Packed weights to go on from. Without them, training begins from scratch. */
  readonly from?: Uint8Array;
}

/** The weights at some point of a run, and their mean errors since the last such point. */
interface Stage {
  readonly steps: number;
  readonly weights: Uint8Array;
  readonly chanceError: number;
  /** In doublings. */
  readonly workError: number;
}

const LINES_A_TURN = 24;
const STEPS_A_SAMPLE = 1.5;
const STAGES = 10;
/** From scratch, this share of the steps goes to lines that follow their best move. */
const FOLLOWING_SHARE = 0.3;
/**
 * Each turn pulls the weights towards one board, and far from the end of a game that noise outweighs the differences
 * between moves. So a run that goes on from other weights gives their running mean, over about this share of its steps.
 */
const AVERAGED_SHARE = 0.2;
/** In each set of weights, the rows before this are for lines. They start at zero, so that those never met stay out of the file. */
const LINE_ROWS = 1440;

function firstWeights({ from }: Recipe, random: Seeded): Float32Array {
  if (from) return unpackWeights(from);
  const isLineRow = (index: number): boolean => Math.floor(index / ROW_WIDTH) % (WEIGHT_ROWS / 4) < LINE_ROWS;
  return new Float32Array(WEIGHT_ROWS * ROW_WIDTH).map((_, index) =>
    isLineRow(index) ? 0 : (random.below(2001) - 900) / 4000,
  );
}

/** The boards take turns: each plays some lines with the shared weights, and learns from them. */
export function* train(kernels: Kernels, recipe: Recipe): Generator<Stage> {
  const random = new Seeded(recipe.seed);
  const boards = trainedRules(recipe.family).map((rules) => new TrainingBoard(kernels, rules, random));
  const weights = firstWeights(recipe, random);
  const mean = weights.slice();
  // Trained rows must not take the large first steps of new ones.
  const squares = new Float32Array(WEIGHT_ROWS).fill(recipe.from ? 1 : 0);
  const [firstRate, lastRate] = recipe.from ? [0.012, 0.002] : [0.04, 0.003];

  for (let steps = 0; steps < recipe.steps; ) {
    const stageStart = steps;
    const errors = { chance: 0, work: 0 };
    while (steps < Math.min(stageStart + recipe.steps / STAGES, recipe.steps)) {
      const shareDone = steps / recipe.steps;
      const board = random.pick(boards);
      board.weights.set(weights);
      board.squares.set(squares);
      let samples = 0;
      for (let line = 0; line < LINES_A_TURN; line++)
        samples += board.playLine(!recipe.from && shareDone < FOLLOWING_SHARE);
      const turnSteps = Math.round(STEPS_A_SAMPLE * samples);
      const { chance, work } = board.learn(turnSteps, firstRate * (lastRate / firstRate) ** shareDone);
      weights.set(board.weights);
      squares.set(board.squares);
      steps += turnSteps;
      const pull = Math.min(1, turnSteps / Math.min(steps + 1, AVERAGED_SHARE * recipe.steps));
      for (let index = 0; index < mean.length; index++) mean[index] += pull * (weights[index] - mean[index]);
      errors.chance += chance;
      errors.work += work;
    }
    const count = steps - stageStart;
    yield {
      steps,
      weights: packWeights(recipe.from ? mean : weights),
      chanceError: Math.sqrt(errors.chance / count),
      workError: errors.work / count,
    };
  }
}
