import { type Game, type GameSpec, opponentOf, type Player } from "./game.js";

export const MAX_HEAPS = 15;
export const MAX_HEAP = 255;
const TURN = MAX_HEAPS;
const MOVES_PER_HEAP = MAX_HEAP + 1;

/** Take any number from one heap; whoever takes the last wins, or under misère loses. */
export class Nim implements Game<Uint8Array> {
  readonly name: string;
  readonly spec: GameSpec;
  readonly isImpartial = true;

  constructor(private readonly misere: boolean) {
    this.spec = { kind: "nim", misere };
    this.name = misere ? "nim, taking the last loses" : "nim";
  }

  /** Nim has no start of its own. This is where `random` and `check-game` begin. */
  start(): Uint8Array {
    return this.setUp([3, 4, 5], "first");
  }

  /** A state is the heaps, then the number of heaps at the outset and whose turn it is. */
  setUp(heaps: readonly number[], toMove: Player): Uint8Array {
    const state = new Uint8Array(MAX_HEAPS + 1);
    state.set(heaps);
    state[TURN] = 2 * heaps.length + (toMove === "first" ? 0 : 1);
    return state;
  }

  heaps(state: Uint8Array): number[] {
    return [...state.subarray(0, state[TURN] >> 1)];
  }

  moves(state: Uint8Array): number[] {
    const moves = [];
    for (let heap = 0; heap < MAX_HEAPS; heap++) {
      for (let count = 1; count <= state[heap]; count++) moves.push(heap * MOVES_PER_HEAP + count);
    }
    return moves;
  }

  play(state: Uint8Array, move: number): void {
    state[Math.floor(move / MOVES_PER_HEAP)] -= move % MOVES_PER_HEAP;
    state[TURN] ^= 1;
  }

  toMove(state: Uint8Array): Player {
    return state[TURN] & 1 ? "second" : "first";
  }

  result(state: Uint8Array): Player | undefined {
    for (let heap = 0; heap < MAX_HEAPS; heap++) if (state[heap] > 0) return undefined;
    return this.misere ? this.toMove(state) : opponentOf(this.toMove(state));
  }

  /** Large takes first: they lead to the smallest trees. */
  order(_state: Uint8Array, moves: number[]): number[] {
    return moves.toSorted((a, b) => (b % MOVES_PER_HEAP) - (a % MOVES_PER_HEAP));
  }

  /** Every order of the heaps is the same position. The sorted one stands for them all. */
  symmetries(state: Uint8Array): Uint8Array[] {
    const sorted = state.slice();
    // An insertion sort. Sorting a subarray would move the state off the heap, which takes several times as long.
    for (let heap = 1; heap < state[TURN] >> 1; heap++) {
      let place = heap;
      for (; place > 0 && sorted[place - 1] > state[heap]; place--) sorted[place] = sorted[place - 1];
      sorted[place] = state[heap];
    }
    return [sorted];
  }

  formatMove(move: number): string {
    return `${Math.floor(move / MOVES_PER_HEAP) + 1}:${move % MOVES_PER_HEAP}`;
  }

  draw(state: Uint8Array): string {
    return this.heaps(state)
      .map((size, heap) => `heap ${heap + 1}: ${size}`)
      .join("\n");
  }
}
