// A picture in text, as a grid of marks: without its rules, labels and bars.

import { type ExpectedBoard, fillsBoard, folded, formatSize, hasSize } from "./form.js";
import { isColumnLabels, withoutColumnLabels, withoutRowLabels } from "./labels.js";
import { areMarks, isEmptyMark, isMark, marksIn } from "./marks.js";
import { refusePosition } from "./options.js";

const BAR = /\]\s*\[|[[\]│┃║¦]/g;
const STROKES = /^[-_=+:|\\\s,;\u2014\u2500-\u257f]+$/;
/** What no row of empty cells has: a joint, a drawn line, a colon, or a cell several dashes wide between bars. */
const RULE = /[=+:\\\u2014\u2500-\u257f]|-\s*\|\s*--|--\s*\|\s*-/;

/** Whether a line is mostly the marks that diagrams are made of. */
export function resemblesRow(line: string): boolean {
  const marks = marksIn(line.replace(BAR, "|"));
  return marks.length === 0 || STROKES.test(line) || 2 * marks.filter(isMark).length > marks.length;
}

/** Whether a single line of text is a diagram, not a list of moves. */
export function isOneLineDiagram(text: string, board?: ExpectedBoard): boolean {
  const marks = marksIn(text.split("/")[0]);
  if (marks.length === 0 || !areMarks(marks)) return false;
  if (text.includes("/") || (board && fillsBoard(marks, board))) return true;
  return !/\d/.test(text) && marks.some((mark) => mark === "x" || isEmptyMark(mark));
}

function isStrokes(line: string): boolean {
  return STROKES.test(line) && marksIn(line).length > 0;
}

function hasBlankCell(line: string): boolean {
  return /\|\s*\||^\s+\|.*[xo]|[xo].*\|\s+$/i.test(line) && !marksIn(line).some(isEmptyMark);
}

/** Dashes or underscores alone are a rule, unless they could be a row of this diagram's empty cells. */
function withoutRules(lines: string[], board: ExpectedBoard): string[] {
  const drawn = lines.filter((line) => !(STROKES.test(line) && RULE.test(line)));
  const others = withoutColumnLabels(
    drawn.filter((line) => !isStrokes(line)),
    { ...board, rows: Infinity },
  ).rows;
  const marks = others.flatMap(marksIn);
  const isRule = (line: string): boolean => {
    const strokes = marksIn(line);
    const isShorter = (other: string): boolean => marksIn(other).length < strokes.length;
    if (marks.includes(strokes[0])) return others.every(isShorter);
    return marks.some(isEmptyMark) || others.some((other) => hasBlankCell(other) || isShorter(other));
  };
  return withoutBarredRules(
    drawn.filter((line) => !(isStrokes(line) && isRule(line))),
    board,
  );
}

/** Where dashes are empty cells too, only the size tells a rule such as `|-|-|` from a row. */
function withoutBarredRules(lines: string[], board: ExpectedBoard): string[] {
  if (lines.length < 3 || !isStrokes(lines[1]) || !/-\s*\|\s*-/.test(lines[1])) return lines;
  const fits = (reading: string[]): boolean => withoutColumnLabels(reading, board).rows.length === board.rows;
  if (fits(lines)) return lines;
  const isRuledThroughout = lines.every((line, index) => (index % 2 === 1 ? isStrokes(line) : !line.includes("-")));
  if (isRuledThroughout) return lines.filter((_, index) => index % 2 === 0);

  const isMarkdown = lines.every((line) => /^\s*\|.*\|\s*$/.test(line));
  const hasHeader = isColumnLabels(lines[0]) || board.isSizeGiven;
  if (!isMarkdown && !board.isSizeGiven) return lines;
  if (fits(lines.toSpliced(1, 1)) && hasHeader) return lines.toSpliced(1, 1);
  if (board.isSizeGiven || (isStrokes(lines[0]) && lines.length !== board.rows + 1)) return lines;
  return refusePosition("the second line could be a Markdown rule or a row of empty cells: give the size with --size");
}

/** A spreadsheet pads a board with rows of separators alone. They are rows only if its cells are blank too. */
function withoutPadding(lines: string[]): string[] {
  const isPadding = (line: string): boolean => /^[\s,;]*$/.test(line);
  const marked = lines.filter((line) => !isPadding(line));
  const hasBlanks = !marked.flatMap(marksIn).some(isEmptyMark) && marked.every((line) => /[,;\t]/.test(line));
  return hasBlanks ? lines.filter((line) => /[\S\t]/.test(line)) : marked;
}

/** The cells between delimiters, where an empty one is blank. The blanks outside a box are no cells. */
function delimitedCells(lines: string[], delimiter: string, columns: number): string[][] {
  const rows = lines.map((line) => line.split(delimiter).map((cell) => marksIn(cell).join("")));
  if (delimiter !== "|" || rows[0].length === columns) return rows;
  const [left, right] = [0, -1].map((edge) => rows.every((row) => row.at(edge) === ""));
  if (left && right && rows[0].length === columns + 1) {
    refusePosition("the board has a bar on one side only, and it could be either: mark the empty cells with dots");
  }
  return rows.map((row) => row.slice(Number(left), row.length - Number(right)));
}

function cellsOf(lines: string[], columns: number, board: ExpectedBoard): string[][] {
  const marked = lines.map(marksIn).filter((row) => row.length > 0);
  const delimiter = ["|", ";", ",", "\t"].find((one) => lines.every((line) => line.includes(one)));
  if (!delimiter || hasSize(marked, board) || marked.flat().some(isEmptyMark)) return marked;

  const rows = delimitedCells(lines, delimiter, columns);
  if (!rows.flat().includes("") || rows.flat().some((cell) => cell.length > 1 && !isMark(cell))) return marked;
  const isBoxed = delimiter === "|" && lines.every((line) => /^\|.*\|\s*$/.test(line));
  if (isBoxed || hasSize(rows, { columns, rows: board.rows })) return rows;
  return refusePosition(
    `blank cells hide the edges of the board, which is not ${formatSize(board)}: give --size, or mark them with dots`,
  );
}

/** A board whose free cells show their numbers, as prompts for a move. */
function numberedCells(lines: string[], board: ExpectedBoard): string[][] | undefined {
  const rows = lines.filter((line) => !STROKES.test(line)).map(marksIn);
  const marks = rows.flat();
  const isNumbered = marks.includes("9") || marks.some((mark) => /[xo]/.test(mark));
  if (!isNumbered || !hasSize(rows, board)) return undefined;
  const cells = marks.map((mark, index) => (mark === String(index + 1) ? "." : /[xo]/.test(mark) ? mark : undefined));
  return cells.includes(undefined) ? undefined : folded(cells as string[], board);
}

/** The marks of a diagram, top row first. */
export function readDiagram(text: readonly string[], board: ExpectedBoard): string[][] {
  const lines = withoutPadding(text.flatMap((line) => line.replace(BAR, "|").replaceAll('"', "").split("/")));
  if (lines.length === 1) {
    const marks = marksIn(lines[0]);
    if (fillsBoard(marks, board)) return folded(marks, board);
  }
  const numbered = numberedCells(lines, board);
  if (numbered) return numbered;

  const { rows, columns } = withoutColumnLabels(withoutRules(lines, board), board);
  const filled = rows.filter((row) => marksIn(row).length > 0);
  const bare = filled.length > 0 ? withoutRowLabels(filled, columns, board) : filled;
  const hasRowLabels = bare.some((row, index) => row !== filled[index]);
  const cells = rows.length > 0 ? cellsOf(hasRowLabels ? bare : rows, columns ?? board.columns, board) : [];
  if (cells.length === 0) refusePosition("the diagram has no rows");
  if (columns !== undefined && cells.every((row) => row.length !== columns)) {
    refusePosition(`the labels name ${columns} columns, but the top row has ${cells[0].length} cells`);
  }
  return cells;
}
