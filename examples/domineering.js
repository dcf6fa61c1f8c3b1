// Domineering: the first player lays dominoes upright, the second flat, and whoever has no room loses.
//
//   npx arbre solve --game ./examples/domineering.js
//
// The state is a byte per cell, row by row from the bottom, then whose turn it is.

const SIZE = 5;
const TURN = SIZE * SIZE;
const CELLS = Array.from({ length: TURN }, (_, cell) => cell);

const columnOf = (cell) => cell % SIZE;
const rowOf = (cell) => Math.floor(cell / SIZE);
const otherHalf = (cell, side) => cell + (side === 0 ? SIZE : 1);

/** A move is the lower or the left cell of a domino. */
function placements(state, side) {
  const fits = (cell) => (side === 0 ? rowOf(cell) : columnOf(cell)) < SIZE - 1;
  return CELLS.filter((cell) => fits(cell) && !state[cell] && !state[otherHalf(cell, side)]);
}

const mirrored = (cell) => rowOf(cell) * SIZE + SIZE - 1 - columnOf(cell);
const turned = (cell) => TURN - 1 - cell;
const flipped = (cell) => turned(mirrored(cell));

/** @type {import("arbre").Game<Uint8Array>} */
export default {
  name: `Domineering, ${SIZE}x${SIZE}`,

  start: () => new Uint8Array(TURN + 1),

  moves: (state) => placements(state, state[TURN]),

  play(state, cell) {
    state[cell] = state[otherHalf(cell, state[TURN])] = 1;
    state[TURN] = 1 - state[TURN];
  },

  toMove: (state) => (state[TURN] === 0 ? "first" : "second"),

  result(state) {
    if (placements(state, state[TURN]).length > 0) return undefined;
    return state[TURN] === 0 ? "second" : "first";
  },

  symmetries: (state) =>
    [mirrored, turned, flipped].map((image) =>
      state.map((value, cell) => (cell === TURN ? value : state[image(cell)])),
    ),

  evaluate: (state) => placements(state, state[TURN]).length - placements(state, 1 - state[TURN]).length,

  formatMove: (cell) => `${String.fromCharCode(97 + columnOf(cell))}${rowOf(cell) + 1}`,

  draw(state) {
    const rows = CELLS.slice(0, SIZE).map((row) => state.subarray(row * SIZE, (row + 1) * SIZE));
    return rows
      .map((cells) => [...cells].map((cell) => ".#"[cell]).join(" "))
      .reverse()
      .join("\n");
  },
};
