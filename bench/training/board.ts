import { ROW_WIDTH, WEIGHT_ROWS } from "../../src/engines/kernel-loader/addresses.js";
import { KernelEngine } from "../../src/engines/kernel-loader/kernel-engine.js";
import { SCRATCH_BYTES } from "../../src/engines/kernel-loader/layout.js";
import {
  type KernelExports,
  planKernel,
  type SharedKernel,
  shareKernel,
} from "../../src/engines/kernel-loader/shared-kernel.js";
import type { Kernels } from "../../src/engines/kernel-loader/specialise.js";
import type { LineRules } from "../../src/rules/games/grid.js";
import { LineGame } from "../../src/rules/games/line-game.js";
import type { Seeded } from "../../src/rules/games/seeded.js";

const TABLE_BYTES = 1024 * 1024;
const REPLAY_BYTES = 512 * 1024;
const WEIGHTS_BYTES = 4 * ROW_WIDTH * WEIGHT_ROWS;
const SQUARES_BYTES = 4 * WEIGHT_ROWS;
const GRADIENTS_BYTES = 1024;
const TRAINER_BYTES = REPLAY_BYTES + WEIGHTS_BYTES + SCRATCH_BYTES + SQUARES_BYTES + GRADIENTS_BYTES;
/** The random moves before a line of self-play. */
const OPENING_PLIES = [0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 8, 10, 14];

interface TrainerExports extends KernelExports {
  useWeights(weightsAt: number, scratchAt: number): void;
  trainedOdds(bound: number): number;
  useReplay(samplesAt: number, bytes: number, seed: number): void;
  play(bound: number, follows: boolean): number;
  train(steps: number, rate: number, squaresAt: number, gradientsAt: number): void;
  lastChanceError(): number;
  lastWorkError(): number;
}

function memoryFor(kernels: Kernels, rules: LineRules): SharedKernel {
  const plan = planKernel(kernels, rules, 1, TABLE_BYTES, { adviceWork: 0 });
  const totalBytes = plan.layout.totalBytes + TRAINER_BYTES;
  return shareKernel({ ...plan, layout: { ...plan.layout, totalBytes } });
}

/** One set of rules under training: a kernel with its own samples, and its own copy of the weights. */
export class TrainingBoard extends KernelEngine {
  readonly weights: Float32Array;
  /** For each row of the weights, the sum of its recent squared gradients. */
  readonly squares: Float32Array;
  private readonly trainer = this.kernel as TrainerExports;

  constructor(
    kernels: Kernels,
    rules: LineRules,
    private readonly random: Seeded,
    shared = memoryFor(kernels, rules),
    private readonly rulesGame = new LineGame(rules),
  ) {
    super(rulesGame, shared, 0);
    const replayAt = shared.layout.totalBytes - TRAINER_BYTES;
    const weightsAt = replayAt + REPLAY_BYTES;
    const scratchAt = weightsAt + WEIGHTS_BYTES;
    this.weights = new Float32Array(shared.memory.buffer, weightsAt, ROW_WIDTH * WEIGHT_ROWS);
    this.squares = new Float32Array(shared.memory.buffer, scratchAt + SCRATCH_BYTES, WEIGHT_ROWS);
    this.trainer.useWeights(weightsAt, scratchAt);
    this.trainer.useReplay(replayAt, REPLAY_BYTES, random.below(2 ** 31));
  }

  /** Plays one line from a random opening, and returns how many samples that gave. */
  playLine(follows: boolean): number {
    const game = this.rulesGame;
    const state = game.start();
    for (let plies = this.random.pick(OPENING_PLIES); plies > 0; plies--) {
      game.play(state, this.random.pick(game.moves(state)));
      if (game.result(state)) return 0;
    }
    return this.trainer.play(this.boundToTest(this.load(state).range.max), follows);
  }

  /** Takes steps of gradient descent, and returns the sums of the errors. */
  learn(steps: number, rate: number): { chance: number; work: number } {
    const { byteOffset, byteLength } = this.squares;
    this.trainer.train(steps, rate, byteOffset, byteOffset + byteLength);
    return { chance: this.trainer.lastChanceError(), work: this.trainer.lastWorkError() };
  }

  /** As in a solve: half the searches ask who wins, and most others lie near the score. */
  private boundToTest(topScore: number): number {
    const { random, trainer } = this;
    const passes = (bound: number): boolean => trainer.trainedOdds(bound) > 0;
    // Under misère the pairing mostly says who wins, and the work lies in the length.
    if (random.below(this.rulesGame.rules.misere ? 8 : 2) === 0) return random.below(2);
    if (passes(0) && !passes(1)) return random.pick([0, 0, 0, 0, 1, 1, 1, 1, 2, -1, 3, -2]);
    const step = passes(1) ? 1 : -1;
    let bound = step > 0 ? 2 : -1;
    while (Math.abs(bound) < topScore && passes(bound) === step > 0) bound += step;
    return bound + step * random.pick([-1, 0, 0, 0, 1, 1, 2, 4]);
  }
}
