// The entry points of a kernel that trains the predictor. It is built only to make the weights, and is not shipped.

import { following } from "../../../src/engines/kernel/child";
import { OPEN } from "../../../src/engines/kernel/constants";
import { predict } from "../../../src/engines/kernel/order/predictor";
import { loadRoot, prepareRoot } from "../../../src/engines/kernel/root";
import { chanceError, prepareLearning, workError } from "./learning";
import { prepareReplay, rehearse, samplesKept } from "./replay";
import { playOut } from "./self-play";

export * from "../../../src/engines/kernel/index";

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
