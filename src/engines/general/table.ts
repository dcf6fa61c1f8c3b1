// The general engine's table: buckets of two entries, in 32-bit words.
//
//   | version | minimum, maximum | the whole key ... |
//
// After all the entries comes a directory, with a word for each: some bits of its hash, and its work. Most look-ups
// miss, and touch only that, which is small enough to stay in the cache. It is a hint: only the key decides.
//
// The version is a sequence lock, odd during a write. Nobody waits: a reader that meets a write
// sees a miss, a second writer gives up, and a thread that dies in mid-write costs one slot.

import type { State } from "../../rules/games/game.js";
import { type Bounds, intersect, UNKNOWN } from "../../rules/values/value.js";

const VERSION = 0;
const BOUNDS = 1;
const KEY = 2;
/** The low bits of a word of the directory, which hold the logarithm of the nodes. */
const WORK_BITS = 5;
const WORK = 2 ** WORK_BITS - 1;

export class Table {
  private readonly words: Int32Array;
  private readonly directory: Int32Array;
  private readonly key: Int32Array;
  /** The same memory as `key`, in the identity's own element type. */
  private readonly keyAsIdentity: State;
  private readonly entryWords: number;
  private readonly buckets: number;
  /** That of the identity that was last read or written. */
  hash = 0;

  /** @param sample any identity of the game, for its type and length */
  constructor(buffer: ArrayBufferLike, bytes: number, sample: State) {
    this.words = new Int32Array(buffer);
    this.key = new Int32Array(Math.ceil(sample.byteLength / 4));
    this.keyAsIdentity = new (sample.constructor as new (buffer: ArrayBufferLike) => State)(this.key.buffer);
    this.entryWords = KEY + this.key.length;
    this.buckets = Math.floor(bytes / (8 * (this.entryWords + 1)));
    this.directory = new Int32Array(buffer, 8 * this.buckets * this.entryWords, 2 * this.buckets);
  }

  read(identity: State): Bounds {
    const first = this.load(identity);
    return this.readEntry(first) ?? this.readEntry(first + 1) ?? UNKNOWN;
  }

  write(identity: State, bounds: Bounds, nodes: number): void {
    const { words, directory, key } = this;
    let entry = this.load(identity);
    let known = this.readEntry(entry);
    if (!known) {
      known = this.readEntry(entry + 1);
      if (known || (directory[entry + 1] & WORK) < (directory[entry] & WORK)) entry++;
    }
    const slot = entry * this.entryWords;
    const version = Atomics.load(words, slot + VERSION);
    if (version & 1 || Atomics.compareExchange(words, slot + VERSION, version, version + 1) !== version) return;

    const { min, max } = intersect(bounds, known ?? UNKNOWN);
    const work = Math.max(32 - Math.clz32(Math.min(nodes, 2 ** 30)), known ? directory[entry] & WORK : 0);
    directory[entry] = (this.hash << WORK_BITS) | work;
    Atomics.store(words, slot + BOUNDS, (min << 16) | (max & 0xffff));
    for (let word = 0; word < key.length; word++) Atomics.store(words, slot + KEY + word, key[word]);
    Atomics.store(words, slot + VERSION, version + 2);
  }

  /** Takes an identity as the key, and gives the first entry of its bucket. */
  private load(identity: State): number {
    const { key } = this;
    this.keyAsIdentity.set(identity);
    let hash = 0;
    for (let word = 0; word < key.length; word++) {
      hash = Math.imul(hash ^ key[word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    this.hash = Math.imul(hash, 0x85ebca6b) ^ (hash >>> 16);
    return 2 * Math.floor(((this.hash >>> 0) / 2 ** 32) * this.buckets);
  }

  private readEntry(entry: number): Bounds | undefined {
    const { words, key } = this;
    if ((this.directory[entry] & ~WORK) !== this.hash << WORK_BITS) return undefined;
    const slot = entry * this.entryWords;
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
