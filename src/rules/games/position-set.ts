import type { Game, State } from "./game.js";
import { hashOf, identityOf, symmetricIdentityOf } from "./identity.js";

/** A longer array with the same type and contents. */
export function grown<Numbers extends State>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => Numbers)(Math.max(length, 2 * array.length));
  longer.set(array);
  return longer;
}

/** Numbers distinct positions from 0, in typed arrays: a Map would take several times the memory. */
export class PositionSet {
  size = 0;
  private states: State;
  private identities: State;
  /** Open addressing. A slot holds a position's number + 1. */
  private slots = new Int32Array(64);
  private hashes = new Uint32Array(1);
  private readonly stateLength: number;
  private readonly identityLength: number;
  private readonly identify: (game: Game, state: State) => State;

  constructor(
    private readonly game: Game,
    mergesSymmetries: boolean,
  ) {
    this.identify = mergesSymmetries ? symmetricIdentityOf : identityOf;
    this.states = game.start().slice();
    this.identities = identityOf(game, this.states).slice();
    this.stateLength = this.states.length;
    this.identityLength = this.identities.length;
  }

  /** The position's number, which is new if the position is. */
  add(state: State): number {
    const identity = this.identify(this.game, state);
    const hash = hashOf(identity);
    const slot = this.slotFor(identity, hash);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;

    const index = this.size++;
    this.states = grown(this.states, this.size * this.stateLength);
    this.identities = grown(this.identities, this.size * this.identityLength);
    this.states.set(state, index * this.stateLength);
    this.identities.set(identity, index * this.identityLength);
    this.hashes = grown(this.hashes, this.size);
    this.hashes[index] = hash;
    this.slots[slot] = this.size;
    if (2 * this.size > this.slots.length) this.rehash();
    return index;
  }

  /** The position's number, or -1 if it has none. */
  indexOf(state: State): number {
    return this.slots[this.slotFor(this.identify(this.game, state))] - 1;
  }

  /** The state that was first added under this number. */
  at(index: number): State {
    return this.states.slice(index * this.stateLength, (index + 1) * this.stateLength);
  }

  private slotFor(identity: State, hash = hashOf(identity)): number {
    const { slots, hashes, identities, identityLength } = this;
    for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] === 0) return slot;
      if (hashes[slots[slot] - 1] !== hash) continue;
      const start = (slots[slot] - 1) * identityLength;
      let same = 0;
      while (same < identityLength && identities[start + same] === identity[same]) same++;
      if (same === identityLength) return slot;
    }
  }

  private rehash(): void {
    const slots = new Int32Array(2 * this.slots.length);
    for (let index = 0; index < this.size; index++) {
      let slot = this.hashes[index] & (slots.length - 1);
      while (slots[slot] > 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = index + 1;
    }
    this.slots = slots;
  }
}
