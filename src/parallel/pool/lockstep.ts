// Simulates a core for each thread. Time is counted in nodes, and no thread may get more than a step ahead of the slowest.
// So the real search does what it would on that many cores, if every node took as long as any other.

import { breathe } from "../../waiting.js";

/** In the engine's `taskNodes`: a step, and a task's round trip to the coordinator. */
const STEP = 1 / 64;
const ROUND_TRIP = 1 / 256;
const IDLE = 2n ** 62n;
/** The first word is the end of the present step. Each thread's clock follows. */
const HORIZON = 0;

export class Lockstep {
  private readonly words: BigInt64Array;
  private readonly step: bigint;
  /** On the main thread: the time at which the latest task ended, and that at which each thread's began. */
  now = 0;
  private readonly starts = new Map<number, number>();

  constructor(
    readonly buffer: ArrayBufferLike,
    private readonly taskNodes: number,
  ) {
    this.words = new BigInt64Array(buffer);
    this.step = BigInt(Math.ceil(STEP * taskNodes));
  }

  static forThreads(threads: number, taskNodes: number): Lockstep {
    const words = new BigInt64Array(new SharedArrayBuffer(8 * (1 + threads))).fill(IDLE, 1);
    return new Lockstep(words.buffer, taskNodes);
  }

  /** The main thread hands out a task. */
  begin(thread: number): void {
    const start = this.now + Math.ceil(ROUND_TRIP * this.taskNodes);
    this.starts.set(thread, start);
    this.setClock(thread, BigInt(start));
  }

  /** It hears of the task's end. The others are held back until the dispatcher has had its turn to hand out more. */
  end(thread: number, nodes: number): void {
    this.now = Math.max(this.now, (this.starts.get(thread) ?? 0) + nodes);
    this.starts.delete(thread);
    void breathe()
      .then(breathe)
      .then(() => this.starts.has(thread) || this.setClock(thread, IDLE));
  }

  /** Gives a worker the function to call with its task's nodes so far. That returns once the others have caught up. */
  pacer(thread: number): (nodes: number) => void {
    const { words } = this;
    const start = Number(Atomics.load(words, 1 + thread));
    let horizon = 0;
    return (nodes) => {
      while (start + nodes >= horizon) {
        const seen = Atomics.load(words, HORIZON);
        horizon = Number(seen);
        if (start + nodes < horizon) return;
        this.setClock(thread, BigInt(start + nodes));
        Atomics.wait(words, HORIZON, seen);
      }
    };
  }

  /** Whoever is the last to reach the horizon moves it on. */
  private setClock(thread: number, time: bigint): void {
    const { words } = this;
    Atomics.store(words, 1 + thread, time);
    const horizon = Atomics.load(words, HORIZON);
    let slowest = IDLE;
    for (let word = 1; word < words.length && slowest >= horizon; word++) {
      const clock = Atomics.load(words, word);
      if (clock < slowest) slowest = clock;
    }
    if (slowest < horizon || slowest === IDLE) return;
    Atomics.compareExchange(words, HORIZON, horizon, slowest + this.step);
    Atomics.notify(words, HORIZON);
  }
}
