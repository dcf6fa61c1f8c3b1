// The entry points of a kernel that trains the predictor. It is built only to make the weights, and is not shipped.

import { following } from "../../../src/engines/kernel/child";
import { OPEN } from "../../../src/engines/kernel/constants";
import { MIN_PREDICTED_HORIZON } from "../../../src/engines/kernel/order/forecast";
import { loadRoot, prepareRoot } from "../../../src/engines/kernel/root";
import { horizonOf } from "../../../src/engines/kernel/scores";
import { predict, prepareForward } from "./forward";
import { chanceError, prepareLearning, workError } from "./learning";
import { prepareReplay, rehearse, samplesKept } from "./replay";
import { playOut } from "./self-play";

export * from "../../../src/engines/kernel/index";

export function useWeights(weightsAt: usize, scratchAt: usize): void {
  prepareForward(weightsAt, scratchAt);
}

/** As the kernel's `logOdds`, but by the weights under training. */
export function trainedOdds(bound: i32): f32 {
  const root = loadRoot(bound);
  const verdict = prepareRoot(root);
  if (verdict !== OPEN) return verdict >= bound ? Infinity : -Infinity;
  if (horizonOf(root.empties, root.bound) < MIN_PREDICTED_HORIZON) return 0;
  predict(root);
  return <f32>root.sign * root.logOdds;
}

export function useReplay(samplesAt: usize, bytes: i32, seed: i32): void {
  prepareReplay(samplesAt, bytes, seed);
}

/** Plays one line from the position in the workspace, and returns how many samples that gave. */
export function play(bound: i32, follows: bool): i32 {
  const root = loadRoot(bound);
  const before = samplesKept;
  if (prepareRoot(root) !== OPEN) return 0;
  predict(root);
  playOut(root, following(root), follows);
  return samplesKept - before;
}

export function train(steps: i32, rate: f32, squaresAt: usize, gradientsAt: usize): void {
  prepareLearning(rate, squaresAt, gradientsAt);
  for (let step = 0; step < steps; step++) rehearse(loadRoot(0));
}

/** The sums over the last call to `train`: of the squared errors in the chance, and of the errors in the work. */
export function lastChanceError(): f64 {
  return chanceError;
}

export function lastWorkError(): f64 {
  return workError;
}
