/** Repeatable random choices. The sequence for a seed is part of what `random` promises, so it must not change. */
export class Seeded {
  private counter: number;

  constructor(seed: number) {
    this.counter = Math.imul(seed, 0x2c1b3c6d) ^ Math.floor(seed / 2 ** 32);
  }

  /** A whole number from 0 to `limit` - 1: a counter, passed through MurmurHash3's finaliser. */
  below(limit: number): number {
    this.counter = (this.counter + 0x9e3779b9) | 0;
    let bits = Math.imul(this.counter ^ (this.counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const copy = [...items];
    for (let end = copy.length - 1; end > 0; end--) {
      const other = this.below(end + 1);
      [copy[end], copy[other]] = [copy[other], copy[end]];
    }
    return copy;
  }
}
