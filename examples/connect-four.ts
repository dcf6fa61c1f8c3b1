// Connect Four as a module: copy it to try rules that the built-in game lacks. The built-in game is far faster.
//
//   npx arbre solve --game ./examples/connect-four.ts --size 5x4 --param blocked=c1+c2
//   npx arbre solve --game ./examples/connect-four.ts --size 5x4 --param win=exact
//   npx arbre solve --game ./examples/connect-four.ts --size 4x4 --param win=most --margin
//
// blocked  cells that nobody may take, as c1+c2: a letter for the column, and the row from the bottom. Stones fall past them.
// win      first  the first line wins, as usual
//          exact  the same, but a line that is too long does not count
//          most   the board is filled, and whoever has more lines wins. Five in a row are two lines of four.
//
// The state is a number per cell, column by column from the bottom, then the turn and the lines of each player.

import type { Game, GameParameters } from "arbre";

const EMPTY = 0;
const BLOCKED = 3;
const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** The cells that a text such as "c1+c2" names. */
function cellsNamed(text: string, columns: number, rows: number): number[] {
  return (text.toLowerCase().match(/[^+,\s]+/g) ?? []).map((name) => {
    const column = name.charCodeAt(0) - 97;
    const row = Number(name.slice(1)) - 1;
    const isOnBoard = column >= 0 && column < columns && Number.isInteger(row) && row >= 0 && row < rows;
    if (!isOnBoard) throw new Error(`${name} is not a cell of the board: write one as c1`);
    return column * rows + row;
  });
}

export default function connectFour({
  columns = 7,
  rows = 6,
  line = 4,
  margin,
  params,
}: GameParameters): Game<Uint16Array> {
  const { blocked = "", win = "first" } = params;
  if (win !== "first" && win !== "exact" && win !== "most") throw new Error("win must be first, exact or most");
  if (margin && win !== "most") throw new Error("only win=most has a margin");
  const cells = columns * rows;
  // A stone is 1 or 2, and state[TURN + stone] counts its player's lines.
  const TURN = cells;
  const start = new Uint16Array(cells + 3);
  for (const cell of cellsNamed(String(blocked), columns, rows)) start[cell] = BLOCKED;
  start[TURN] = 1;

  const allColumns = Array.from({ length: columns }, (_, column) => column);
  const centreFirst = allColumns.toSorted((a, b) => Math.abs(2 * a + 1 - columns) - Math.abs(2 * b + 1 - columns));
  const leadOf = (state: Uint16Array): number => state[TURN + 1] - state[TURN + 2];

  /** The lowest empty row of a column, or `rows` if it is full. */
  function landingRow(state: Uint16Array, column: number): number {
    let row = 0;
    while (row < rows && state[column * rows + row] !== EMPTY) row++;
    return row;
  }

  /** How many of the mover's stones follow a cell in one direction. */
  function runFrom(state: Uint16Array, column: number, row: number, across: number, up: number): number {
    const x = column + across;
    const y = row + up;
    const isOwn = x >= 0 && x < columns && y >= 0 && y < rows && state[x * rows + y] === state[TURN];
    return isOwn ? 1 + runFrom(state, x, y, across, up) : 0;
  }

  /** The lines that a stone makes when it joins two runs. */
  function linesMade(before: number, after: number): number {
    if (win === "exact") return Number(before + 1 + after === line);
    const linesIn = (run: number): number => Math.max(0, run - line + 1);
    return linesIn(before + 1 + after) - linesIn(before) - linesIn(after);
  }

  function mirrorOf(state: Uint16Array): Uint16Array {
    const mirror = state.slice();
    for (let cell = 0; cell < cells; cell++)
      mirror[cell] = state[(columns - 1 - Math.floor(cell / rows)) * rows + (cell % rows)];
    return mirror;
  }

  return {
    name: `Connect ${line}, ${columns}x${rows}, win=${win}${blocked ? `, blocked=${blocked}` : ""}`,

    start: () => start.slice(),

    moves: (state) => allColumns.filter((column) => landingRow(state, column) < rows),

    play(state, column) {
      const stone = state[TURN];
      const row = landingRow(state, column);
      state[column * rows + row] = stone;
      for (const [across, up] of DIRECTIONS)
        state[TURN + stone] += linesMade(
          runFrom(state, column, row, -across, -up),
          runFrom(state, column, row, across, up),
        );
      state[TURN] = 3 - stone;
    },

    toMove: (state) => (state[TURN] === 1 ? "first" : "second"),

    result(state) {
      const lead = leadOf(state);
      const hasRoom = state.lastIndexOf(EMPTY, cells - 1) >= 0;
      if (hasRoom && (win === "most" || lead === 0)) return undefined;
      return lead > 0 ? "first" : lead < 0 ? "second" : "draw";
    },

    ...(win === "most" && { margin: leadOf, maxMargin: DIRECTIONS.length * cells }),

    order: (_, moves) => centreFirst.filter((column) => moves.includes(column)),

    // The blocked cells are in the state, so a mirror image is the same game wherever they are.
    symmetries: (state) => [mirrorOf(state)],

    formatMove: (column) => String(column + 1),

    draw: (state) =>
      Array.from({ length: rows }, (_, row) => allColumns.map((column) => ".xo#"[state[column * rows + row]]).join(" "))
        .reverse()
        .join("\n"),
  };
}
