// A solid board seen from the front and above, so that the pegs show, and any line through them.

import type { JSX } from "preact";
import type { Line } from "../state/line.js";
import { boardOf, shapeOf } from "../state/rules.js";
import { cellName } from "./marked-cells.js";
import { ownerOf } from "./names.js";
import { Stone } from "./stone.js";

interface SolidPictureProps {
  line: Line;
  lookAt(column: number, row: number): string;
  onMove(move: string): void;
}

/** A stone's width. Each slice stands so much to the right of the one before it, so no peg hides another. */
const STONE = 20;

/** The slices below it are what a keyboard or a screen reader uses. */
export function SolidPicture({ line: { position, rules }, lookAt, onMove }: SolidPictureProps): JSX.Element {
  const board = boardOf(position);
  const { width, rows, slices } = shapeOf(rules.size);
  const hasGravity = rules.game === "connect4";
  // Stones lie on each other on a peg. Without gravity, each row is a tray with room for all its slices.
  const [sliceRise, rowRise] = hasGravity ? [1.3 * STONE, STONE] : [0.6 * STONE, (0.6 * slices + 0.8) * STONE];
  const placeOf = (column: number, row: number): [x: number, y: number] => {
    const slice = Math.floor(column / width);
    return [((column % width) * slices + slice) * STONE, row * rowRise - slice * sliceRise];
  };
  const pathThrough = (columns: number[], row: number): string =>
    `M${columns.map((column) => placeOf(column, row)).join("L")}`;
  const all = [...board[0].keys()];
  const trays = (hasGravity ? [rows - 0.5] : [...board.keys()]).flatMap((row) => [
    ...all.filter((column) => column % width === 0).map((first) => pathThrough([first, first + width - 1], row)),
    ...all.slice(0, width).map((front) => pathThrough([front, front + width * (slices - 1)], row)),
  ]);
  const places = new Map(
    all.flatMap((column) => board.map((_, row) => [cellName(board, column, row), placeOf(column, row)] as const)),
  );

  const cellAt = (column: number, row: number): JSX.Element => {
    const [x, y] = placeOf(column, row);
    const box = { x: x - STONE / 2, y: y - STONE / 2, width: STONE, height: STONE };
    const move = hasGravity ? String(column + 1) : cellName(board, column, row);
    return (
      <svg key={row} {...box} aria-hidden="true" data-place={move} onClick={() => onMove(move)}>
        <rect width={STONE} height={STONE} />
        {board[row][column] === "." ? (
          hasGravity || <circle class="spot" cx={STONE / 2} cy={STONE / 2} r={2.5} />
        ) : (
          <Stone player={ownerOf(board[row][column])} look={lookAt(column, row)} />
        )}
      </svg>
    );
  };
  const pegOf = (column: number): JSX.Element => {
    const [x, foot] = placeOf(column, rows - 0.5);
    return (
      <g key={column} class={hasGravity ? "peg" : "stack"}>
        {hasGravity && <path d={`M${x} ${foot}v${-rows * STONE}`} />}
        {hasGravity && (
          <text x={x} y={foot + 11}>
            {column + 1}
          </text>
        )}
        {board.map((_, row) => cellAt(column, row))}
      </g>
    );
  };
  const left = -STONE;
  const top = -STONE - (slices - 1) * sliceRise;
  const across = (all.length + 1) * STONE;
  const down = (rows - 1) * rowRise + 1.3 * STONE - top;
  return (
    <svg class="solid-picture" viewBox={`${left} ${top} ${across} ${down}`} aria-hidden="true">
      <path class="tray" d={trays.join("")} />
      {all.toReversed().map(pegOf)}
      {position.completedLines.map((cells) => (
        <path key={cells.join()} class="line" d={`M${cells.map((cell) => places.get(cell)).join("L")}`} />
      ))}
    </svg>
  );
}
