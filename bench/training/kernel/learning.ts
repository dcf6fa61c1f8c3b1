// One step of gradient descent on the predictor's last evaluation.

import { Child } from "../../../src/engines/kernel/child";
import { chanceFrom, within } from "../../../src/engines/kernel/order/floats";
import {
  BOARD_LAYER,
  CELL_POOLING,
  COLUMN_LAYER,
  COLUMN_POOLING,
  carryOf,
  HIDDEN_LAYER,
  OUTPUT_LAYER,
  WIDTH,
  WORK_UNIT,
} from "../../../src/engines/kernel/order/weight-rows";
import { allWeights, firstLayer, predict, weightsFor } from "./forward";
import { clearRow, Layer, nextLayer, outputsOf, ROW_BYTES, TERM_BYTES, Term } from "./network";

/** How much an error of one WORK_UNIT counts, against an error in the chance. */
const WORK_WEIGHT: f32 = 0.15;
/** A row's steps are scaled by its gradients over about this many of its last uses. */
const MEMORY: f32 = 2000;

let rate: f32 = 0;
/** A float for each row of the weights. */
let squares: usize = 0;
/** Room for four rows. */
let gradients: usize = 0;
export let chanceError: f64 = 0;
export let workError: f64 = 0;

export function prepareLearning(learningRate: f32, squaresAt: usize, gradientsAt: usize): void {
  rate = learningRate;
  squares = squaresAt;
  gradients = gradientsAt;
  chanceError = workError = 0;
}

function addScaled(sum: v128, address: usize, scale: v128): v128 {
  return f32x4.add(sum, f32x4.mul(v128.load(address), scale));
}

function dot(a: usize, b: usize): f32 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < ROW_BYTES; at += 32) {
    sum = addScaled(addScaled(sum, a + at, v128.load(b + at)), a + at + 16, v128.load(b + at + 16));
  }
  return (
    f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1) + f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3)
  );
}

/** The gradient at a layer's sums, from that at its outputs. */
function throughFloor(layer: Layer, atOutputs: usize, atSums: usize): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 16) {
    const isActive = f32x4.gt(v128.load(outputsOf(layer) + at), f32x4.splat(0));
    v128.store(atSums + at, v128.and(v128.load(atOutputs + at), isActive));
  }
}

function shift(row: usize, gradient: usize, at: usize, step: v128): void {
  v128.store(row + at, addScaled(v128.load(row + at), gradient + at, step));
}

/** @noinline */
function descend(layer: Layer, gradient: usize): void {
  const square = dot(gradient, gradient);
  if (square < 1e-12) return;
  for (let at = layer.firstTerm; at < layer.endTerm; at += TERM_BYTES) {
    const row = changetype<Term>(at).row;
    const scale = changetype<Term>(at).scale;
    const slot = squares + 4 * ((row - allWeights) / ROW_BYTES);
    const sum = load<f32>(slot) * (1 - <f32>1 / MEMORY) + scale * scale * square;
    store<f32>(slot, sum);
    const step = f32x4.splat((-rate * scale) / sqrt<f32>(sum + <f32>1e-3));
    shift(row, gradient, 0, step);
    shift(row, gradient, 16, step);
    shift(row, gradient, 32, step);
    shift(row, gradient, 48, step);
    shift(row, gradient, 64, step);
    shift(row, gradient, 80, step);
    shift(row, gradient, 96, step);
    shift(row, gradient, 112, step);
  }
}

/**
 * Trains a dense layer, and leaves the gradient at its inputs.
 * @noinline
 */
function descendDense(layer: Layer, gradient: usize, rows: usize, scale: f32, atInputs: usize): void {
  clearRow(atInputs);
  for (let at = layer.firstTerm; at < layer.endTerm; at += TERM_BYTES) {
    const row = changetype<Term>(at).row;
    const input = (row - rows) / ROW_BYTES;
    if (input < <usize>WIDTH) store<f32>(atInputs + 4 * input, scale * dot(row, gradient));
  }
  descend(layer, gradient);
}

/** Trains the layers of a column's cells, from the top down. */
function descendCells(column: Layer, atPool: usize, atOutputs: usize, atSums: usize): void {
  clearRow(atSums);
  for (let cell = 1; cell <= column.cells; cell++) {
    for (let quarter = 0; quarter < WIDTH / 4; quarter++) {
      const at = <usize>(16 * quarter);
      v128.store(atOutputs + at, addScaled(v128.load(atPool + at), atSums + at, f32x4.splat(carryOf(quarter))));
    }
    throughFloor(nextLayer(column, -cell), atOutputs, atSums);
    descend(nextLayer(column, -cell), atSums);
  }
}

/** @noinline */
export function learn(sample: Child, chance: f32, work: f32): void {
  const last = predict(sample);
  const weights = weightsFor(sample);
  const atSums = gradients;
  const atOutputs = gradients + ROW_BYTES;
  const atColumns = gradients + 2 * ROW_BYTES;
  const atCells = gradients + 3 * ROW_BYTES;
  const chanceMiss = chanceFrom(sample.logOdds) - chance;
  const workMiss = sample.work - work;
  chanceError += chanceMiss * chanceMiss;
  workError += abs<f32>(workMiss);

  clearRow(atSums);
  store<f32>(atSums, chanceMiss);
  store<f32>(atSums, WORK_WEIGHT * within(workMiss / WORK_UNIT, 1), 4);
  descendDense(last, atSums, weights + OUTPUT_LAYER * ROW_BYTES, 1, atOutputs);
  throughFloor(nextLayer(last, -1), atOutputs, atSums);
  descendDense(nextLayer(last, -1), atSums, weights + HIDDEN_LAYER * ROW_BYTES, 1, atOutputs);
  throughFloor(nextLayer(last, -2), atOutputs, atSums);
  descendDense(nextLayer(last, -2), atSums, weights + BOARD_LAYER * ROW_BYTES, COLUMN_POOLING, atColumns);

  let column = nextLayer(last, -3);
  for (; changetype<usize>(column) > changetype<usize>(firstLayer()); column = nextLayer(column, -1 - column.cells)) {
    throughFloor(column, atColumns, atSums);
    descendDense(column, atSums, weights + COLUMN_LAYER * ROW_BYTES, CELL_POOLING, atCells);
    descendCells(column, atCells, atOutputs, atSums);
  }
}
