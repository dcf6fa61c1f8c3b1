// A witness: the pairing that the prover keeps to from some position on, with the opponent to move.
// docs/proof-formats.md states the lemma that this file applies.
// Here a claim is Allis's: a cell that the prover gets by answering the one beneath. It is not the proof's own claim.

import { range } from "../rules/games/grid.js";
import { EMPTY, type LineGame, rivalOf } from "../rules/games/line-game.js";
import { LATEST_VERSION } from "./compact-file.js";

const NONE = -1;

export interface Witness {
  /** The column whose claims have an odd number of cells above them, or -1. */
  readonly oddColumn: number;
  readonly pairs: readonly (readonly [number, number])[];
}

export class Pairing {
  /** For each cell of a pair or a claim, the other. */
  readonly partners: number[];
  /** The upper cell of each claim, which goes to the prover. The lower one goes to the opponent. */
  readonly claimed: number[] = [];
  private readonly opponent: number;
  private readonly prover: number;
  private readonly badPair?: string;

  constructor(
    private readonly game: LineGame,
    private readonly state: Uint8Array,
    private readonly witness: Witness,
  ) {
    this.opponent = state[game.cells];
    this.prover = rivalOf(this.opponent);
    this.partners = new Array(game.cells).fill(NONE);
    for (const [a, b] of witness.pairs) {
      if (this.isFree(a) && this.isFree(b) && this.mayPair(a, b)) this.join(a, b);
      else this.badPair ??= `cells ${a} and ${b}`;
    }
    if (game.rules.gravity) this.makeClaims();
  }

  /** Why the pairing does not show what the prover claims, if it does not. */
  fault(mustWin: boolean, version: number = LATEST_VERSION): string | undefined {
    const { game, witness, claimed, prover, opponent } = this;
    const { popout, misere, columns } = game.rules;
    if (popout) return "no witness holds in PopOut";
    if (witness.oddColumn >= columns) return "the witness names a column that is not there";
    if (this.badPair) return `the witness cannot pair ${this.badPair}`;

    // One side must be kept from every line, by the share of the other: the prover's, or under misère the opponent's.
    const blocker = misere ? opponent : prover;
    const sure = misere ? claimed.map((cell) => cell - 1) : claimed;
    const share = this.withStones(sure, blocker);
    const pairsCount = !misere || this.needsNoSpareMove();
    const isRefuted = (line: readonly number[]): boolean => {
      if (holds(share, line, blocker)) return true;
      if (misere && version < 3) return false;
      return (pairsCount && this.holdsPair(line)) || this.comesTooLate(line, sure, blocker);
    };
    if (!game.lines.every(isRefuted))
      return misere ? "the witness may complete a line" : "the witness leaves the opponent a line";
    return mustWin && !game.hasLine(share, blocker) ? "the witness does not win" : undefined;
  }

  /** The cells that the prover may take when it has no partner to answer with. */
  spareCells(): number[] {
    const keepsOutOfPairs = this.game.rules.misere && this.needsNoSpareMove();
    const isSpare = (cell: number): boolean =>
      keepsOutOfPairs ? this.partners[cell] === NONE : !this.claimed.includes(cell + 1);
    return range(this.game.cells).filter(isSpare);
  }

  /** Whether the cells outside the claims are all playable and even in number, so that each can be answered with another. */
  private needsNoSpareMove(): boolean {
    const { game, state, claimed } = this;
    const isInClaim = (cell: number): boolean => claimed.includes(cell) || claimed.includes(cell + 1);
    const others = range(game.cells).filter((cell) => state[cell] === EMPTY && !isInClaim(cell));
    return this.witness.oddColumn === NONE && others.length % 2 === 0 && others.every((cell) => this.isPlayable(cell));
  }

  private isPlayable(cell: number): boolean {
    const { gravity, rows } = this.game.rules;
    return !gravity || cell % rows === 0 || this.state[cell - 1] !== EMPTY;
  }

  private isFree(cell: number): boolean {
    return this.partners[cell] === NONE && this.state[cell] === EMPTY;
  }

  /** Whichever of the two the opponent takes, the other must be filled or playable. */
  private mayPair(a: number, b: number): boolean {
    const isStacked = b === a + 1 && b % this.game.rules.rows > 0;
    return a < b && ((this.isPlayable(a) && this.isPlayable(b)) || isStacked);
  }

  private join(a: number, b: number): void {
    this.partners[a] = b;
    this.partners[b] = a;
  }

  /** Just so many that the prover always has a move that is not the lower cell of a claim. */
  private makeClaims(): void {
    const { game, state, claimed } = this;
    const { oddColumn } = this.witness;
    if (oddColumn !== NONE) this.claimIn(oddColumn, 1);
    const hasTrap = claimed.some((cell) => game.completesLine(state, cell, this.prover));
    if (game.count(state, EMPTY) % 2 === 1 && !hasTrap) return;
    for (let column = 0; column < game.rules.columns; column++) if (column !== oddColumn) this.claimIn(column, 0);
  }

  private claimIn(column: number, cellsAbove: number): void {
    const { rows } = this.game.rules;
    for (let upper = (column + 1) * rows - 1 - cellsAbove; upper > column * rows; upper -= 2) {
      if (!this.isFree(upper - 1) || !this.isFree(upper)) continue;
      this.join(upper - 1, upper);
      this.claimed.push(upper);
    }
  }

  private withStones(cells: readonly number[], stone: number): Uint8Array {
    const board = this.state.slice();
    for (const cell of cells) board[cell] = stone;
    return board;
  }

  private holdsPair(line: readonly number[]): boolean {
    return line.some((cell) => line.includes(this.partners[cell]));
  }

  /** Whether the blocker, who is sure of some cells, has a line by the time that the other side could complete this one. */
  private comesTooLate(line: readonly number[], sure: readonly number[], blocker: number): boolean {
    const { gravity, misere, rows } = this.game.rules;
    const isUnder = (cell: number, other: number): boolean => cell < other && other - cell <= other % rows;
    const claims = sure.filter((cell) => line.some((other) => isUnder(cell, other)));
    // Under misère the prover may have to take both cells of a stacked pair.
    const upperCells = misere ? [] : line.filter((cell) => isUnder(cell - 1, cell) && this.partners[cell] === cell - 1);
    const lowerCells = upperCells.map((cell) => cell - 1);
    return gravity && this.game.hasLine(this.withStones([...claims, ...lowerCells], blocker), blocker);
  }
}

function holds(board: Uint8Array, line: readonly number[], stone: number): boolean {
  return line.some((cell) => board[cell] === stone);
}
