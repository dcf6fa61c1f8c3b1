// A policy that is learnt from the search's own cut-offs, by logistic regression. It has a weight for each move, place in the
// state and number at that place, so it can learn that a move is good while certain cells are taken.

import type { Node } from "./node.js";

/** Features that share a slot share a weight, which only blurs it. */
const SLOT_BITS = 18;
const MASK = 2 ** SLOT_BITS - 1;
export const POLICY_BYTES = 4 * 2 ** SLOT_BITS;
/** How far one result moves the log-odds of its own move, at most, for each doubling of its nodes. */
const LEARNING_RATE = 0.5;

export class Policy {
  /** Where the weights of each place start, in the position that was last seen. Those of its moves follow each other. */
  private readonly slots: Int32Array;

  constructor(
    private readonly weights: Float32Array,
    stateLength: number,
  ) {
    this.slots = new Int32Array(stateLength);
  }

  /** @param kind keeps apart the weights of each player, and of each kind of search */
  see({ state }: Node, kind: number): void {
    const { slots } = this;
    for (let place = 0; place < slots.length; place++)
      slots[place] = Math.imul((state[place] << 13) + (place << 3) + kind, 0x9e3779b1) >>> (32 - SLOT_BITS);
  }

  /** The chance that a move gives a cut-off. */
  chanceOf(move: number): number {
    const { slots, weights } = this;
    let logOdds = 0;
    for (let place = 0; place < slots.length; place++) logOdds += weights[(slots[place] + move) & MASK];
    return 1 / (1 + Math.exp(-logOdds));
  }

  learn(move: number, isCutOff: boolean, weight: number): void {
    const { slots, weights } = this;
    const step = (LEARNING_RATE * weight * (Number(isCutOff) - this.chanceOf(move))) / slots.length;
    for (let place = 0; place < slots.length; place++) weights[(slots[place] + move) & MASK] += step;
  }
}
