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

  /** The most memory that one position can come to take. */
  get bytesEach(): number {
    const { states, identities, stateLength, identityLength } = this;
    return 2 * (stateLength * states.BYTES_PER_ELEMENT + identityLength * identities.BYTES_PER_ELEMENT) + 16;
  }

  /** The position's number, which is new if the position is. */
  add(state: State): number {
    const identity = this.identify(this.game, state);
    const slot = this.slotFor(identity);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;

    const index = this.size++;
    this.states = grown(this.states, this.size * this.stateLength);
    this.identities = grown(this.identities, this.size * this.identityLength);
    this.states.set(state, index * this.stateLength);
    this.identities.set(identity, index * this.identityLength);
    this.slots[slot] = this.size;
    if (2 * this.size > this.slots.length) this.rehash();
    return index;
  }

  /** The state that was first added under this number. */
  at(index: number): State {
    return this.states.slice(index * this.stateLength, (index + 1) * this.stateLength);
  }

  private slotFor(identity: State): number {
    const { slots, identities, identityLength } = this;
    for (let slot = hashOf(identity) & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] === 0) return slot;
      const start = (slots[slot] - 1) * identityLength;
      let same = 0;
      while (same < identityLength && identities[start + same] === identity[same]) same++;
      if (same === identityLength) return slot;
    }
  }

  private rehash(): void {
    this.slots = new Int32Array(2 * this.slots.length);
    for (let index = 0; index < this.size; index++) {
      const identity = this.identities.subarray(index * this.identityLength, (index + 1) * this.identityLength);
      this.slots[this.slotFor(identity)] = index + 1;
    }
  }
}
