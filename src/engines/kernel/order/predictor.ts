// A guess at whether a position passes its test, and at the nodes that would take. It only orders moves.
//
// Each empty cell sums a row for each open line through it, and hears from the cell below. Each column
// pools its cells, and the board pools its columns. docs/search.md says how the weights are made.

import { and, Board, firstIndex, isEmpty, or, withoutFirst } from "../bitboards/board";
import { surfaceOf } from "../bitboards/columns";
import { Child } from "../child";
import { ALL_CELLS, CELL_LINES, ROWS, STRIDE, WEIGHTS } from "../constants";
import { horizonOf } from "../scores";
import { CELL_CLASSES, cellClassOf, classifyLines, codeCells, DEAD, isUpper, LINE_CLASSES } from "./features";
import { addDenseTerms, addTerm, clearRow, Layer, nextLayer, outputsOf, ROW_BYTES, runLayer, WIDTH } from "./network";

// The rows of one set of weights. There are four: by who must win, and by whether the empty cells are odd.
const CELL_ROWS: i32 = LINE_CLASSES * CELL_CLASSES;
const COLUMN_ROWS: i32 = CELL_ROWS + 16;
const COLUMN_TEST_ROWS: i32 = COLUMN_ROWS + 10;
const BOARD_TEST_ROWS: i32 = COLUMN_TEST_ROWS + 28;
export const COLUMN_LAYER: i32 = BOARD_TEST_ROWS + 28;
export const BOARD_LAYER: i32 = COLUMN_LAYER + WIDTH;
export const HIDDEN_LAYER: i32 = BOARD_LAYER + WIDTH;
export const OUTPUT_LAYER: i32 = HIDDEN_LAYER + WIDTH + 1;
export const ROWS_PER_SET: i32 = OUTPUT_LAYER + WIDTH + 1;

export const CELL_POOLING: f32 = 0.4;
export const COLUMN_POOLING: f32 = 0.3;
/** The network's second output is the work in these units. */
export const WORK_UNIT: f32 = 4;

// The thread's scratch memory.
const CODES: usize = 0;
const CLASSES: usize = CODES + 4 * 128;
const ZEROS: usize = CLASSES + 4 * 512;
const CELL_POOL: usize = ZEROS + ROW_BYTES;
const COLUMN_POOL: usize = CELL_POOL + ROW_BYTES;
const LAYERS: usize = COLUMN_POOL + ROW_BYTES;
const TERMS: usize = LAYERS + 24 * 1024;

let scratch: usize = 0;

export function useScratch(address: usize): void {
  scratch = address;
}

export function firstLayer(): Layer {
  return changetype<Layer>(scratch + LAYERS);
}

export function weightsFor(child: Child): usize {
  return WEIGHTS + (2 * i32(child.bound > 0) + (child.empties & 1)) * ROWS_PER_SET * ROW_BYTES;
}

function rowOf(weights: usize, index: i32): usize {
  return weights + index * ROW_BYTES;
}

/** The plies that can matter, and how many more than that the board has room for. */
function addTestTerms(end: usize, rows: usize, child: Child): usize {
  const horizon = horizonOf(child.empties, child.bound);
  const spare = (child.empties - horizon) >> 1;
  end = addTerm(end, rowOf(rows, min<i32>(max<i32>(horizon, 0) / 3, 15)), 1, true);
  return addTerm(end, rowOf(rows, 16 + min<i32>(spare, min<i32>(3 + (spare >> 1), 11))), 1, true);
}

function addCellTerms(end: usize, weights: usize, bit: i32, row: i32, depth: i32): usize {
  end = addTerm(end, rowOf(weights, CELL_ROWS + 2 * min<i32>(depth, 7) + isUpper(row)), 1, true);
  const rows = rowOf(weights, cellClassOf(row, depth));
  const lines = <usize>(CELL_LINES + 64 * bit);
  for (let at = lines + 2 * load<u16>(lines); at > lines; at -= 2) {
    const lineClass = load<i32>(scratch + CLASSES + 4 * load<u16>(at));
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
  const attacks = child.bound > 0;
  const surface = and(surfaceOf(or(child.mover, child.rival)), ALL_CELLS);
  const weights = weightsFor(child);
  const cellPool = scratch + CELL_POOL;
  const columnPool = scratch + COLUMN_POOL;
  codeCells(
    scratch + CODES,
    select<Board>(child.mover, child.rival, attacks),
    select<Board>(child.rival, child.mover, attacks),
    surface,
  );
  classifyLines(scratch + CLASSES, scratch + CODES);

  let layer = firstLayer();
  let end = scratch + TERMS;
  clearRow(columnPool);
  for (let rest = surface; !isEmpty(rest); rest = withoutFirst(rest)) {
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
    const biases = addTerm(end, rowOf(weights, COLUMN_ROWS + min<i32>(cells, 8 + (cells & 1))), 1, true);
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
