/** Words per thread: a cache line, so that threads never contend. */
const STRIDE = 8;
const STOP = 0;
const NODES = 1;
const PULSE = 2;

/**
 * A stop flag and a node count for each thread, in shared memory. The only other way to stop a task
 * is to end its thread; a flag takes a fraction of the time and keeps it.
 */
export class Controls {
  private readonly words: BigInt64Array;

  constructor(readonly buffer: ArrayBufferLike) {
    this.words = new BigInt64Array(buffer);
  }

  /** Controls that are not shared reach no worker, and only keep the main thread's own flags. */
  static forThreads(threads: number, isShared: boolean): Controls {
    const bytes = threads * STRIDE * BigInt64Array.BYTES_PER_ELEMENT;
    return new Controls(isShared ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes));
  }

  reset(thread: number): void {
    Atomics.store(this.words, thread * STRIDE + STOP, 0n);
    this.publishNodes(thread, 0);
  }

  stop(thread: number): void {
    Atomics.store(this.words, thread * STRIDE + STOP, 1n);
  }

  isStopped(thread: number): boolean {
    return Atomics.load(this.words, thread * STRIDE + STOP) !== 0n;
  }

  publishNodes(thread: number, nodes: number): void {
    Atomics.store(this.words, thread * STRIDE + NODES, BigInt(nodes));
  }

  /** Shows that the thread is not stuck. */
  beat(thread: number): void {
    Atomics.add(this.words, thread * STRIDE + PULSE, 1n);
  }

  pulse(thread: number): bigint {
    return Atomics.load(this.words, thread * STRIDE + PULSE);
  }

  nodes(thread: number): number {
    return Number(Atomics.load(this.words, thread * STRIDE + NODES));
  }
}
