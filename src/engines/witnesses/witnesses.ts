// Finds a pairing that finishes the game for the side not on move, the follower: a witness, in a compact proof.
// docs/proof-formats.md has the rules that it must keep. The verifier checks each one with code of its own, on
// purpose. The kernel's reply rules argue the same way, but on bitboards, and never name the pairs that a proof needs.

import { EMPTY, type LineGame, rivalOf } from "../../rules/games/line-game.js";

const NONE = -1;
/** How often the search may back up. Nearly every witness that exists is found with far fewer. */
const MAX_DEAD_ENDS = 12;

/** The cells of some pairs, two by two. */
type Pairs = number[];

export class WitnessFinder {
  private state: Uint8Array;
  private mustWin = false;
  /** The empty cells of each line that the mover, or the follower, can still complete. */
  private moverLines: number[][] = [];
  private followerLines: number[][] = [];
  private readonly partners: Int16Array;
  /** 1 on the upper cell of a claim. */
  private readonly claims: Uint8Array;
  private deadEnds = 0;

  constructor(private readonly game: LineGame) {
    this.state = game.start();
    this.partners = new Int16Array(game.cells);
    this.claims = new Uint8Array(game.cells + 1);
  }

  /** The numbers of the record, if there is a witness. */
  find(state: Uint8Array, mustWin: boolean): number[] | undefined {
    const { gravity, popout, misere, columns } = this.game.rules;
    if (popout || (mustWin && !gravity)) return undefined;
    this.state = state;
    this.mustWin = mustWin;
    const hasOddCount = this.game.count(state, EMPTY) % 2 === 1;
    const isOdd = gravity && hasOddCount;
    let isListed = false;
    for (let oddColumn = isOdd && mustWin ? 0 : NONE; oddColumn < (isOdd ? columns : 0); oddColumn++) {
      const hasTrap = this.makeClaims(isOdd, oddColumn);
      // Most tries end here. The claims of one column win only by a trap.
      if (mustWin && !misere && !(isOdd ? hasTrap : this.claimsALine())) continue;
      if (!isListed) this.listLines();
      isListed = true;
      this.deadEnds = 0;
      const pairs = misere ? this.avoidLines(hasOddCount) : this.refuteLines();
      if (pairs) return [1 + pairs.length / 2, ...(isOdd ? [oddColumn + 1] : []), ...pairs];
    }
    return undefined;
  }

  private listLines(): void {
    const { game, state } = this;
    const mover = state[game.cells];
    this.moverLines = [];
    this.followerLines = [];
    for (const line of game.lines) {
      let owners = 0;
      for (const cell of line) owners |= state[cell];
      if (owners === mover + rivalOf(mover)) continue;
      const gaps = [];
      for (const cell of line) if (state[cell] === EMPTY) gaps.push(cell);
      if (owners !== mover) this.followerLines.push(gaps);
      if (owners !== rivalOf(mover)) this.moverLines.push(gaps);
    }
  }

  private claimsALine(): boolean {
    const { game, state, claims } = this;
    const follower = rivalOf(state[game.cells]);
    return game.lines.some((line) => line.every((cell) => state[cell] === follower || claims[cell] === 1));
  }

  /** Returns whether the odd column has a trap: a claim that would complete a line. */
  private makeClaims(isOdd: boolean, oddColumn: number): boolean {
    const { game, state, claims, partners } = this;
    const { gravity, columns, rows } = game.rules;
    let hasTrap = false;
    const claimFrom = (top: number, column: number): void => {
      for (let cell = top; cell > column * rows && state[cell - 1] === EMPTY; cell -= 2) {
        claims[cell] = 1;
        if (column !== oddColumn || !game.completesLine(state, cell, rivalOf(state[game.cells]))) continue;
        // The other columns' claims rest on this one, so no pair may take its cells.
        partners[cell] = partners[cell - 1] = game.cells;
        hasTrap = true;
      }
    };
    claims.fill(0);
    partners.fill(NONE);
    if (oddColumn !== NONE) claimFrom((oddColumn + 1) * rows - 2, oddColumn);
    if (!gravity || (isOdd && !hasTrap)) return false;
    for (let column = 0; column < columns; column++)
      if (column !== oddColumn) claimFrom((column + 1) * rows - 1, column);
    return hasTrap;
  }

