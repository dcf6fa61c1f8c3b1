// The kernel's predictor again, in floats. It leaves its terms and layers in memory, where learning.ts finds them.

import { firstIndex, isEmpty, or, withoutFirst } from "../../../src/engines/kernel/bitboards/board";
import { legalMoves } from "../../../src/engines/kernel/bitboards/moves";
import { Child } from "../../../src/engines/kernel/child";
import { CELL_LINES, ROWS, STRIDE } from "../../../src/engines/kernel/constants";
import {
  CELL_CLASSES,
  cellClassOf,
  classifyLines,
  DEAD,
  FEATURES_BYTES,
  lineClassAt,
} from "../../../src/engines/kernel/order/features";
import {
  BOARD_LAYER,
  BOARD_TEST_ROWS,
  CELL_POOLING,
  COLUMN_LAYER,
  COLUMN_POOLING,
  COLUMN_TEST_ROWS,
  cellRowOf,
  firstRowFor,
  HIDDEN_LAYER,
  heightRowOf,
  horizonRowOf,
  OUTPUT_LAYER,
  spareRowOf,
  WIDTH,
  WORK_UNIT,
} from "../../../src/engines/kernel/order/weight-rows";
import { addDenseTerms, addTerm, clearRow, Layer, nextLayer, outputsOf, ROW_BYTES, runLayer } from "./network";

// The scratch memory has the features, and then these.
const ZEROS: usize = FEATURES_BYTES;
const CELL_POOL: usize = ZEROS + ROW_BYTES;
const COLUMN_POOL: usize = CELL_POOL + ROW_BYTES;
const LAYERS: usize = COLUMN_POOL + ROW_BYTES;
const TERMS: usize = LAYERS + 24 * 1024;

let scratch: usize = 0;
export let allWeights: usize = 0;

export function prepareForward(weightsAt: usize, scratchAt: usize): void {
  allWeights = weightsAt;
  scratch = scratchAt;
}

export function firstLayer(): Layer {
  return changetype<Layer>(scratch + LAYERS);
}

export function weightsFor(child: Child): usize {
  return rowOf(allWeights, firstRowFor(child));
}

function rowOf(weights: usize, index: i32): usize {
  return weights + index * ROW_BYTES;
}

function addTestTerms(end: usize, rows: usize, child: Child): usize {
  return addTerm(addTerm(end, rowOf(rows, horizonRowOf(child)), 1, true), rowOf(rows, spareRowOf(child)), 1, true);
}

function addCellTerms(end: usize, weights: usize, bit: i32, row: i32, depth: i32): usize {
  end = addTerm(end, rowOf(weights, cellRowOf(row, depth)), 1, true);
  const rows = rowOf(weights, cellClassOf(row, depth));
  const lines = <usize>(CELL_LINES + 64 * bit);
  for (let at = lines + 2 * load<u16>(lines); at > lines; at -= 2) {
    const lineClass = lineClassAt(scratch, load<u16>(at));
    end = addTerm(end, rowOf(rows, lineClass * CELL_CLASSES), 1, lineClass !== DEAD);
  }
  return end;
}

/** Runs a dense layer over `inputs`, after the terms that its biases have put between `first` and `end`. */
function runDense(
  layer: Layer,
  first: usize,
  end: usize,
  rows: usize,
  inputs: usize,
  scale: f32,
  floor: f32,
  pool: usize,
): usize {
  end = addDenseTerms(end, rows, inputs, scale);
  runLayer(layer, first, end, scratch + ZEROS, floor, pool);
  return end;
}

/**
 * Sets a child's `logOdds` and `work`, and returns the network's last layer.
 * @noinline
 */
export function predict(child: Child): Layer {
  const weights = weightsFor(child);
  const cellPool = scratch + CELL_POOL;
  const columnPool = scratch + COLUMN_POOL;
  classifyLines(scratch, child);

  let layer = firstLayer();
  let end = scratch + TERMS;
  clearRow(columnPool);
  for (let rest = legalMoves(or(child.mover, child.rival)); !isEmpty(rest); rest = withoutFirst(rest)) {
    const lowest = firstIndex(rest);
    const height = lowest % STRIDE;
    let below = scratch + ZEROS;
    clearRow(cellPool);
    for (let depth = 0; depth < ROWS - height; depth++) {
      const first = end;
      end = addCellTerms(end, weights, lowest + depth, height + depth, depth);
      runLayer(layer, first, end, below, 0, cellPool);
      below = outputsOf(layer);
      layer = nextLayer(layer, 1);
    }
    const cells = ROWS - height;
    const biases = addTerm(end, rowOf(weights, heightRowOf(cells)), 1, true);
    const dense = addTestTerms(biases, rowOf(weights, COLUMN_TEST_ROWS), child);
    end = runDense(layer, end, dense, rowOf(weights, COLUMN_LAYER), cellPool, CELL_POOLING, 0, columnPool);
    layer.cells = cells;
    layer = nextLayer(layer, 1);
  }

  const hidden = nextLayer(layer, 1);
  const last = nextLayer(layer, 2);
  let dense = addTestTerms(end, rowOf(weights, BOARD_TEST_ROWS), child);
  end = runDense(layer, end, dense, rowOf(weights, BOARD_LAYER), columnPool, COLUMN_POOLING, 0, cellPool);
  dense = addTerm(end, rowOf(weights, HIDDEN_LAYER + WIDTH), 1, true);
  end = runDense(hidden, end, dense, rowOf(weights, HIDDEN_LAYER), outputsOf(layer), 1, 0, cellPool);
  dense = addTerm(end, rowOf(weights, OUTPUT_LAYER + WIDTH), 1, true);
  runDense(last, end, dense, rowOf(weights, OUTPUT_LAYER), outputsOf(hidden), 1, -Infinity, cellPool);
  child.logOdds = load<f32>(outputsOf(last));
  child.work = WORK_UNIT * load<f32>(outputsOf(last), 4);
  return last;
}
