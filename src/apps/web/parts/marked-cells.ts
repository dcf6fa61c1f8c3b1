// The cells that a board points out, by name.

import type { Line } from "../state/line.js";
import { boardOf } from "../state/rules.js";

/** Rows count from the top. */
export function cellName(board: string[][], column: number, row: number): string {
  return `${String.fromCharCode("a".charCodeAt(0) + column)}${board.length - row}`;
}

/** The stone that the last move added, if it did. */
export function newestCell({ positions, ply }: Line): string | undefined {
  if (ply === 0) return undefined;
  const before = boardOf(positions[ply - 1]);
  const after = boardOf(positions[ply]);
  return after.flatMap((symbols, row) =>
    symbols.flatMap((symbol, column) =>
      before[row][column] === "." && symbol !== "." ? cellName(after, column, row) : [],
    ),
  )[0];
}

/** The number of the column that the last move popped, if it did. */
export function poppedColumn({ rules, played }: Line): string | undefined {
  return rules.popout ? /^p(\d+)$/.exec(played.at(-1) ?? "")?.[1] : undefined;
}
