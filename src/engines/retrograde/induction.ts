// Backward induction over a graph whose every position has been expanded.

import { valueOfMove, WIN } from "../../rules/values/value.js";
import type { Budget } from "../budget.js";
import { type Stretch, sharedBytes } from "./position-graph.js";

export const POSITIONS_A_STEP = 4096;

/** Work that yields now and then, so that the main thread can do it in steps. */
export type Steps<Out> = Generator<void, Out>;

export function withoutPause<Out>(steps: Steps<Out>): Out {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

class Induction {
  readonly values: Int16Array;
  /** The positions that have their value, in that order. */
  readonly queue: Int32Array;
  queued = 0;
  /** How many of each position's moves are not yet known to lose, with whose turn it is in the lowest bit. */
  private readonly movesLeft: Int32Array;
  /** The moves into position `n` come from `parents[starts[n]]` up to `parents[starts[n + 1]]`. */
  private readonly starts: Uint32Array;
  private parents = new Int32Array(0);

  constructor(size: number) {
    this.values = new Int16Array(sharedBytes(2 * size));
    this.queue = new Int32Array(size);
    this.movesLeft = new Int32Array(size);
    this.starts = new Uint32Array(size + 1);
  }

  countParents({ from, to, links }: Stretch): void {
    const { starts } = this;
    for (let position = from, at = 0; position < to; position++) {
      this.movesLeft[position] = links[at];
      const moves = links[at++] >> 1;
      if (moves === 0) this.settle(position, links[at++]);
      for (const end = at + moves; at < end; at++) starts[links[at]]++;
    }
  }

  /** Each start is now at its list's end, and moves back as the list is filled. */
  makeRoom(): void {
    const { starts } = this;
    for (let position = 1; position < starts.length; position++) starts[position] += starts[position - 1];
    this.parents = new Int32Array(starts[starts.length - 1]);
  }

  listParents({ from, to, links }: Stretch): void {
    const { starts, parents } = this;
    for (let position = from, at = 0; position < to; position++) {
      const moves = links[at++] >> 1;
      if (moves === 0) at++;
      for (const end = at + moves; at < end; at++) parents[--starts[links[at]]] = position;
    }
  }

  tellParents(position: number): void {
    const { values, movesLeft, starts, parents } = this;
    for (let at = starts[position]; at < starts[position + 1]; at++) {
      const parent = parents[at];
      if (values[parent] !== 0) continue;
      const value = valueOfMove(values[position], ((movesLeft[parent] ^ movesLeft[position]) & 1) === 1);
      if (value < 0) movesLeft[parent] -= 2;
      if (value > 0 || movesLeft[parent] < 2) this.settle(parent, value);
    }
  }

  private settle(position: number, value: number): void {
    this.values[position] = value;
    if (value !== 0) this.queue[this.queued++] = position;
  }
}

/**
 * Assigns values outwards from the finished games, nearest first. So the first winning move found is the
 * quickest and the last losing one the slowest. What never gets a value is a draw.
 * It gives undefined if it is stopped, and null if a win is too long for the scale of values.
 */
export function* induce(
  stretches: readonly Stretch[],
  size: number,
  budget: Budget,
): Steps<Int16Array | null | undefined> {
  const induction = new Induction(size);
  for (const pass of ["countParents", "listParents"] as const) {
    if (pass === "listParents") induction.makeRoom();
    for (const stretch of stretches) {
      if (budget.isInterrupted) return undefined;
      induction[pass](stretch);
      yield;
    }
  }
  const { values, queue } = induction;
  for (let done = 0; done < induction.queued; done++) {
    if (done % POSITIONS_A_STEP === 0) {
      if (budget.isInterrupted) return undefined;
      yield;
    }
    if (Math.abs(values[queue[done]]) < WIN / 2) return null;
    induction.tellParents(queue[done]);
  }
  return values;
}
