// A guess at whether a position reaches its bound, and at the nodes that would take. It only orders moves.
//
// Each empty cell sums a row for each open line through it, and hears from the cell below. Each column
// pools its cells, and the board pools its columns. docs/search.md says how the weights are made.

import { firstIndex, isEmpty, or, withoutFirst } from "../bitboards/board";
import { legalMoves } from "../bitboards/moves";
import { Child } from "../child";
import { CELL_LINES, ROWS, STRIDE, WEIGHTS } from "../constants";
import { CELL_CLASSES, cellClassOf, classifyLines, DEAD, FEATURES_BYTES, lineClassAt } from "./features";
import {
  addRows,
  clearRow,
  keepPositive,
  numberAt,
  plus,
  positive,
  ROW_BYTES,
  runDense,
  scaled,
  scaleRow,
} from "./network";
import {
  BOARD_LAYER,
  BOARD_TEST_ROWS,
  CELL_POOLING,
  COLUMN_LAYER,
  COLUMN_POOLING,
  COLUMN_TEST_ROWS,
  carryOf,
  cellRowOf,
  firstRowFor,
  HIDDEN_LAYER,
  heightRowOf,
  horizonRowOf,
  OUTPUT_LAYER,
  spareRowOf,
  WIDTH,
  WORK_UNIT,
} from "./weight-rows";

// The thread's scratch memory has the features, and then these rows.
const ZEROS: usize = FEATURES_BYTES;
const TEST_BIASES: usize = ZEROS + ROW_BYTES;
const BIASES: usize = TEST_BIASES + ROW_BYTES;
const LAYER: usize = BIASES + ROW_BYTES;
const COLUMN_POOL: usize = LAYER + ROW_BYTES;

let scratch: usize = 0;

export function useScratch(address: usize): void {
  scratch = address;
}

function rowOf(weights: usize, index: i32): usize {
  return weights + index * ROW_BYTES;
}

function findTestBiases(rows: usize, child: Child): void {
  addRows(scratch + TEST_BIASES, rowOf(rows, horizonRowOf(child)), rowOf(rows, spareRowOf(child)));
}

/** Runs the layer of each cell from `lowest` up, and pools the outputs. A row takes four registers. */
function poolCells(pool: usize, weights: usize, lowest: i32): void {
  const features = scratch;
  let a = i16x8.splat(0);
  let b = a;
  let c = a;
  clearRow(pool);
  for (let row = lowest % STRIDE, depth = 0; row < ROWS; row++, depth++) {
    const biases = rowOf(weights, cellRowOf(row, depth));
    a = plus(scaled(a, carryOf(0), carryOf(1)), biases);
    b = plus(scaled(b, carryOf(2), carryOf(3)), biases + 16);
    c = plus(scaled(c, carryOf(4), carryOf(5)), biases + 32);
    let d = v128.load(biases + 48);
    const rows = rowOf(weights, cellClassOf(row, depth));
    const lines = <usize>(CELL_LINES + 64 * (lowest + depth));
    for (let at = lines + 2 * load<u16>(lines); at > lines; at -= 2) {
      const lineClass = lineClassAt(features, load<u16>(at));
      const line = select<usize>(features + ZEROS, rowOf(rows, lineClass * CELL_CLASSES), lineClass === DEAD);
      a = plus(a, line);
      b = plus(b, line + 16);
      c = plus(c, line + 32);
      d = plus(d, line + 48);
    }
    a = positive(a);
    b = positive(b);
    c = positive(c);
    v128.store(pool, plus(a, pool));
    v128.store(pool + 16, plus(b, pool + 16));
    v128.store(pool + 32, plus(c, pool + 32));
    v128.store(pool + 48, plus(positive(d), pool + 48));
  }
  scaleRow(pool, CELL_POOLING);
}

/**
 * Sets a child's `logOdds` and `work`.
 * @noinline
 */
export function predict(child: Child): void {
  const weights = rowOf(WEIGHTS, firstRowFor(child));
  const layer = scratch + LAYER;
  const pool = scratch + COLUMN_POOL;
  classifyLines(scratch, child);

  findTestBiases(rowOf(weights, COLUMN_TEST_ROWS), child);
  clearRow(pool);
  for (let rest = legalMoves(or(child.mover, child.rival)); !isEmpty(rest); rest = withoutFirst(rest)) {
    const lowest = firstIndex(rest);
    poolCells(layer, weights, lowest);
    addRows(scratch + BIASES, scratch + TEST_BIASES, rowOf(weights, heightRowOf(ROWS - (lowest % STRIDE))));
    runDense(layer, layer, rowOf(weights, COLUMN_LAYER), scratch + BIASES);
    keepPositive(layer);
    addRows(pool, pool, layer);
  }
  scaleRow(pool, COLUMN_POOLING);

  findTestBiases(rowOf(weights, BOARD_TEST_ROWS), child);
  runDense(layer, pool, rowOf(weights, BOARD_LAYER), scratch + TEST_BIASES);
  keepPositive(layer);
  runDense(layer, layer, rowOf(weights, HIDDEN_LAYER), rowOf(weights, HIDDEN_LAYER + WIDTH));
  keepPositive(layer);
  runDense(layer, layer, rowOf(weights, OUTPUT_LAYER), rowOf(weights, OUTPUT_LAYER + WIDTH));
  child.logOdds = numberAt(layer, 0);
  child.work = WORK_UNIT * numberAt(layer, 1);
}
