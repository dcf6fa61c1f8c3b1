// The general engine's table: buckets of two entries, in 32-bit words.
//
//   | version | hash | minimum, maximum | work | the whole key ... |
//
// The version is a sequence lock, odd during a write. Nobody waits: a reader that meets a write
// sees a miss, a second writer gives up, and a thread that dies in mid-write costs one slot.

import type { State } from "../../rules/games/game.js";
import { hashOf } from "../../rules/games/identity.js";
import { type Bounds, intersect, UNKNOWN } from "../../rules/values/value.js";

const VERSION = 0;
const HASH = 1;
const BOUNDS = 2;
const WORK = 3;
const KEY = 4;

export class Table {
  private readonly words: Int32Array;
  private readonly key: Int32Array;
  /** The same memory as `key`, in the identity's own element type. */
  private readonly keyAsIdentity: State;
  private readonly entryWords: number;
  private readonly buckets: number;

  /** @param sample any identity of the game, for its type and length */
  constructor(buffer: ArrayBufferLike, bytes: number, sample: State) {
    this.words = new Int32Array(buffer);
    this.key = new Int32Array(Math.ceil(sample.byteLength / 4));
    this.keyAsIdentity = new (sample.constructor as new (buffer: ArrayBufferLike) => State)(this.key.buffer);
    this.entryWords = KEY + this.key.length;
    this.buckets = Math.floor(bytes / (8 * this.entryWords));
  }

  read(identity: State): Bounds {
    const hash = hashOf(identity) | 0;
    const first = this.bucketOf(hash);
    this.keyAsIdentity.set(identity);
    return this.readSlot(first, hash) ?? this.readSlot(first + this.entryWords, hash) ?? UNKNOWN;
  }

  write(identity: State, bounds: Bounds, nodes: number): void {
    const { words, key } = this;
    const hash = hashOf(identity) | 0;
    const first = this.bucketOf(hash);
    const second = first + this.entryWords;
    this.keyAsIdentity.set(identity);
    let slot = first;
    let known = this.readSlot(first, hash);
    if (!known) {
      known = this.readSlot(second, hash);
      if (known || words[second + WORK] < words[first + WORK]) slot = second;
    }
    const version = Atomics.load(words, slot + VERSION);
    if (version & 1 || Atomics.compareExchange(words, slot + VERSION, version, version + 1) !== version) return;

    const { min, max } = intersect(bounds, known ?? UNKNOWN);
    Atomics.store(words, slot + HASH, hash);
    Atomics.store(words, slot + BOUNDS, (min << 16) | (max & 0xffff));
    words[slot + WORK] = Math.max(Math.log2(nodes + 1), known ? words[slot + WORK] : 0);
    for (let word = 0; word < key.length; word++) Atomics.store(words, slot + KEY + word, key[word]);
    Atomics.store(words, slot + VERSION, version + 2);
  }

  private bucketOf(hash: number): number {
    return ((hash >>> 0) % this.buckets) * 2 * this.entryWords;
  }

  private readSlot(slot: number, hash: number): Bounds | undefined {
    const { words, key } = this;
    if (words[slot + HASH] !== hash) return undefined;
    const version = Atomics.load(words, slot + VERSION);
    if (version === 0 || version & 1) return undefined;
    for (let word = 0; word < key.length; word++) {
      if (Atomics.load(words, slot + KEY + word) !== key[word]) return undefined;
    }
    const bounds = Atomics.load(words, slot + BOUNDS);
    if (Atomics.load(words, slot + VERSION) !== version) return undefined;
    return { min: bounds >> 16, max: (bounds << 16) >> 16 };
  }
}
