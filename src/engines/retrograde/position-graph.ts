// The positions that can be reached in a game, numbered in memory that threads share. Any number may add to it at once.

import { type Game, movesOf, type State } from "../../rules/games/game.js";
import { hashOf, identityOf, symmetricIdentityOf } from "../../rules/games/identity.js";
import { grown } from "../../rules/games/position-set.js";
import { finalValue } from "../../rules/values/value.js";
import type { Budget } from "../budget.js";

const FIRST_CAPACITY = 2 ** 12;
const POSITIONS_A_PULSE = 2 ** 16;

/** Plain data, which can go to another thread. */
export interface GraphMemory {
  /** How many numbers have been taken. */
  readonly count: Int32Array;
  /** Open addressing, at most half full. A slot holds a position's number + 1. */
  readonly slots: Int32Array;
  /** For each number: a hash that is never 0, the position's identity, and its state if that is more. */
  readonly records: Int32Array;
}

/**
 * The moves of the positions numbered `from` up to `to`. Each has a word with its number of moves and, in the lowest bit, whose
 * turn it is. Then come the positions that the moves lead to, or with no moves its value.
 */
export interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly links: Int32Array;
}

/** A page that is not isolated has no shared memory, and only one thread to need it. */
export function sharedBytes(length: number): ArrayBufferLike {
  return new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(length);
}

/** The same bytes as an array of a state's type, and as words. */
function viewsLike(sample: State): { numbers: State; words: Int32Array } {
  const words = new Int32Array(Math.ceil(sample.byteLength / 4));
  const Numbers = sample.constructor as new (buffer: ArrayBuffer, offset: number, length: number) => State;
  return { numbers: new Numbers(words.buffer, 0, sample.length), words };
}

function slotOf(hash: number, slots: Int32Array): number {
  return (hash >>> 1) & (slots.length - 1);
}

export class PositionGraph {
  private readonly identity: ReturnType<typeof viewsLike>;
  private readonly state: ReturnType<typeof viewsLike>;
  private readonly recordWords: number;
  /** The records of one position's successors. */
  private batch = new Int32Array(0);
  /** Holds the loads that bring those into the cache, or they would be dropped. */
  protected fetched = 0;
  memory: GraphMemory;

  constructor(
    private readonly game: Game,
    memory?: GraphMemory,
  ) {
    this.identity = viewsLike(identityOf(game, game.start()));
    this.state = viewsLike(game.start());
    this.recordWords = 1 + this.identity.words.length + (game.key ? this.state.words.length : 0);
    this.memory = memory ?? this.allocate(FIRST_CAPACITY);
  }

  get capacity(): number {
    return this.memory.slots.length / 2;
  }

  get size(): number {
    return Math.min(Atomics.load(this.memory.count, 0), this.capacity);
  }

  /** The most memory that the analysis takes for so many positions and links, this graph included. */
  bytesFor(links: number): number {
    return this.size * (4 * this.recordWords + 20) + this.memory.slots.byteLength + 8 * links;
  }

  /** The position's number, or -1 if it has none. */
  indexOf(state: State): number {
    this.stage(state, 0);
    return this.find(0, false);
  }

  /** The same, but a new position gets a number unless the graph is full. */
  add(state: State): number {
    this.stage(state, 0);
    return this.find(0, true);
  }

