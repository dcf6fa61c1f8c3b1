// Tells which of three things the text of a line game is: a JSON value, a grid of cells or a list of moves.

import { formatSize, type Size } from "../games/grid.js";
import { trimmed, withoutCaptions } from "./captions.js";
import { isBorder, isOneLineDiagram, readDiagram, resemblesRow } from "./diagram.js";
import { type ExpectedBoard, type Form, folded, type Grid, hasSize, optionsFor, sizeOf, withCaptions } from "./form.js";
import { opensAsJson, parseLenientJson } from "./json.js";
import { readValue, refuseCoordinates } from "./json-forms.js";
import { isColumnLabels } from "./labels.js";
import { LINK, readLink } from "./link.js";
import { areMarks, isEmptyMark, marksIn, unnumbered } from "./marks.js";
import { withoutMarkup } from "./markup.js";
import { isNumbered, splitMoves } from "./move-list.js";
import { START } from "./notation.js";
import { refusePosition } from "./options.js";

const CANONICAL_DIAGRAM = /^[.xo]+(?:\/[.xo]+)+$/;
export const MAX_TEXT_LENGTH = 64 * 1024;
/** A replay repeats the whole board at every move. */
const MAX_JSON_LENGTH = 1024 * 1024;

export function requireShort(text: string): void {
  if (text.length > (opensAsJson(text) ? MAX_JSON_LENGTH : MAX_TEXT_LENGTH)) {
    refusePosition("the position is longer than 64KB, or as JSON 1MB");
  }
}

/** A size that nobody would choose more likely comes of a misreading, so it has to be asked for. */
function refuseSurprise({ rows: cells }: Grid, board: ExpectedBoard, isCanonical: boolean): void {
  const size = sizeOf(cells);
  const [shorter, longer] = [Math.min(size.columns, size.rows), Math.max(size.columns, size.rows)];
  const isCramped =
    shorter === 1 || (shorter < board.line && !cells.flat().some(isEmptyMark) && cells.length < board.rows);
  if (formatSize(size) === formatSize(board) || (longer >= board.line && (isCanonical || !isCramped))) return;
  const other = formatSize(size) === "3x3" ? "--game tictactoe, or " : "";
  refusePosition(
    `this reads as a ${formatSize(size)} board for lines of ${board.line}, where ${formatSize(board)} is usual: if that is meant, give ${other}--size ${formatSize(size)}`,
    optionsFor(size, board.line),
  );
}

/** Slices side by side would read as one wide board. They show by wider gaps, at even steps and alike in every row. */
function refuseSlices({ columns, rows }: Size, lines: string[], { line }: ExpectedBoard): void {
  const gapsOf = (text: string): string[] =>
    text
      .replace(/\ufe0f|\u20e3/g, "")
      .split(/[^\s|,;]/u)
      .slice(1, -1);
  const drawn = lines
    .filter((text) => !isColumnLabels(text))
    .map(gapsOf)
    .filter(({ length }) => length === columns - 1);
  const [gaps = []] = drawn;
  const width = 1 + gaps.findIndex((gap) => gap.length > gaps[0].length);
  const isEven = gaps.every((gap, at) => gap === gaps[(at + 1) % width === 0 ? width - 1 : 0]);
  const areAlike = drawn.length === rows && drawn.every((row) => row.join() === gaps.join());
  if (width === 0 || columns % width > 0 || !isEven || !areAlike) return;
  const [solid, flat] = [
    { columns, rows, slices: columns / width },
    { columns, rows },
  ].map(formatSize);
  refusePosition(
    `this reads as one ${flat} board, or as ${solid} with its slices side by side: give one board alone, --size ${solid} or --size ${flat}`,
    optionsFor({ columns, rows }, line),
  );
}

