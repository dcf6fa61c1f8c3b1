// The arithmetic of a small neural network, on rows of 16-bit numbers with 8 bits after the point. Sums saturate.

import { WIDTH } from "./weight-rows";

export const ROW_BYTES: usize = 2 * WIDTH;
const FRACTION_BITS: i32 = 8;
const ROUNDING: i32 = 1 << (FRACTION_BITS - 1);

export function numberAt(row: usize, index: i32): f32 {
  return <f32>load<i16>(row + 2 * index) / <f32>(1 << FRACTION_BITS);
}

export function plus(sums: v128, address: usize): v128 {
  return i16x8.add_sat_s(sums, v128.load(address));
}

export function positive(sums: v128): v128 {
  return i16x8.max_s(sums, i16x8.splat(0));
}

/** Multiplies the first four numbers by `low` and the others by `high`. Both lie between -1 and 1. */
export function scaled(numbers: v128, low: f32, high: f32): v128 {
  const first = <i16>(low * 32768);
  const second = <i16>(high * 32768);
  return i16x8.q15mulr_sat_s(numbers, i16x8(first, first, first, first, second, second, second, second));
}

export function clearRow(row: usize): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 16) v128.store(row + at, i16x8.splat(0));
}

export function addRows(sum: usize, a: usize, b: usize): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 16) v128.store(sum + at, plus(v128.load(a + at), b + at));
}

export function scaleRow(row: usize, factor: f32): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 16) v128.store(row + at, scaled(v128.load(row + at), factor, factor));
}

export function keepPositive(row: usize): void {
  for (let at: usize = 0; at < ROW_BYTES; at += 16) v128.store(row + at, positive(v128.load(row + at)));
}

function plusProducts(sums: v128, twoInputs: v128, weights: usize): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(twoInputs, v128.load(weights)));
}

function finish(outputs: usize, biases: usize, low: v128, high: v128): void {
  const sums = i16x8.narrow_i32x4_s(i32x4.shr_s(low, FRACTION_BITS), i32x4.shr_s(high, FRACTION_BITS));
  v128.store(outputs, plus(sums, biases));
}

/**
 * A dense layer. The rows of each two inputs are interleaved, as the processor's dot product wants them.
 * The sums are spelt out, so that they stay in registers.
 * @noinline
 */
export function runDense(outputs: usize, inputs: usize, rows: usize, biases: usize): void {
  let a = i32x4.splat(ROUNDING);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  let g = a;
  let h = a;
  for (const end = inputs + ROW_BYTES; inputs < end; inputs += 4, rows += 2 * ROW_BYTES) {
    const twoInputs = v128.load32_splat(inputs);
    a = plusProducts(a, twoInputs, rows);
    b = plusProducts(b, twoInputs, rows + 16);
    c = plusProducts(c, twoInputs, rows + 32);
    d = plusProducts(d, twoInputs, rows + 48);
    e = plusProducts(e, twoInputs, rows + 64);
    f = plusProducts(f, twoInputs, rows + 80);
    g = plusProducts(g, twoInputs, rows + 96);
    h = plusProducts(h, twoInputs, rows + 112);
  }
  finish(outputs, biases, a, b);
  finish(outputs + 16, biases + 16, c, d);
  finish(outputs + 32, biases + 32, e, f);
  finish(outputs + 48, biases + 48, g, h);
}
