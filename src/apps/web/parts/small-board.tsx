import type { JSX } from "preact";
import type { Position } from "../../../browser.js";
import { boardOf, shapeOf } from "../state/rules.js";
import { useCrossPlayer } from "./stone.js";

const LONGEST_SIDE = 84;
const LARGEST_CELL = 18;
const LINE_HEIGHT = 12;
const LETTER_WIDTH = 0.61;
const CROSS = "m.25 .25l.5 .5m0-.5l-.5 .5";
const RING = "m.22 .5a.28 .28 0 1 0 .56 0a.28 .28 0 1 0-.56 0";

/** A user's game's own picture, a line of text to each unit of height. */
export function SmallPicture({ position }: { position: Position }): JSX.Element {
  const lines = position.draw().split("\n");
  const width = LETTER_WIDTH * Math.max(1, ...lines.map(({ length }) => length));
  return (
    <svg
      class="small-board"
      width={LINE_HEIGHT * width}
      height={LINE_HEIGHT * lines.length}
      viewBox={`0 0 ${width} ${lines.length}`}
      aria-hidden="true"
    >
      {lines.map((line, row) => (
        <text key={row} y={row + 0.8} font-size="1" font-family="monospace" text-anchor="start">
          {line.replaceAll(" ", "\u00a0")}
        </text>
      ))}
    </svg>
  );
}

/** A few paths, however large the board: a tree may show hundreds. */
export function SmallBoard({ position }: { position: Position }): JSX.Element {
  const board = boardOf(position);
  const { width, rows, slices } = shapeOf(position.size);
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
  const corners = Array.from({ length: slices }, (_, slice) => placeOf(slice * width));
  const grid = corners.flatMap((left) => [
    ...Array.from({ length: width - 1 }, (_, column) => `M${left + column + 1} 0v${rows}`),
    ...board.map((_, row) => `M${left} ${row}h${width}`).slice(1),
  ]);
  const [first, second] = useCrossPlayer() === "first" ? [CROSS, RING] : [RING, CROSS];
  return (
    <svg
      class="small-board"
      width={cell * columns}
      height={cell * rows}
      viewBox={`0 0 ${columns} ${rows}`}
      aria-hidden="true"
    >
      <path class="grid" d={grid.join("")} />
      {slices > 1 && (
        <path class="outline" d={corners.map((left) => `M${left} 0h${width}v${rows}h-${width}z`).join("")} />
      )}
      <path class="first" d={marks("x", first)} />
      <path class="second" d={marks("o", second)} />
    </svg>
  );
}
