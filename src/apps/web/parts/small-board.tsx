import type { JSX } from "preact";
import type { Position } from "../../../browser.js";
import { boardOf } from "../state/rules.js";

const LONGEST_SIDE = 84;
const LARGEST_CELL = 18;

/** Three paths, however large the board: a tree may show hundreds. */
export function SmallBoard({ position }: { position: Position }): JSX.Element {
  const board = boardOf(position);
  const [columns, rows] = [board[0].length, board.length];
  const cell = Math.max(6, Math.min(LARGEST_CELL, LONGEST_SIDE / Math.max(columns, rows)));
  const marks = (wanted: string, shape: string): string =>
    board
      .flatMap((symbols, row) =>
        symbols.map((symbol, column) => (symbol === wanted ? `M${column} ${row}${shape}` : "")),
      )
      .join("");
  const grid = [
    ...board[0].map((_, column) => `M${column} 0v${rows}`).slice(1),
    ...board.map((_, row) => `M0 ${row}h${columns}`).slice(1),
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
