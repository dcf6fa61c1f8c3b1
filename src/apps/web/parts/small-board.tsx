import type { JSX } from "preact";
import type { Position } from "../../../browser.js";
import { boardOf, sidesOf } from "../state/rules.js";

const LONGEST_SIDE = 84;
const LARGEST_CELL = 18;

/** Three paths, however large the board: a tree may show hundreds. */
export function SmallBoard({ position }: { position: Position }): JSX.Element {
  const board = boardOf(position);
  const { width, rows, slices } = sidesOf(position.size);
  // Slices stand a cell apart.
  const placeOf = (column: number): number => column + Math.floor(column / width);
  const columns = board[0].length + slices - 1;
  const cell = Math.max(6, Math.min(LARGEST_CELL, LONGEST_SIDE / Math.max(columns, rows)));
  const marks = (wanted: string, shape: string): string =>
    board
      .flatMap((symbols, row) =>
        symbols.map((symbol, column) => (symbol === wanted ? `M${placeOf(column)} ${row}${shape}` : "")),
      )
      .join("");
  const grid = [
    ...Array.from({ length: columns - 1 }, (_, column) => `M${column + 1} 0v${rows}`),
    ...board.map((_, row) => `M0 ${row}${Array(slices).fill(`h${width}`).join("m1 0")}`).slice(1),
  ];
  return (
    <svg
      class="small-board"
      width={cell * columns}
      height={cell * rows}
      viewBox={`0 0 ${columns} ${rows}`}
      aria-hidden="true"
    >
      <path class="grid" d={grid.join("")} />
      <path class="first" d={marks("x", "m.25 .25l.5 .5m0-.5l-.5 .5")} />
      <path class="second" d={marks("o", "m.22 .5a.28 .28 0 1 0 .56 0a.28 .28 0 1 0-.56 0")} />
    </svg>
  );
}
