// The predictor's arithmetic in floats. Every weight lies in a row of WIDTH, and every layer is a weighted
// sum of rows: an embedding counts once, and a row of a dense layer as much as its input is worth.

import { carryOf, WIDTH } from "../../../src/engines/kernel/order/weight-rows";

export const ROW_BYTES: usize = 4 * WIDTH;

export class Term {
  row: usize;
  scale: f32;
}

/** A layer's WIDTH outputs lie in memory 16 bytes after its start. */
export class Layer {
  firstTerm: usize;
  endTerm: usize;
  /** The number of cell layers just before it that feed it, if it is a column's. */
  cells: i32;
}

export const TERM_BYTES: usize = 8;
const LAYER_BYTES: usize = 16 + ROW_BYTES;

export function outputsOf(layer: Layer): usize {
  return changetype<usize>(layer) + 16;
}

export function nextLayer(layer: Layer, step: i32): Layer {
  return changetype<Layer>(changetype<usize>(layer) + step * LAYER_BYTES);
}

/** Writes a term at `end`, and returns the new end. One that is not wanted is overwritten by the next. */
export function addTerm(end: usize, row: usize, scale: f32, isWanted: bool): usize {
  const term = changetype<Term>(end);
  term.row = row;
  term.scale = scale;
  return end + TERM_BYTES * usize(isWanted);
}

/** Adds a term for each input that is not zero, as most are. */
export function addDenseTerms(end: usize, rows: usize, inputs: usize, scale: f32): usize {
  for (let index = 0; index < WIDTH; index++) {
    const input = load<f32>(inputs + 4 * index);
    end = addTerm(end, rows + index * ROW_BYTES, scale * input, input > 0);
  }
  return end;
}

export function clearRow(row: usize): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 16) v128.store(row + at, f32x4.splat(0));
}

function finish(output: usize, pool: usize, sum: v128, floor: v128): void {
  const value = f32x4.pmax(sum, floor);
  v128.store(output, value);
  v128.store(pool, f32x4.add(v128.load(pool), value));
}

function carried(below: usize, quarter: i32): v128 {
  if (carryOf(quarter) === 0) return f32x4.splat(0);
  return f32x4.mul(v128.load(below + 16 * quarter), f32x4.splat(carryOf(quarter)));
}

/**
 * Sums the terms from `first` to `end` and what `below` carries, keeps each output above `floor`,
 * and adds the outputs to `pool`. The sums are spelt out, so that they stay in registers.
 * @noinline
 */
export function runLayer(layer: Layer, first: usize, end: usize, below: usize, floor: f32, pool: usize): void {
  layer.firstTerm = first;
  layer.endTerm = end;
  let a = carried(below, 0);
  let b = carried(below, 1);
  let c = carried(below, 2);
  let d = carried(below, 3);
  let e = carried(below, 4);
  let f = carried(below, 5);
  let g = carried(below, 6);
  let h = carried(below, 7);
  for (let term = first; term < end; term += TERM_BYTES) {
    const row = changetype<Term>(term).row;
    const scale = f32x4.splat(changetype<Term>(term).scale);
    a = f32x4.add(a, f32x4.mul(v128.load(row, 0), scale));
    b = f32x4.add(b, f32x4.mul(v128.load(row, 16), scale));
    c = f32x4.add(c, f32x4.mul(v128.load(row, 32), scale));
    d = f32x4.add(d, f32x4.mul(v128.load(row, 48), scale));
    e = f32x4.add(e, f32x4.mul(v128.load(row, 64), scale));
    f = f32x4.add(f, f32x4.mul(v128.load(row, 80), scale));
    g = f32x4.add(g, f32x4.mul(v128.load(row, 96), scale));
    h = f32x4.add(h, f32x4.mul(v128.load(row, 112), scale));
  }
  const output = outputsOf(layer);
  const least = f32x4.splat(floor);
  finish(output, pool, a, least);
  finish(output + 16, pool + 16, b, least);
  finish(output + 32, pool + 32, c, least);
  finish(output + 48, pool + 48, d, least);
  finish(output + 64, pool + 64, e, least);
  finish(output + 80, pool + 80, f, least);
  finish(output + 96, pool + 96, g, least);
  finish(output + 112, pool + 112, h, least);
}
