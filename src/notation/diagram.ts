// Positions written as pictures: rows from the top, x or 1 for the first player, o or 2 for the second.

import { columnLetter } from "../games/grid.js";
import { EMPTY, FIRST, SECOND } from "../games/line-game.js";
import { refusePosition } from "./position.js";
import type { Setup } from "./setup.js";

const CONTENTS: Record<string, number> = {
  x: FIRST,
  1: FIRST,
  o: SECOND,
  2: SECOND,
  ".": EMPTY,
  _: EMPTY,
  "-": EMPTY,
  0: EMPTY,
};
const SEPARATORS = /[\s,;|"]+/g;
const BORDER = /^[-\s|]*[+=][-+=\s|]*$/;

function cellsOf(row: string): string {
  return row.toLowerCase().replace(SEPARATORS, "");
}

/** Whether a line names the columns in order. Two numbers could as well be stones, so it takes three. */
export function isColumnLabels(line: string): boolean {
  const labels = cellsOf(line);
  const sequence = (label: (column: number) => string | number): string =>
    Array.from({ length: labels.length }, (_, column) => label(column)).join("");
  if (labels !== "" && labels === sequence(columnLetter)) return true;
  return (
    (labels.length > 2 && sequence((column) => column + 1).startsWith(labels)) ||
    (labels.length > 3 && sequence((column) => column).startsWith(labels))
  );
}

/** Whether a single line of text is a diagram, not a list of moves. */
export function isOneLineDiagram(text: string): boolean {
  return /^[xo._\-012\s]+(?:\/[^/]*)+$/i.test(text) || /^(?=.*[x.])[xo._\-\s]+$/i.test(text);
}

/** Whether a line is mostly the symbols that diagrams are made of. */
export function resemblesRow(line: string): boolean {
  const cells = [...cellsOf(line)];
  return 2 * cells.filter((cell) => cell in CONTENTS).length > cells.length;
}

function withoutRowLabels(rows: string[], hasColumnLabels: boolean): string[] {
  const split = rows.map((row) => /^[\s|"]*(\d+)[\s,;|:"]+(.*)$/.exec(row));
  const labels = split.map((match) => Number(match?.[1]));
  const countsDown = labels.every((label, index) => label === labels[0] - index) && labels[0] <= rows.length;
  // In a diagram of digits, a short run down the left edge could be stones.
  const cannotBeStones = hasColumnLabels || labels[0] > 2 || rows.some((row) => /[xo]/i.test(row));
  return countsDown && cannotBeStones ? split.map((match) => match?.[2] ?? "") : rows;
}

export function parseDiagram(lines: readonly string[]): Setup {
  const drawn = lines.flatMap((line) => line.split("/")).filter((line) => cellsOf(line) && !BORDER.test(line));
  const usesLetters = drawn.some((line) => /[xo]/i.test(line));
  const isLabels = (line: string): boolean => isColumnLabels(line) || (usesLetters && /^12?$/.test(cellsOf(line)));
  const labelled = drawn.filter((line) => !isLabels(line));
  const grid = withoutRowLabels(labelled, labelled.length < drawn.length).map(cellsOf);
  if (grid.length === 0) refusePosition("the diagram has no rows");

  const columns = grid[0].length;
  const rows = grid.length;
  const stones = new Uint8Array(columns * rows);
  for (const [index, row] of grid.entries()) {
    const stranger = [...row].find((cell) => !(cell in CONTENTS));
    if (stranger) {
      refusePosition(
        `row ${index + 1} from the top has "${stranger}": use x or 1, o or 2, and . _ - or 0 for an empty cell`,
      );
    }
    if (row.length !== columns) {
      refusePosition(`row ${index + 1} from the top has ${row.length} cells, but the top row has ${columns}`);
    }
    for (let column = 0; column < columns; column++) stones[(column + 1) * rows - 1 - index] = CONTENTS[row[column]];
  }
  return { size: { columns, rows }, stones: () => stones };
}
