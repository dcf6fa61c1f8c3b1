// A witness: the pairing that the prover keeps to from some position on, with the opponent to move.
// docs/proof-formats.md states the lemma that this file applies.
// Here a claim is Allis's: a cell that the prover gets by answering the one beneath. It is not the proof's own claim.

import { EMPTY, type LineGame, rivalOf } from "../rules/games/line-game.js";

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
  fault(mustWin: boolean): string | undefined {
    const { game, witness, claimed, prover, opponent } = this;
    if (game.rules.popout) return "no witness holds in PopOut";
    if (witness.oddColumn >= game.rules.columns) return "the witness names a column that is not there";
    if (this.badPair) return `the witness cannot pair ${this.badPair}`;

    const proverGets = this.withStones(claimed, prover);
    if (game.rules.misere) {
      const opponentGets = this.withStones(
        claimed.map((cell) => cell - 1),
        opponent,
      );
      if (game.lines.some((line) => !holds(opponentGets, line, opponent))) return "the witness may complete a line";
      return mustWin && !game.hasLine(opponentGets, opponent) ? "the witness does not win" : undefined;
    }
    if (
      game.lines.some((line) => !holds(proverGets, line, prover) && !this.holdsPair(line) && !this.comesTooLate(line))
    )
      return "the witness leaves the opponent a line";
    return mustWin && !game.hasLine(proverGets, prover) ? "the witness does not win" : undefined;
  }

  private isFree(cell: number): boolean {
    return this.partners[cell] === NONE && this.state[cell] === EMPTY;
  }

  /** Whichever of the two the opponent takes, the other must be filled or playable. */
  private mayPair(a: number, b: number): boolean {
    const { gravity, rows } = this.game.rules;
    const isPlayable = (cell: number): boolean => !gravity || cell % rows === 0 || this.state[cell - 1] !== EMPTY;
    return a < b && ((isPlayable(a) && isPlayable(b)) || (b === a + 1 && b % rows > 0));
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

  /** Whether the prover has a line by the time that the opponent could complete this one. */
  private comesTooLate(line: readonly number[]): boolean {
    const { rows } = this.game.rules;
    const isUnder = (cell: number, other: number): boolean => cell < other && other - cell <= other % rows;
    const claims = this.claimed.filter((cell) => line.some((other) => isUnder(cell, other)));
    const lowerCells = line
      .filter((cell) => isUnder(cell - 1, cell) && this.partners[cell] === cell - 1)
      .map((cell) => cell - 1);
    return (
      this.game.rules.gravity &&
      this.game.hasLine(this.withStones([...claims, ...lowerCells], this.prover), this.prover)
    );
  }
}

function holds(board: Uint8Array, line: readonly number[], stone: number): boolean {
  return line.some((cell) => board[cell] === stone);
}