  /** Memory with the same contents and twice the room. No thread may be adding meanwhile. */
  enlarged(budget: Budget): GraphMemory | undefined {
    const { size, recordWords } = this;
    const memory = this.allocate(2 * this.capacity);
    const { count, slots, records } = memory;
    records.set(this.memory.records);
    count[0] = size;
    for (let index = 0; index < size; index++) {
      if (index % POSITIONS_A_PULSE === 0 && budget.isInterrupted) return undefined;
      if (records[index * recordWords] === 0) continue;
      let slot = slotOf(records[index * recordWords], slots);
      while (slots[slot] > 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = index + 1;
    }
    return memory;
  }

  /**
   * Adds the successors of some positions. It stops short if the budget ends, the graph is full, or it runs out of positions.
   * @param leafValue the value of a position that is not to be followed further
   */
  expand(
    from: number,
    end: number,
    budget: Budget,
    leafValue = (state: State) => finalValue(this.game, state),
  ): Stretch {
    const { game } = this;
    const state = game.start().slice();
    const next = game.start().slice();
    let links = new Int32Array(1024);
    let to = from;
    let length = 0;
    for (; to < end && to < this.size && budget.grant(1) > 0; to++) {
      // A thread that died may have taken a number for nothing. No move leads there.
      const value = this.load(to, state) ? leafValue(state) : 0;
      const moves = value === undefined ? movesOf(game, state) : [];
      links = grown(links, length + moves.length + 2);
      let at = length;
      links[at++] = 2 * moves.length + Number(game.toMove(state) === "first");
      if (value !== undefined) links[at++] = value;
      for (let place = 0; place < moves.length; place++) {
        next.set(state);
        game.play(next, moves[place]);
        this.stage(next, place);
      }
      this.fetch(moves.length);
      let isFull = false;
      for (let place = 0; place < moves.length; place++) {
        links[at] = this.find(place, true);
        isFull ||= links[at] < 0;
        at++;
      }
      if (isFull) break;
      length = at;
    }
    const shared = new Int32Array(sharedBytes(4 * length));
    shared.set(links.subarray(0, length));
    return { from, to, links: shared };
  }

  private allocate(capacity: number): GraphMemory {
    const words = (length: number): Int32Array => new Int32Array(sharedBytes(4 * length));
    return { count: words(1), slots: words(2 * capacity), records: words(capacity * this.recordWords) };
  }

  /** Says whether the record was ever written. */
  private load(index: number, state: State): boolean {
    const { records } = this.memory;
    const { words, numbers } = this.state;
    if (records[index * this.recordWords] === 0) return false;
    const start = (index + 1) * this.recordWords - words.length;
    for (let word = 0; word < words.length; word++) words[word] = records[start + word];
    state.set(numbers);
    return true;
  }

  /** Makes a position's record at a place in the batch. */
  private stage(state: State, place: number): void {
    const { identity, game } = this;
    let at = place * this.recordWords;
    this.batch = grown(this.batch, at + this.recordWords);
    const { batch } = this;
    identity.numbers.set(symmetricIdentityOf(game, state));
    batch[at++] = hashOf(identity.words) | 1;
    for (let word = 0; word < identity.words.length; word++) batch[at++] = identity.words[word];
    if (!game.key) return;
    this.state.numbers.set(state);
    batch.set(this.state.words, at);
  }

  /** Cache misses overlap when their loads come back to back. So the batch's slots are read, and then their records. */
  private fetch(places: number): void {
    const { batch, recordWords } = this;
    const { slots, records } = this.memory;
    let sum = 0;
    for (let place = 0; place < places; place++) sum |= slots[slotOf(batch[place * recordWords], slots)];
    for (let place = 0; place < places; place++)
      sum |= records[Math.max(slots[slotOf(batch[place * recordWords], slots)] - 1, 0) * recordWords];
    this.fetched = sum;
  }

  /** A race can give a position two numbers. Both are expanded, and get the same value. */
  private find(place: number, adds: boolean): number {
    const { slots } = this.memory;
    const start = place * this.recordWords;
    let own = -1;
    for (let slot = slotOf(this.batch[start], slots); ; slot = (slot + 1) & (slots.length - 1)) {
      let entry = slots[slot];
      if (entry === 0) {
        if (adds && own < 0) own = this.write(start);
        if (own < 0) return -1;
        entry = Atomics.compareExchange(slots, slot, 0, own + 1);
        if (entry === 0) return own;
      }
      if (this.holds(entry - 1, start)) return entry - 1;
    }
  }

  private holds(index: number, start: number): boolean {
    const { batch, recordWords } = this;
    const { records } = this.memory;
    const last = this.identity.words.length;
    for (let word = 0; word <= last; word++)
      if (records[index * recordWords + word] !== batch[start + word]) return false;
    return true;
  }

  /** The hash comes last, to show that the record is whole. */
  private write(start: number): number {
    const { batch, recordWords } = this;
    const { count, records } = this.memory;
    const index = Atomics.add(count, 0, 1);
    if (index >= this.capacity) return -1;
    for (let word = recordWords - 1; word >= 0; word--) records[index * recordWords + word] = batch[start + word];
    return index;
  }
}
