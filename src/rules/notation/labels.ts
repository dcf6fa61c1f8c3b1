// The numbers and letters along the edges of a diagram.

import { columnLetter } from "../games/grid.js";
import type { ExpectedBoard } from "./form.js";
import { marksIn } from "./marks.js";

const ROW_LABEL = /^[\s|]*(?<label>\d+|[a-w])(?:[:)]|(?=[\s,;|]))(?<cells>.*)$/i;
/** The label of a row of blank cells, or one empty cell. */
const LONE_LABEL = /^\s*\w\s*\|[\s|]*$|^\W*0\W*$/;
const STONE_THAT_IS_NO_DIGIT = /[^\s\d,;|.:)_a-n+-]/i;

/** How many columns a line names in order, from `first`; 0 if it is anything else. */
function columnsNamed(line: string, first: "a" | 0 | 1): number {
  const text = marksIn(line).join("");
  let labels = "";
  let count = 0;
  for (; labels.length < text.length; count++) labels += first === "a" ? columnLetter(count) : count + first;
  return labels === text ? count : 0;
}

function columnsLabelled(line: string): number {
  return Math.max(columnsNamed(line, "a"), columnsNamed(line, 0), columnsNamed(line, 1));
}

/** A short run such as 0 1 2 could as well be stones. */
export function isColumnLabels(line: string): boolean {
  return columnsNamed(line, "a") > 0 || columnsNamed(line, 1) > 2 || columnsNamed(line, 0) > 3;
}

/** Rows, and how many columns their labels name, if they have any. */
export interface Labelled {
  readonly rows: string[];
  readonly columns?: number;
}

/** Each way to take away the column labels. Digits that could as well be stones make a second. */
export function withoutColumnLabels(lines: string[], board: ExpectedBoard): Labelled[] {
  const usesLetters = lines.some((line) => STONE_THAT_IS_NO_DIGIT.test(line) && !isColumnLabels(line));
  const labels = lines.filter((line) => columnsLabelled(line) > 0 && !LONE_LABEL.test(line));
  const sure = labels.filter((line) => usesLetters || isColumnLabels(line));
  if (sure.length > 0)
    return [{ rows: lines.filter((line) => !sure.includes(line)), columns: columnsLabelled(sure[0]) }];
  const edges = lines.length === board.rows + 1 ? [0, board.rows] : [];
  const spare = edges.filter((edge) => labels.includes(lines[edge]) && columnsLabelled(lines[edge]) === board.columns);
  return [{ rows: lines }, ...spare.map((edge) => ({ rows: lines.toSpliced(edge, 1), columns: board.columns }))];
}

function countsRows(labels: readonly string[]): boolean {
  const isLetters = labels.length > 2 && labels.every((label) => /^[a-z]$/i.test(label));
  const numbers = labels.map((label) => (isLetters ? Number.parseInt(label, 36) - 10 : Number(label)));
  const rising = numbers[0] > numbers[1] ? numbers.toReversed() : numbers;
  return rising[0] <= (isLetters ? 0 : 1) && rising.every((number, index) => number === rising[0] + index);
}

/** The same for row labels, which may stand again on the right. Rows stay as drawn, whichever way they count. */
export function withoutRowLabels({ rows, columns }: Labelled, board: ExpectedBoard): Labelled[] {
  const lines = rows.filter((row) => marksIn(row).length > 0);
  const parts = lines.map((line) => ROW_LABEL.exec(line)?.groups ?? { label: "?", cells: line });
  if (!countsRows(parts.map(({ label }) => label))) return [{ rows, columns }];
  const width = marksIn(parts[0].cells).length;
  const inner = parts.map(({ label, cells }) => new RegExp(`^(.*[\\s,;|])${label}[\\s|]*$`).exec(cells)?.[1]);
  const isRepeated = lines.length > 1 && !inner.includes(undefined) && width !== (columns ?? board.columns);
  const bare = { rows: parts.map(({ cells }, index) => (isRepeated && inner[index]) || cells), columns };

  const areSure = parts.some(({ label, cells }) => !/^[012]$/.test(label) || STONE_THAT_IS_NO_DIGIT.test(cells));
  if (areSure || width >= (columns ?? Infinity)) return [bare];
  return [{ rows, columns }, ...(width === board.columns && lines.length === board.rows ? [bare] : [])];
}
