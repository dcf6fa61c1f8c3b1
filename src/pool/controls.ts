/** Words per lane: a cache line, so that lanes never contend. */
const STRIDE = 8;
const STOP = 0;
const NODES = 1;
const PULSE = 2;

/**
 * A stop flag and a node count for each lane, in shared memory. Piscina's own way to abort a task
 * kills its thread; a flag takes a fraction of the time and keeps it.
 */
export class Controls {
  private readonly words: BigInt64Array;

  constructor(readonly buffer: SharedArrayBuffer) {
    this.words = new BigInt64Array(buffer);
  }

  static forLanes(lanes: number): Controls {
    return new Controls(new SharedArrayBuffer(lanes * STRIDE * BigInt64Array.BYTES_PER_ELEMENT));
  }

  reset(lane: number): void {
    Atomics.store(this.words, lane * STRIDE + STOP, 0n);
    this.publishNodes(lane, 0);
  }

  stop(lane: number): void {
    Atomics.store(this.words, lane * STRIDE + STOP, 1n);
  }

  isStopped(lane: number): boolean {
    return Atomics.load(this.words, lane * STRIDE + STOP) !== 0n;
  }

  publishNodes(lane: number, nodes: number): void {
    Atomics.store(this.words, lane * STRIDE + NODES, BigInt(nodes));
  }

  /** Shows that the lane's thread is not stuck. */
  beat(lane: number): void {
    Atomics.add(this.words, lane * STRIDE + PULSE, 1n);
  }

  pulse(lane: number): bigint {
    return Atomics.load(this.words, lane * STRIDE + PULSE);
  }

  nodes(lane: number): number {
    return Number(Atomics.load(this.words, lane * STRIDE + NODES));
  }
}
