// Where each of the predictor's weights lies, in rows of WIDTH. kernel-loader/weights.ts unpacks them in this order.

import { Child } from "../child";
import { horizonOf } from "../scores";
import { CELL_CLASSES, isUpper, LINE_CLASSES } from "./features";

export const WIDTH: i32 = 32;

// A set begins with a row for each class of line through each class of cell.
const CELL_ROWS: i32 = LINE_CLASSES * CELL_CLASSES;
const HEIGHT_ROWS: i32 = CELL_ROWS + 16;
export const COLUMN_TEST_ROWS: i32 = HEIGHT_ROWS + 10;
export const BOARD_TEST_ROWS: i32 = COLUMN_TEST_ROWS + 28;
// A dense layer has a row for each input. The last two have one more, for their biases.
export const COLUMN_LAYER: i32 = BOARD_TEST_ROWS + 28;
export const BOARD_LAYER: i32 = COLUMN_LAYER + WIDTH;
export const HIDDEN_LAYER: i32 = BOARD_LAYER + WIDTH;
export const OUTPUT_LAYER: i32 = HIDDEN_LAYER + WIDTH + 1;
export const ROWS_PER_SET: i32 = OUTPUT_LAYER + WIDTH + 1;

export const CELL_POOLING: f32 = 0.4;
export const COLUMN_POOLING: f32 = 0.3;
/** The network's second output is the work in these units. */
export const WORK_UNIT: f32 = 4;

/** How much of each four outputs of a cell's layer goes on to the cell above. */
export function carryOf(quarter: i32): f32 {
  if (quarter < 2) return 0.8;
  if (quarter < 3) return 0.4;
  return quarter < 5 ? -0.8 : 0;
}

/** There are four sets of weights: by who must win, and by whether the empty cells are odd. */
export function firstRowFor(child: Child): i32 {
  return (2 * i32(child.bound > 0) + (child.empties & 1)) * ROWS_PER_SET;
}

/** For an empty cell with `depth` more beneath it. */
export function cellRowOf(row: i32, depth: i32): i32 {
  return CELL_ROWS + 2 * min<i32>(depth, 7) + isUpper(row);
}

export function heightRowOf(emptyCells: i32): i32 {
  return HEIGHT_ROWS + min<i32>(emptyCells, 8 + (emptyCells & 1));
}

/** Among a layer's rows for the bound: that for the plies that can matter. */
export function horizonRowOf(child: Child): i32 {
  return min<i32>(max<i32>(horizonOf(child.empties, child.bound), 0) / 3, 15);
}

/** And that for how many more plies the board has room for. */
export function spareRowOf(child: Child): i32 {
  const spare = (child.empties - horizonOf(child.empties, child.bound)) >> 1;
  return 16 + min<i32>(spare, min<i32>(3 + (spare >> 1), 11));
}
