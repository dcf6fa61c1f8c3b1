// Backward induction over every position of a small PopOut board, at a byte each and with no graph: moves are undone.
//
// A set of cells has a bit for each, and a spare one above each column. A position's index is the mover's stones,
// with the bit above the top stone of each column.

import type { State } from "../../rules/games/game.js";
import { type LineRules, linesOf } from "../../rules/games/grid.js";
import { EMPTY } from "../../rules/games/line-game.js";
import type { PopOut } from "../../rules/games/popout.js";
import { finalValue, WIN } from "../../rules/values/value.js";
import type { Budget } from "../budget.js";
import { bitCount, bitOf } from "../kernel-loader/layout.js";

const MAX_BITS = 30;
/** A step takes a few milliseconds. */
const INDICES_PER_STEP = 2 ** 16;
/** A byte below this counts the moves that are not yet known to lose. Above it, it gives the plies to the end. */
const RESOLVED = 32;

/** A bit for each set of cells, which says whether it holds a line. */
function tabulateLines(rules: LineRules): Int32Array {
  const words = new Int32Array(Math.ceil(2 ** bitCount(rules) / 32));
  for (const cells of linesOf(rules)) {
    const line = cells.reduce((set, cell) => set | (1 << bitOf(rules, cell)), 0);
    const high = line >> 5;
    const low = line & 31;
    let supersets = 0;
    for (let bits = low; bits < 32; bits = (bits + 1) | low) supersets |= 1 << bits;
    for (let word = high; word < words.length; word = (word + 1) | high) words[word] |= supersets;
  }
  return words;
}

export class PopOutAnalysis {
  private readonly bytes: Uint8Array;
  private readonly lines: Int32Array;
  private readonly bits: number;
  private readonly rows: number;

  /** How many bytes it takes, or Infinity if the board is too large. */
  static sizeFor({ rules }: PopOut): number {
    return bitCount(rules) <= MAX_BITS ? 2 ** bitCount(rules) : Infinity;
  }

  constructor(private readonly game: PopOut) {
    this.bits = bitCount(game.rules);
    this.rows = game.rules.rows;
    this.bytes = new Uint8Array(2 ** this.bits);
    this.lines = tabulateLines(game.rules);
  }

  /** Assigns values outwards from the wins in one, a ply at a time. Says whether it came to the end. */
  *analyse(budget: Budget): Generator<void, boolean> {
    const { bytes } = this;
    for (let plies = 0, isGrowing = true; isGrowing; plies++) {
      if (RESOLVED + plies >= 255) return false;
      isGrowing = plies === 0;
      for (let start = 0; start < bytes.length; start += INDICES_PER_STEP) {
        if (budget.isInterrupted) return false;
        const end = Math.min(start + INDICES_PER_STEP, bytes.length);
        if (plies === 0) for (let index = start; index < end; index++) bytes[index] = this.firstByte(index);
        else if (this.spreadFromAll(plies, start, end)) isGrowing = true;
        yield;
      }
    }
    return true;
  }

  valueAt(state: State): number {
    const { game, rows } = this;
    let mover = 0;
    let filled = 0;
    for (let cell = 0; cell < game.cells; cell++) {
      if (state[cell] !== EMPTY) filled |= 1 << bitOf(game.rules, cell);
      if (state[cell] === state[game.cells]) mover |= 1 << bitOf(game.rules, cell);
    }
    for (let bottom = 0; bottom < this.bits; bottom += rows + 1) filled += 1 << bottom;
    const plies = this.bytes[mover | filled] - RESOLVED;
    const decisive = plies % 2 === 1 ? WIN - plies : plies - WIN;
    return finalValue(game, state) ?? (plies > 0 ? decisive : 0);
  }

  private holdsLine(cells: number): boolean {
    return ((this.lines[cells >> 5] >> cells) & 1) === 1;
  }

  /** The cells that hold a stone, or -1 if the index is no position's. */
  private filledAt(index: number): number {
    let filled = 0;
    for (let bottom = 0; bottom < this.bits; bottom += this.rows + 1) {
      const column = (index >> bottom) & ((2 << this.rows) - 1);
      if (column === 0) return -1;
      filled |= (0x7fffffff >> Math.clz32(column)) << bottom;
    }
    return filled;
  }

  /** 0 if the game is over. A drop or the claim of a draw is always there, so no count begins at 0. */
  private firstByte(index: number): number {
    const filled = this.filledAt(index);
    const mover = index & filled;
    const rival = ~index & filled;
    if (filled < 0 || this.holdsLine(mover) || this.holdsLine(rival)) return 0;
    let drops = 0;
    let pops = 0;
    for (let bottom = 0; bottom < this.bits; bottom += this.rows + 1) {
      const column = ((1 << this.rows) - 1) << bottom;
      const landing = index & ~filled & column;
      if (this.holdsLine(mover | landing)) return RESOLVED + 1;
      if (landing !== 0) drops++;
      if (((mover >> bottom) & 1) === 0) continue;
      if (this.holdsLine((mover & ~column) | ((mover >> 1) & column))) return RESOLVED + 1;
      if (!this.holdsLine((rival & ~column) | ((rival >> 1) & column))) pops++;
    }
    return Math.max(drops, 1) + pops;
  }

  /** Says whether any position in the range is so many plies from the end. */
  private spreadFromAll(plies: number, start: number, end: number): boolean {
    const range = this.bytes.subarray(start, end);
    let found = false;
    for (let at = range.indexOf(RESOLVED + plies); at >= 0; at = range.indexOf(RESOLVED + plies, at + 1)) {
      this.spreadFrom(start + at, plies);
      found = true;
    }
    return found;
  }

  private spreadFrom(index: number, plies: number): void {
    const filled = this.filledAt(index);
    const forRival = index ^ filled;
    for (let bottom = 0; bottom < this.bits; bottom += this.rows + 1) {
      const column = ((2 << this.rows) - 1) << bottom;
      const marker = column & ~filled & index;
      const hasDropped = (forRival & filled & column & (marker >> 1)) !== 0;
      if (hasDropped) this.tell(forRival ^ marker, plies);
      const isFull = marker >> bottom === 1 << this.rows;
      if (!isFull) this.tell((forRival & ~column) | ((forRival & column) << 1) | (1 << bottom), plies);
    }
  }

  /** Tells a position that one of its moves leads to another that is so many plies from the end. */
  private tell(index: number, plies: number): void {
    const movesLeft = this.bytes[index];
    if (movesLeft === 0 || movesLeft >= RESOLVED) return;
    this.bytes[index] = plies % 2 === 0 || movesLeft === 1 ? RESOLVED + plies + 1 : movesLeft - 1;
  }
}
