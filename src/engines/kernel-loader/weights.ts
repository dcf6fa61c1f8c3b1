// The predictor's weights, as they are shipped: a version byte, then for each row its scale and a signed byte
// for each weight. A scale of 0 stands alone, for a row that training never met.

import { ROW_WIDTH, WEIGHT_ROWS, WEIGHTS } from "./layout.js";

const VERSION = 1;
const MOST = 127;
/** A row whose weights are all smaller than this is left out. */
const NEGLIGIBLE = 0.02;

/** The largest weight that a row of this scale can hold. */
function largestOf(scale: number): number {
  return (scale / 64) ** 2;
}

export function weightsIn(memory: WebAssembly.Memory): Float32Array {
  return new Float32Array(memory.buffer, WEIGHTS, WEIGHT_ROWS * ROW_WIDTH);
}

export function unpackWeights(packed: Uint8Array, weights: Float32Array): void {
  if (packed[0] !== VERSION) throw new Error("the predictor's weights are of another version");
  const signed = new Int8Array(packed.buffer, packed.byteOffset, packed.length);
  for (let start = 0, at = 1; start < weights.length; start += ROW_WIDTH) {
    const step = largestOf(packed[at++]) / MOST;
    for (let index = 0; step > 0 && index < ROW_WIDTH; index++) weights[start + index] = step * signed[at++];
  }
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
