// The predictor's weights, as they are shipped: a version byte, then for each row its scale and a signed byte
// for each weight. A scale of 0 stands alone, for a row that training never met.

import { ROW_WIDTH, WEIGHT_ROWS, WEIGHTS } from "./addresses.js";

const VERSION = 1;
const MOST = 127;
/** A row whose weights are all smaller than this is left out. */
const NEGLIGIBLE = 0.02;
const FIXED_ONE = 256;
/** The first rows of the dense layers in each of the four sets, as kernel/order/weight-rows.ts has them. */
const DENSE_LAYERS = [1522, 1554, 1586, 1619];

/** The largest weight that a row of this scale can hold. */
function largestOf(scale: number): number {
  return (scale / 64) ** 2;
}

export function unpackWeights(packed: Uint8Array): Float32Array {
  if (packed[0] !== VERSION) throw new Error("the predictor's weights are of another version");
  const signed = new Int8Array(packed.buffer, packed.byteOffset, packed.length);
  const weights = new Float32Array(WEIGHT_ROWS * ROW_WIDTH);
  for (let start = 0, at = 1; start < weights.length; start += ROW_WIDTH) {
    const step = largestOf(packed[at++]) / MOST;
    for (let index = 0; step > 0 && index < ROW_WIDTH; index++) weights[start + index] = step * signed[at++];
  }
  return weights;
}

/** The weights as kernel/order/network.ts wants them: in fixed point, with each two rows of a dense layer interleaved. */
export function forKernel(weights: Float32Array): Int16Array {
  const fixed = new Int16Array(weights.length);
  for (let index = 0; index < fixed.length; index++) fixed[index] = Math.round(FIXED_ONE * weights[index]);
  for (let set = 0; set < WEIGHT_ROWS; set += WEIGHT_ROWS / 4) {
    for (const layer of DENSE_LAYERS) {
      for (let row = set + layer; row < set + layer + ROW_WIDTH; row += 2) {
        const pair = fixed.slice(row * ROW_WIDTH, (row + 2) * ROW_WIDTH);
        for (let index = 0; index < pair.length; index++)
          fixed[row * ROW_WIDTH + index] = pair[(index >> 1) + (index & 1) * ROW_WIDTH];
      }
    }
  }
  return fixed;
}

export function weightsIn(memory: WebAssembly.Memory): Int16Array {
  return new Int16Array(memory.buffer, WEIGHTS, WEIGHT_ROWS * ROW_WIDTH);
}

export function packWeights(weights: Float32Array): Uint8Array {
  const bytes = [VERSION];
  for (let start = 0; start < weights.length; start += ROW_WIDTH) {
    const row = [...weights.subarray(start, start + ROW_WIDTH)];
    const largest = Math.max(...row.map(Math.abs));
    const scale = largest < NEGLIGIBLE ? 0 : Math.min(255, Math.ceil(64 * Math.sqrt(largest)));
    const rounded = (weight: number): number =>
      Math.max(-MOST, Math.min(MOST, Math.round((MOST * weight) / largestOf(scale))));
    bytes.push(scale, ...(scale > 0 ? row.map(rounded) : []));
  }
  return Uint8Array.from(bytes);
}