  /** Under misère it is the follower's own lines that must be refuted. Only the leftovers of an even count can be paired. */
  private avoidLines(hasOddCount: boolean): Pairs | undefined {
    const { claims, partners, moverLines } = this;
    const isLower = (cell: number): boolean => claims[cell + 1] === 1;
    const sureLines = moverLines.filter((line) => line.every(isLower));
    if (this.mustWin && sureLines.length === 0) return undefined;
    const pairs: Pairs = [];
    for (const line of this.followerLines) {
      if (line.some((cell) => isLower(cell) || line.includes(partners[cell]))) continue;
      const isFilledFirst = (cell: number): boolean => line.some((other) => this.isAbove(other, cell));
      if (sureLines.some((sure) => sure.every(isFilledFirst))) continue;
      const [a, b] = line.filter((cell) => this.isPlayable(cell) && partners[cell] === NONE);
      if (hasOddCount || b === undefined) return undefined;
      partners[a] = b;
      partners[b] = a;
      pairs.push(Math.min(a, b), Math.max(a, b));
    }
    return pairs;
  }

  /** Takes the line with the fewest refutations, and tries each. */
  private refuteLines(): Pairs | undefined {
    const { claims, partners } = this;
    if (this.mustWin && !this.followerLines.some((line) => line.every((cell) => claims[cell] === 1))) return undefined;
    const open: number[][] = [];
    let fewest: Pairs[] | undefined;
    for (const line of this.moverLines) {
      if (line.some((cell) => claims[cell] === 1 || line.includes(partners[cell]))) continue;
      const ways = this.refutationsOf(line);
      if (ways.length === 0) return undefined;
      if (ways.some((pairs) => pairs.length === 0)) continue;
      open.push(line);
      if (!fewest || ways.length < fewest.length) fewest = ways;
    }
    if (!fewest) return [];

    const linesHolding = ([a, b]: Pairs): number => open.filter((line) => line.includes(a) && line.includes(b)).length;
    for (const pairs of fewest.sort((a, b) => linesHolding(b) - linesHolding(a))) {
      const others = this.withPairs(pairs, () => this.refuteLines());
      if (others) return [...pairs, ...others];
      if (++this.deadEnds > MAX_DEAD_ENDS) break;
    }
    return undefined;
  }

  /** Each set of further pairs that would keep the mover from a line. */
  private refutationsOf(line: number[]): Pairs[] {
    const { partners } = this;
    const ways: Pairs[] = [];
    for (const a of line) {
      for (const b of line) {
        if (a >= b || partners[a] !== NONE || partners[b] !== NONE) continue;
        if (this.isJustAbove(b, a) || (this.isPlayable(a) && this.isPlayable(b))) ways.push([a, b]);
      }
    }
    for (const own of this.game.rules.gravity ? this.followerLines : []) {
      const verticals = this.verticalsToPrecede(own, line);
      if (verticals) ways.push(verticals);
    }
    return ways;
  }

  /** The pairs that would give the follower its `own` line before the mover could complete `line`. */
  private verticalsToPrecede(own: number[], line: number[]): Pairs | undefined {
    const { claims, partners } = this;
    let pairs: Pairs = [];
    for (const cell of own) {
      let above = NONE;
      for (const other of line) if (this.isAbove(other, cell) && (above === NONE || other < above)) above = other;
      if (above === NONE) return undefined;
      if (claims[cell] === 1 || (above === cell + 1 && partners[cell] === above)) continue;
      if (above !== cell + 1 || partners[cell] !== NONE || partners[above] !== NONE || line.includes(cell))
        return undefined;
      pairs = [...pairs, cell, above];
    }
    return pairs;
  }

  /** A pair undoes any claim on its cells. */
  private withPairs(pairs: Pairs, work: () => Pairs | undefined): Pairs | undefined {
    const { claims, partners } = this;
    const undone = pairs.flatMap((cell) => [cell, cell + 1]).filter((cell) => claims[cell] === 1);
    for (const [index, cell] of pairs.entries()) partners[cell] = pairs[index ^ 1];
    for (const cell of undone) claims[cell] = 0;
    const found = work();
    for (const cell of pairs) partners[cell] = NONE;
    for (const cell of undone) claims[cell] = 1;
    return found;
  }

  private isAbove(upper: number, lower: number): boolean {
    return upper > lower && upper - lower <= upper % this.game.rules.rows;
  }

  private isJustAbove(upper: number, lower: number): boolean {
    return upper === lower + 1 && upper % this.game.rules.rows > 0;
  }

  private isPlayable(cell: number): boolean {
    const { gravity, rows } = this.game.rules;
    return !gravity || cell % rows === 0 || this.state[cell - 1] !== EMPTY;
  }
}
