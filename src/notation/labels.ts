// The numbers and letters along the edges of a diagram.

import { columnLetter } from "../games/grid.js";
import { type ExpectedBoard, formatSize } from "./form.js";
import { marksIn } from "./marks.js";
import { refusePosition } from "./options.js";

const ROW_LABEL = /^[\s|]*(?<label>\d+|[a-w])(?:[:)]|(?=[\s,;|]))(?<cells>.*)$/i;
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

/** Digits that could be labels or stones are labels if the size that the user gave leaves no room for them. */
function settleBySize(what: string, board: ExpectedBoard): true {
  if (board.isSizeGiven) return true;
  return refusePosition(`the ${what} could be labels or stones: give the size, as in --size ${formatSize(board)}`);
}

/** The lines that are not column labels, and how many columns those name, if there are any. */
export function withoutColumnLabels(lines: string[], board: ExpectedBoard): { rows: string[]; columns?: number } {
  const usesLetters = lines.some((line) => STONE_THAT_IS_NO_DIGIT.test(line) && !isColumnLabels(line));
  const isLabels = (line: string, index: number): boolean => {
    const columns = columnsLabelled(line);
    if (columns === 0 || marksIn(line).join() === "0") return false;
    if (usesLetters || isColumnLabels(line)) return true;
    const isSpare = lines.length === board.rows + 1 && (index === 0 || index === board.rows);
    return isSpare && columns === board.columns && settleBySize(`digits ${marksIn(line).join(" ")}`, board);
  };
  const labels = lines.find(isLabels);
  return {
    rows: lines.filter((line, index) => !isLabels(line, index)),
    columns: labels === undefined ? undefined : columnsLabelled(labels),
  };
}

function countsRows(labels: readonly string[]): boolean {
  const isLetters = labels.length > 2 && labels.every((label) => /^[a-z]$/i.test(label));
  const numbers = labels.map((label) => (isLetters ? Number.parseInt(label, 36) - 10 : Number(label)));
  const rising = numbers[0] > numbers[1] ? numbers.toReversed() : numbers;
  return rising[0] <= (isLetters ? 0 : 1) && rising.every((number, index) => number === rising[0] + index);
}

/** Rows stay as they are drawn, whichever way their labels count. The labels may stand again on the right. */
export function withoutRowLabels(lines: string[], labelledColumns: number | undefined, board: ExpectedBoard): string[] {
  const parts = lines.map((line) => ROW_LABEL.exec(line)?.groups ?? { label: "?", cells: line });
  if (!countsRows(parts.map(({ label }) => label))) return lines;
  const width = marksIn(parts[0].cells).length;
  const areLabels =
    parts.some(({ label, cells }) => !/^[012]$/.test(label) || STONE_THAT_IS_NO_DIGIT.test(cells)) ||
    (labelledColumns === undefined
      ? width === board.columns && lines.length === board.rows && settleBySize("digits down the edge", board)
      : width >= labelledColumns);
  if (!areLabels) return lines;

  const inner = parts.map(({ label, cells }) => new RegExp(`^(.*[\\s,;|])${label}[\\s|]*$`).exec(cells)?.[1]);
  const isRepeated = lines.length > 1 && !inner.includes(undefined) && width !== (labelledColumns ?? board.columns);
  return parts.map(({ cells }, index) => (isRepeated && inner[index]) || cells);
}
