// A state, seen as 32-bit words too. To copy, hash or compare those takes a quarter of the steps.

import type { State } from "../../rules/games/game.js";

export class Words {
  readonly words: Int32Array;
  /** The same memory, in the sample's own type and length. */
  readonly numbers: State;

  constructor(sample: State) {
    this.words = new Int32Array(Math.ceil(sample.byteLength / 4));
    const Type = sample.constructor as new (buffer: ArrayBufferLike, start: number, length: number) => State;
    this.numbers = new Type(this.words.buffer, 0, sample.length);
    this.numbers.set(sample);
  }

  /** For so few words, a loop is quicker than a call of `set`. */
  copy({ words: from }: Words): void {
    const { words } = this;
    for (let word = 0; word < words.length; word++) words[word] = from[word];
  }

  hash(): number {
    const { words } = this;
    let hash = 0;
    for (let word = 0; word < words.length; word++) {
      hash = Math.imul(hash ^ words[word], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return Math.imul(hash, 0x85ebca6b) ^ (hash >>> 16);
  }
}
