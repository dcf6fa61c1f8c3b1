// The cells that a board points out. A cell is "column,row", with rows from the top.

import type { Line } from "../state/line.js";
import { boardOf } from "../state/rules.js";

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

function cellsOf(board: string[][]): [column: number, row: number][] {
  return board.flatMap((symbols, row) => symbols.map((_, column): [number, number] => [column, row]));
}

/** The stone that the last move added, if it did. */
export function newestCell({ positions, ply }: Line): string | undefined {
  if (ply === 0) return undefined;
  const [before, after] = [boardOf(positions[ply - 1]), boardOf(positions[ply])];
  return cellsOf(after)
    .find(([column, row]) => before[row][column] === "." && after[row][column] !== ".")
    ?.join();
}

export function cellsInLines({ position, rules }: Line): Set<string> {
  const board = boardOf(position);
  const runs = cellsOf(position.result ? board : []).flatMap(([column, row]) =>
    DIRECTIONS.map(([across, down]) =>
      Array.from({ length: Math.min(rules.line, 20) }, (_, step) => {
        const reached = column + step * across;
        return [rules.cylinder ? reached % board[0].length : reached, row + step * down];
      }),
    ),
  );
  const isLine = (run: number[][]): boolean =>
    new Set(run.map(String)).size === rules.line &&
    /^(?:x+|o+)$/.test(run.map(([column, row]) => board[row]?.[column] ?? ".").join(""));
  return new Set(runs.filter(isLine).flat().map(String));
}
