// A picture in text, as a grid of marks. Each step takes away one kind of dress, in every way that it could be
// meant. The picture is read only if one of the readings is left in the end.

import { option, refusePosition } from "../../errors.js";
import { formatSize, type Size } from "../games/grid.js";
import { type ExpectedBoard, fillsBoard, folded, hasSize, sizeOf } from "./form.js";
import { isColumnLabels, type Labelled, withoutColumnLabels, withoutRowLabels } from "./labels.js";
import { areMarks, fairLegendOf, isEmptyMark, isMark, marksIn, unnumbered } from "./marks.js";

type Cells = string[][];

const BAR = /\]\s*\[|[[\]│┃║¦]/g;
const STROKES = /^[-_=+:|\\\s,;\u2014\u2500-\u257f]+$/;
/** What no row of empty cells has: a joint, a drawn line, a colon, or a cell several dashes wide between bars. */
const RULE = /[=+:\\\u2014\u2500-\u257f]|-\s*\|\s*--|--\s*\|\s*-/;
const POINTERS = /^\s*(?:[v^↓↑▼▲⬇⬆🔽🔼🔻👇‾¯~]\s*)+$/iu;
/** The spaces before, between and after the cells of a box that has no bars inside. */
const SPACINGS = ["000", "010", "111", "011", "110", "121"];

export function isBorder(line: string): boolean {
  return (STROKES.test(line) && RULE.test(line.replace(BAR, "|"))) || POINTERS.test(line);
}

/** Whether a line is mostly the marks that diagrams are made of. */
export function resemblesRow(line: string): boolean {
  const barred = line.replace(BAR, "|");
  const marks = marksIn(barred);
  return (
    marks.length === 0 || STROKES.test(line) || /\|\s+\|/.test(barred) || 2 * marks.filter(isMark).length > marks.length
  );
}

/** Whether a single line of text is a diagram, not a list of moves. */
export function isOneLineDiagram(text: string, board?: ExpectedBoard): boolean {
  const marks = marksIn(text.split("/")[0]);
  if (board && fillsBoard(marks, board) && (areMarks(marks) || (!board.gravity && unnumbered(marks)))) return true;
  if (marks.length === 0 || !marks.every(isMark)) return false;
  if (text.includes("/")) return true;
  // The 24th column of a solid board is x.
  if (board && board.columns >= 24 && /^[a-y\s,;]+$/i.test(text)) return false;
  return !/\d/.test(text) && marks.some((mark) => mark === "x" || isEmptyMark(mark));
}

function isStrokes(line: string): boolean {
  return STROKES.test(line) && marksIn(line).length > 0;
}

function hasBlankCell(line: string): boolean {
  return /\|\s*\||^\s+\|.*[xo]|[xo].*\|\s+$/i.test(line) && !marksIn(line).some(isEmptyMark);
}

/** A frame is of one symbol, which fills a line above or below, or stands at both ends of a row and nowhere else. */
function withoutFrame(lines: string[]): string[][] {
  const symbols = new Set(lines.flatMap((line) => /([⬛⬜🟦🟫🟪🟩█#])\s*$/u.exec(line)?.[1] ?? []));
  const framed = [...symbols].flatMap((symbol) => {
    const rows = lines.filter((line) => line.replaceAll(symbol, "").trim() !== "");
    const inner = rows.map((row) =>
      row.replace(new RegExp(`^(\\s*\\w+ +|\\s*)${symbol}(.*)${symbol}\\s*$`, "u"), "$1$2"),
    );
    return lines.length - rows.length <= 2 && !inner.join().includes(symbol) ? [inner] : [];
  });
  return [lines, ...framed];
}

/** Dashes or underscores alone are a rule, unless they could be a row of this diagram's empty cells. */
function withoutRules(lines: string[], board: ExpectedBoard): string[] {
  const drawn = lines.filter((line) => !isBorder(line));
  const [{ rows: others }] = withoutColumnLabels(
    drawn.filter((line) => !isStrokes(line)),
    board,
  );
  const marks = others.flatMap(marksIn);
  const isRule = (line: string): boolean => {
    const strokes = marksIn(line);
    const isShorter = (other: string): boolean => marksIn(other).length < strokes.length;
    if (marks.includes(strokes[0])) return others.every(isShorter);
    return !areMarks([...marks, strokes[0]]) || others.some((other) => hasBlankCell(other) || isShorter(other));
  };
  return drawn.filter((line) => !(isStrokes(line) && isRule(line)));
}

/** Where dashes are empty cells too, only its spacing or the size tells a rule such as `|-|-|` from a row. */
function withoutBarredRules(lines: string[], board: ExpectedBoard): string[][] {
  const fits = (reading: string[]): boolean => withoutColumnLabels(reading, board)[0].rows.length === board.rows;
  if (lines.length < 3 || !isStrokes(lines[1]) || !/-\s*\|\s*-/.test(lines[1])) return [lines];
  const table = lines.toSpliced(1, 1);
  if (!lines[1].includes(" | ") && lines.slice(2).every((line) => line.includes(" | "))) return [table];
  if (fits(lines)) return [lines];
  const isRuledThroughout = lines.every((line, index) => (index % 2 === 1 ? isStrokes(line) : !line.includes("-")));
  if (isRuledThroughout) return [lines.filter((_, index) => index % 2 === 0)];
  const isMarkdown = lines.every((line) => /^\s*\|.*\|\s*$/.test(line));
  const mayBeTable = board.isSizeGiven || (isMarkdown && (!isStrokes(lines[0]) || fits(table)));
  if (!mayBeTable) return [lines];
  return isColumnLabels(lines[0]) ? [table, lines] : [lines, table];
}

/** A spreadsheet pads a board with rows of separators alone. They are rows only if its cells are blank too. */
function withoutPadding(lines: string[]): string[] {
  const isPadding = (line: string): boolean => /^[\s,;]*$/.test(line);
  const marked = lines.filter((line) => !isPadding(line));
  const hasBlanks = !marked.flatMap(marksIn).some(isEmptyMark) && marked.every((line) => /[,;\t]/.test(line));
  return hasBlanks ? lines.filter((line) => /[\S\t]/.test(line)) : marked;
}

/** The cells between delimiters, where an empty one is blank. The blanks outside a box are no cells. */
function delimitedCells(lines: string[], delimiter: string, size: Size): Cells[] {
  const { columns } = size;
  const split = lines.map((line) => line.split(delimiter));
  const marked = (rows: Cells): Cells => rows.map((row) => row.map((cell) => marksIn(cell).join("")));
  if (delimiter !== "|") return [marked(split)];
  const isJoint = (at: number): boolean => at > 0 && split.every((row) => at < row.length - 1 && row[at] === "");
  const undoubled = split.map((row) => row.filter((_, at) => !isJoint(at)));
  const areBlanksSpaces = lines.some((line) => /\|\s+\|/.test(line));
  return (areBlanksSpaces ? [undoubled] : [split, undoubled]).map(marked).flatMap((rows) => {
    const [left, right] = [0, -1].map((edge) => Number(rows.every((row) => row.at(edge) === "")));
    const inside = (from: number, to: number): Cells => rows.map((row) => row.slice(from, row.length - to));
    const spare = rows[0].length - columns;
    if (!left || !right) return [spare === 0 ? rows : inside(left, right)];
    if (spare !== 0) return spare === 1 ? [inside(1, 0), inside(0, 1)] : [inside(1, 1)];
    // Two empty columns with no wall look like a box, but for the room that they take.
    const hasRoom = split.every(([edge, cell]) => edge.length <= cell.length && (edge !== "" || cell === ""));
    return hasRoom || columns < 5 ? [rows] : [inside(1, 1), ...(rows.length === size.rows ? [rows] : [])];
  });
}

/** The cells of a box whose empty cells are spaces, by where they stand. */
function spacedCells(lines: string[], columns: number): Cells[] {
  return SPACINGS.flatMap(([before, between, after]) => {
    const cells = Array(columns).fill("([^|])").join(` {${between}}`);
    const pattern = new RegExp(`^\\s*\\| {${before}}${cells} {${after}}\\|\\s*$`, "u");
    const rows = lines.map((line) => pattern.exec(line.toLowerCase())?.slice(1) ?? []);
    return rows.every((row) => row.length > 0) ? [rows.map((row) => row.map((cell) => cell.trim()))] : [];
  });
}

/** A grid with no walls may be drawn tall, with a line of bars alone above each row, or above and below. */
function withoutSpacers(lines: string[], { rows }: Size): string[] {
  const step = lines.length === 3 * rows ? 3 : 2;
  const isSpacer = (line: string, index: number): boolean => index % step === 1 || /^\s+\|[\s|]*$/.test(line);
  const isTall = (step === 3 || lines.length === 2 * rows + 1) && lines.every(isSpacer);
  return isTall ? lines.filter((_, index) => index % step === 1) : lines;
}

function cellsOf({ rows, columns }: Labelled, board: ExpectedBoard): Cells[] {
  const lines = board.gravity ? rows : withoutSpacers(rows, board);
  const marked = lines.map(marksIn).filter((row) => row.length > 0);
  const delimiter = ["|", ";", ",", "\t"].find((one) => lines.every((line) => line.includes(one)));
  const hasBlanks = marked.length < lines.length || lines.some((line) => /\|\s+\|/.test(line));
  const isFull = hasSize(marked, board) && (!hasBlanks || board.isSizeGiven);
  if (!delimiter || isFull || marked.flat().some(isEmptyMark)) return [marked];
  const size = { columns: columns ?? board.columns, rows: board.rows };
  const spaced = columns || lines.length === board.rows ? spacedCells(lines, size.columns) : [];
  if (spaced.length > 0) return spaced;

  const readings = delimitedCells(lines, delimiter, size);
  const cells = readings[0].flat();
  if (!cells.includes("") || (cells.some((cell) => cell.length > 1 && !isMark(cell)) && marked.length === lines.length))
    return [marked];
  const isBoxed = delimiter === "|" && lines.every((line) => /^\s*\|.*\|\s*$/.test(line));
  const isFlush = lines.every((line) => line.startsWith("|")) || columns !== undefined;
  if ((isBoxed && isFlush) || readings.some((rows) => hasSize(rows, size))) return readings;
  return refusePosition(
    `blank cells hide the edges of the board, which is not ${formatSize(board)}: give \`size\`, or mark them with dots`,
  );
}

/** The plainest reading comes first. It needs no more if it has the usual size, and nor does any of a given size. */
function onlyReading(readings: Cells[], board: ExpectedBoard): Cells {
  const distinct = [...new Map(readings.map((rows) => [JSON.stringify(rows), rows])).values()];
  const sound = distinct.filter(
    (rows) => hasSize(rows, sizeOf(rows)) && (board.popout || board.setup ? areMarks : fairLegendOf)(rows.flat()),
  );
  const fitting = sound.filter((rows) => hasSize(rows, board));
  // A board of the usual size that cannot be played is a mistake, and no hint at another size.
  if (fitting.length === 0 && hasSize(distinct[0], board)) return distinct[0];
  const [one = distinct[0], other] = fitting.includes(sound[0]) || (board.isSizeGiven && fitting[0]) ? fitting : sound;
  if (!other) return one;
  const [a, b] = [one, other].map((rows) => formatSize(sizeOf(rows)));
  if (a === b) refusePosition("either edge could be a border or a label: mark the empty cells with dots");
  return refusePosition(
    `this reads as a ${a} board, or as ${b} if some of it is labels or borders: give ${option("size", a)} or ${option("size", b)}`,
  );
}

/** The marks of a diagram, top row first. */
export function readDiagram(text: readonly string[], board: ExpectedBoard): Cells {
  const lines = withoutPadding(text.flatMap((line) => line.replace(BAR, "|").replaceAll('"', "").split("/")));
  const bare = lines.filter((line) => lines.length === 1 || !STROKES.test(line)).map(marksIn);
  if (lines.length === 1 && fillsBoard(bare[0], board)) return folded(bare[0], board);
  if (hasSize(bare, board) && unnumbered(bare.flat())) return bare;

  const readings = withoutFrame(lines)
    .flatMap((rest) => withoutBarredRules(withoutRules(rest, board), board))
    .flatMap((rest) => withoutColumnLabels(rest, board))
    .flatMap((labelled) => withoutRowLabels(labelled, board))
    .filter(({ rows }) => rows.length > 0)
    .flatMap((labelled) => cellsOf(labelled, board).map((cells) => ({ cells, columns: labelled.columns })))
    .filter(({ cells }) => cells.length > 0);
  if (readings.length === 0) refusePosition("the diagram has no rows");
  const labelled = readings.filter(({ cells, columns }) => !columns || cells.some((row) => row.length === columns));
  const [{ cells, columns }] = readings;
  if (labelled.length === 0)
    refusePosition(`the labels name ${columns} columns, but the top row has ${cells[0].length} cells`);
  return onlyReading(
    labelled.map((reading) => reading.cells),
    board,
  );
}
