import { DRAWN, EMPTY, LineGame, rivalOf } from "./line-game.js";

/**
 * PopOut, by Pekkala's rules. The moves are the drops, then the pops, then the claim of a draw
 * that a full board allows. A pop that makes a line for both players wins for the popper.
 */
export class PopOut extends LineGame {
  readonly cycles = true;
  readonly drawClaim = 2 * this.rules.columns;

  popOf(column: number): number {
    return this.rules.columns + column;
  }

  override moves(state: Uint8Array): number[] {
    const { columns, rows } = this.rules;
    const moves = super.moves(state);
    const isFull = moves.length === 0;
    for (let column = 0; column < columns; column++) {
      if (state[column * rows] === state[this.cells]) moves.push(this.popOf(column));
    }
    if (isFull) moves.push(this.drawClaim);
    return moves;
  }

  override play(state: Uint8Array, move: number): void {
    if (move < this.rules.columns) super.play(state, move);
    else if (move < this.drawClaim) this.pop(state, move - this.rules.columns);
    else {
      state[this.cells] = rivalOf(state[this.cells]);
      state[this.cells + 1] = DRAWN;
    }
  }

  override formatMove(move: number): string {
    if (move < this.rules.columns) return super.formatMove(move);
    return move === this.drawClaim ? "draw" : `p${move - this.rules.columns + this.firstColumn}`;
  }

  /** The claim of a draw has no cell, and borrows the first. */
  override cellOf(state: Uint8Array, move: number): number {
    const { columns, rows } = this.rules;
    return move < columns ? super.cellOf(state, move) : (move % columns) * rows;
  }

  protected override moveScoreOf(state: Uint8Array, move: number): number {
    return move < this.rules.columns ? super.moveScoreOf(state, move) : 0;
  }

  private pop(state: Uint8Array, column: number): void {
    const bottom = column * this.rules.rows;
    const top = bottom + this.rules.rows - 1;
    const popper = state[this.cells];
    let lineOwner: number | undefined;
    for (let cell = bottom; cell < top; cell++) state[cell] = state[cell + 1];
    state[top] = EMPTY;
    for (let cell = bottom; state[cell] !== EMPTY && lineOwner !== popper; cell++) {
      if (this.completesLine(state, cell, state[cell])) lineOwner = state[cell];
    }
    state[this.cells] = rivalOf(popper);
    this.conclude(state, lineOwner);
  }
}