/** Only a clean board sets the size. Any other may have lost a row to a remark, or be two boards. */
function requireClean(size: Size, lines: string[], isClean: boolean, board: ExpectedBoard): void {
  const boards = (size.columns * size.rows) / (board.columns * board.rows);
  const isTiled = Number.isInteger(boards) && (size.columns === board.columns || size.rows === board.rows);
  const hasSeam = (line: string): boolean => new Set(line.split(/[^\s|,;]/u).slice(1, -1)).size > 1;
  const isSeam = (line: string): boolean =>
    isBorder(line) || isColumnLabels(line) || line.includes("-".repeat(size.columns + 1));
  const isSeamless = size.rows === board.rows ? !lines.some(hasSeam) : !lines.slice(2, -2).some(isSeam);
  if (board.isSizeGiven || formatSize(size) === formatSize(board) || (isClean && (!isTiled || isSeamless))) return;
  refusePosition(
    `this reads as one ${formatSize(size)} board, or as ${formatSize(board)} with ${isTiled ? "another board beside it" : "rows lost or added"}: give one board alone, or --size ${formatSize(size)}`,
    optionsFor(size, board.line),
  );
}

function formOf(text: string, board: ExpectedBoard): Form {
  if (CANONICAL_DIAGRAM.test(text)) {
    const rows = text.split("/").map((row) => [...row]);
    return { rows, size: sizeOf(rows), isCanonical: true };
  }
  const { lines, captions, isClean } = withoutCaptions(withoutMarkup(text));
  const filled = lines.map(trimmed).filter(Boolean);
  const joined = filled.join("\n");
  if (opensAsJson(joined)) {
    const value = parseLenientJson(lines.filter(trimmed).join("\n"));
    return withCaptions(
      readValue(value, board, (inner) => formOf(inner, board)),
      [captions],
    );
  }
  if (joined.startsWith("(;")) refusePosition("SGF is not read: write the moves as cells, such as h8,i9");
  if (filled.length === 1 && LINK.test(joined)) return readLink(joined, board);

  const hasBlankRows = lines.length === board.rows && /^[xo,;\t\s"]+$/i.test(lines.join("")) && filled.length > 0;
  const hasNumberedCells = !board.gravity && unnumbered(marksIn(joined)) !== undefined;
  const isDiagram =
    filled.length > 1
      ? (!isNumbered(joined) && 2 * filled.filter(resemblesRow).length >= filled.length) || hasNumberedCells
      : isOneLineDiagram(joined, board) || hasBlankRows;
  if (isDiagram) {
    const rows = readDiagram(lines, board);
    if (!board.isSizeGiven) refuseSlices(sizeOf(rows), lines, board);
    if (hasSize(rows, sizeOf(rows))) requireClean(sizeOf(rows), lines, isClean, board);
    return { rows, size: sizeOf(rows), captions };
  }
  if (filled.length <= 1 || isNumbered(joined)) {
    return { moves: joined.toLowerCase() === START ? [] : splitMoves(joined, board) };
  }
  if (!board.gravity && /^\d+\W\d+/.test(joined)) refuseCoordinates();
  return refusePosition(
    "several lines that are not a diagram: put the moves on one line, or use batch for many positions",
  );
}

export function readForm(text: string, board: ExpectedBoard): Form {
  requireShort(text);
  const form = formOf(text, board);
  if (!("rows" in form)) return form;
  const width = form.rows[0].length;
  const uneven = form.rows.findIndex((row) => row.length !== width);
  if (uneven >= 0) {
    const hint = board.slices ? " (slices go side by side, so each row runs through them all)" : "";
    refusePosition(
      `row ${uneven + 1} from the top has ${form.rows[uneven].length} cells, but the top row has ${width}${hint}`,
    );
  }
  if (width === 0) refusePosition("the diagram has no cells");
  const marks = form.rows.flat();
  // No cell is played twice, so pairs that are moves all differ.
  const mayBeMoves = !areMarks(marks) || (!board.gravity && new Set(form.rows.map(String)).size === form.rows.length);
  if (width === 2 && board.columns !== 2 && mayBeMoves && marks.every((mark) => /^-?\d+$/.test(mark)))
    refuseCoordinates();
  if (!board.isSizeGiven) refuseSurprise(form, board, /\/|"columns"/i.test(text));
  const cells = unnumbered(marks);
  return cells ? { ...form, rows: folded(cells, sizeOf(form.rows)) } : form;
}
