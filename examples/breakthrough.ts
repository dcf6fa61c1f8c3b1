// Breakthrough. A pawn steps straight ahead onto an empty cell, or diagonally ahead, where it may capture.
// A player wins by reaching the far row, or by taking the last enemy pawn.
//
//   npx arbre solve --game ./examples/breakthrough.ts --size 4x5 --weak
//
// It gives the rules and no hint. The state is a byte per cell, row by row from the bottom, then the turn and the winner.

import type { Game, GameParameters } from "arbre";

const EMPTY = 0;
/** By the number that stands for a player's pawn. */
const PLAYERS = [undefined, "first", "second"] as const;
/** A move is three times its pawn's cell, plus its way: to the left, straight on or to the right. */
const WAYS = 3;
const STRAIGHT = 1;

export default function breakthrough({ columns = 4, rows = 5 }: GameParameters): Game<Uint8Array> {
  if (columns < 2 || columns > 26 || rows < 4) throw new Error("the board needs 2 to 26 columns, and at least 4 rows");
  const cells = columns * rows;
  const TURN = cells;
  const WINNER = cells + 1;

  const sourceOf = (move: number): number => Math.floor(move / WAYS);
  const targetOf = (move: number, pawn: number): number =>
    sourceOf(move) + (pawn === 1 ? columns : -columns) + (move % WAYS) - STRAIGHT;
  const nameOf = (cell: number): string =>
    `${String.fromCharCode(97 + (cell % columns))}${Math.floor(cell / columns) + 1}`;

  return {
    name: `Breakthrough, ${columns}x${rows}`,

    start() {
      const state = new Uint8Array(cells + 2).fill(1, 0, 2 * columns).fill(2, cells - 2 * columns, cells);
      state[TURN] = 1;
      return state;
    },

    moves(state) {
      const pawn = state[TURN];
      const moves: number[] = [];
      for (let cell = 0; cell < cells; cell++) {
        if (state[cell] !== pawn) continue;
        for (let way = 0; way < WAYS; way++) {
          const column = (cell % columns) + way - STRAIGHT;
          if (column < 0 || column >= columns) continue;
          const there = state[targetOf(WAYS * cell + way, pawn)];
          if (way === STRAIGHT ? there === EMPTY : there !== pawn) moves.push(WAYS * cell + way);
        }
      }
      return moves;
    },

    play(state, move) {
      const pawn = state[TURN];
      const target = targetOf(move, pawn);
      const captured = state[target];
      state[target] = pawn;
      state[sourceOf(move)] = EMPTY;
      const hasArrived = target < columns || target >= cells - columns;
      // The turn has not passed yet, so that byte is not taken for an enemy pawn.
      if (hasArrived || (captured !== EMPTY && !state.includes(captured))) state[WINNER] = pawn;
      state[TURN] = 3 - pawn;
    },

    toMove: (state) => (state[TURN] === 1 ? "first" : "second"),

    result: (state) => PLAYERS[state[WINNER]],

    formatMove: (move, state) => `${nameOf(sourceOf(move))}-${nameOf(targetOf(move, state[TURN]))}`,

    draw: (state) =>
      Array.from({ length: rows }, (_, row) => state.subarray(row * columns, (row + 1) * columns))
        .map((row) => Array.from(row, (pawn) => ".xo"[pawn]).join(" "))
        .reverse()
        .join("\n"),
  };
}
