// The general engine's table: buckets of two entries, in 32-bit words.
//
//   | version | minimum, maximum | the whole key ... |
//
// After all the entries comes a directory, with a word for each: some bits of its hash, and its work. Most look-ups
// miss, and touch only that, which is small enough to stay in the cache. It is a hint: only the key decides.
//
// The version is a sequence lock, odd during a write. Nobody waits: a reader that meets a write
// sees a miss, a second writer gives up, and a thread that dies in mid-write costs one slot.

import { type Bounds, intersect, UNKNOWN } from "../../rules/values/value.js";

const VERSION = 0;
const BOUNDS = 1;
const KEY = 2;
/** The low bits of a word of the directory, which hold the logarithm of the nodes. */
const WORK_BITS = 5;
const WORK = 2 ** WORK_BITS - 1;

/** A position, as the table knows it. */
interface Keyed {
  readonly key: { readonly words: Int32Array };
  readonly hash: number;
}

export class Table {
  private readonly words: Int32Array;
  private readonly directory: Int32Array;
  private readonly entryWords: number;
  private readonly buckets: number;

  constructor(buffer: ArrayBufferLike, bytes: number, keyBytes: number) {
    this.words = new Int32Array(buffer);
    this.entryWords = KEY + Math.ceil(keyBytes / 4);
    this.buckets = Math.floor(bytes / (8 * (this.entryWords + 1)));
    this.directory = new Int32Array(buffer, 8 * this.buckets * this.entryWords, 2 * this.buckets);
  }

  /** Brings a position's place in the directory into the cache. Calls that come back to back overlap their misses. */
  touch({ hash }: Keyed): number {
    return this.directory[this.bucketOf(hash)];
  }

  read(position: Keyed): Bounds {
    const first = this.bucketOf(position.hash);
    return this.readEntry(first, position) ?? this.readEntry(first + 1, position) ?? UNKNOWN;
  }

  write(position: Keyed, bounds: Bounds, nodes: number): void {
    const { words, directory } = this;
    const key = position.key.words;
    let entry = this.bucketOf(position.hash);
    let known = this.readEntry(entry, position);
    if (!known) {
      known = this.readEntry(entry + 1, position);
      if (known || (directory[entry + 1] & WORK) < (directory[entry] & WORK)) entry++;
    }
    const slot = entry * this.entryWords;
    const version = Atomics.load(words, slot + VERSION);
    if (version & 1 || Atomics.compareExchange(words, slot + VERSION, version, version + 1) !== version) return;

    const { min, max } = intersect(bounds, known ?? UNKNOWN);
    const work = Math.max(32 - Math.clz32(Math.min(nodes, 2 ** 30)), known ? directory[entry] & WORK : 0);
    directory[entry] = (position.hash << WORK_BITS) | work;
    Atomics.store(words, slot + BOUNDS, (min << 16) | (max & 0xffff));
    for (let word = 0; word < key.length; word++) Atomics.store(words, slot + KEY + word, key[word]);
    Atomics.store(words, slot + VERSION, version + 2);
  }

  /** Its first entry. */
  private bucketOf(hash: number): number {
    return 2 * Math.floor(((hash >>> 0) / 2 ** 32) * this.buckets);
  }

  private readEntry(entry: number, position: Keyed): Bounds | undefined {
    if ((this.directory[entry] & ~WORK) !== position.hash << WORK_BITS) return undefined;
    const { words } = this;
    const key = position.key.words;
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
