// Hex, on a board of any size: the first player joins the top to the bottom, the second the left to the right.
//
//   npx arbre solve --game ./examples/hex.js --size 4x4
//
// The state is a byte per cell, row by row, then whose turn it is, then the winner.

const NEIGHBOURS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, -1],
  [-1, 1],
];
const PLAYERS = [undefined, "first", "second"];

/** @type {(parameters: import("arbre").GameParameters) => import("arbre").Game<Uint8Array>} */
export default function hex({ columns = 3, rows = 3 }) {
  const TURN = columns * rows;
  const WINNER = TURN + 1;
  const cells = Array.from({ length: TURN }, (_, cell) => cell);
  const placeOf = (cell) => [cell % columns, Math.floor(cell / columns)];
  const touching = cells.map(placeOf).map(([x, y]) =>
    NEIGHBOURS.map(([right, down]) => [x + right, y + down])
      .filter(([column, row]) => column >= 0 && column < columns && row >= 0 && row < rows)
      .map(([column, row]) => row * columns + column),
  );
  const offCentre = cells.map(placeOf).map(([x, y]) => Math.hypot(2 * x + 1 - columns, 2 * y + 1 - rows));

  function joinsEdges(state, from) {
    const group = new Set([from]);
    for (const cell of group) for (const next of touching[cell]) if (state[next] === state[from]) group.add(next);
    const [axis, length] = state[from] === 1 ? [1, rows] : [0, columns];
    return new Set([...group].map((cell) => placeOf(cell)[axis])).size === length;
  }

  return {
    name: `Hex, ${columns}x${rows}`,
    start: () => Uint8Array.of(...cells.map(() => 0), 1, 0),
    moves: (state) => cells.filter((cell) => state[cell] === 0),
    play(state, cell) {
      state[cell] = state[TURN];
      state[TURN] = 3 - state[TURN];
      if (joinsEdges(state, cell)) state[WINNER] = state[cell];
    },
    toMove: (state) => PLAYERS[state[TURN]],
    result: (state) => PLAYERS[state[WINNER]],
    order: (_state, moves) => moves.sort((a, b) => offCentre[a] - offCentre[b]),
    symmetries: (state) => [state.map((value, cell) => (cell < TURN ? state[TURN - 1 - cell] : value))],
    formatMove: (cell) => String.fromCharCode(97 + placeOf(cell)[0]) + (placeOf(cell)[1] + 1),
    draw(state) {
      const row = (y) => [...state.subarray(y * columns, (y + 1) * columns)].map((stone) => ".xo"[stone]).join(" ");
      return Array.from({ length: rows }, (_, y) => " ".repeat(y) + row(y)).join("\n");
    },

    /** Rows of x, o and dots, on lines of their own or with slashes between. x began. */
    parse(text) {
      const lines = text
        .toLowerCase()
        .replace(/[ \t]/g, "")
        .split(/[\n/]+/);
      if (lines.length !== rows || !lines.every((line) => line.length === columns && /^[.xo]+$/.test(line))) return;
      const state = Uint8Array.of(...[...lines.join("")].map((mark) => ".xo".indexOf(mark)), 0, 0);
      const lead = cells.reduce((total, cell) => total + [0, 1, -1][state[cell]], 0);
      state[TURN] = 1 + lead;
      state[WINNER] = state[cells.find((cell) => state[cell] > 0 && joinsEdges(state, cell))] ?? 0;
      return (lead === 0 || lead === 1) && state[WINNER] !== state[TURN] ? state : undefined;
    },
  };
}
