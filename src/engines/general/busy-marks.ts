// How threads that are in the same search keep out of each other's way, as in the kernel. The marks only order moves.

import type { Node } from "./node.js";

const MARKS = 2 ** 14;
export const MARK_BYTES = 4 * MARKS;

/** Counts the threads in each position, by its hash. */
export class BusyMarks {
  constructor(private readonly counts: Int32Array) {}

  isBusy({ isKeyed, hash }: Node): boolean {
    return isKeyed && this.counts[hash & (MARKS - 1)] > 0;
  }

  add({ isKeyed, hash }: Node, threads: 1 | -1): void {
    if (isKeyed) Atomics.add(this.counts, hash & (MARKS - 1), threads);
  }
}
