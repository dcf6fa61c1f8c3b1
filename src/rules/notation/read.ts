// Tells which of three things the text of a line game is: a JSON value, a grid of cells or a list of moves.

import { option, refusePosition } from "../../errors.js";
import { formatSize, type Size } from "../games/grid.js";
import { requireNoRows } from "./account.js";
import { readSolidDrawing } from "./blocks.js";
import { trimmed, withoutCaptions } from "./captions.js";
import { isBorder, isOneLineDiagram, readDiagram, resemblesRow } from "./diagram.js";
import { type ExpectedBoard, type Form, folded, type Grid, optionsFor, sizeOf } from "./form.js";
import { opensAsJson, repairJson, requireShort } from "./json.js";
import { readValue, refuseCoordinates } from "./json-forms.js";
import { isColumnLabels } from "./labels.js";
import { LINK, readLink } from "./link.js";
import { areMarks, isEmptyMark, marksIn, unnumbered } from "./marks.js";
import { withoutMarkup, withUsualMarks } from "./markup.js";
import { isNumbered, splitMoves } from "./move-list.js";
import { START } from "./notation.js";

const CANONICAL_DIAGRAM = /^[.xo]+(?:\/[.xo]+)+$/;

/** A size that nobody would choose more likely comes of a misreading, so it has to be asked for. */
function isSurprise({ rows: cells }: Grid, board: ExpectedBoard, isCanonical: boolean): boolean {
  const [shorter, longer] = [cells.length, cells[0].length].sort((a, b) => a - b);
  const isCramped = shorter < board.line && !cells.flat().some(isEmptyMark) && cells.length < board.rows;
  return longer < board.line || (!isCanonical && (shorter === 1 || isCramped));
}

/** Only a clean diagram sets the size. Any other may have lost a row to a remark, or be two boards, or slices. */
function doubtAbout(size: Size, lines: string[], isClean: boolean, board: ExpectedBoard): string | undefined {
  const drawn = lines.filter((line) => !isColumnLabels(line)).map((line) => line.split(/[^\s|,;]/u).slice(1, -1));
  const [gaps = [], ...others] = drawn.filter(({ length }) => length === size.columns - 1);
  const width = 1 + gaps.findIndex((gap) => gap.length > gaps[0].length);
  if (width > 0 && size.columns % width === 0 && others.every((row) => `${row}` === `${gaps}`))
    return `${formatSize({ ...size, slices: size.columns / width })} with its slices side by side`;
  const boards = (size.columns * size.rows) / (board.columns * board.rows);
  const isTiled = Number.isInteger(boards) && (size.columns === board.columns || size.rows === board.rows);
  const isSeam = (line: string): boolean =>
    isBorder(line) || isColumnLabels(line) || line.includes("-".repeat(size.columns + 1));
  const hasSeam =
    size.rows === board.rows ? drawn.some((row) => new Set(row).size > 1) : lines.slice(2, -2).some(isSeam);
  if (isClean && !(isTiled && hasSeam)) return undefined;
  return `${formatSize(board)} with ${isTiled ? "another board beside it" : "rows lost or added"}`;
}

function formOf(text: string, board: ExpectedBoard): Form {
  if (CANONICAL_DIAGRAM.test(text)) {
    const rows = text.split("/").map((row) => [...row]);
    return { rows, size: sizeOf(rows), isCanonical: true };
  }
  const { lines, captions, isClean } = withoutCaptions(withoutMarkup(text), board.slices !== undefined);
  const filled = lines.map(trimmed).filter(Boolean);
  const joined = filled.join("\n");
  if (opensAsJson(joined)) {
    const value = JSON.parse(repairJson(lines.filter(trimmed).join("\n")));
    const form = readValue(value, board, (inner) => formOf(inner, board));
    return { ...form, captions: `${form.captions ?? ""}\n${captions}` };
  }
  if (filled.length === 1 && LINK.test(joined)) return readLink(joined, board);

  const hasBlankRows = lines.length === board.rows && /^[xo,;\t\s"]+$/i.test(lines.join("")) && filled.length > 0;
  const hasNumberedCells = !board.gravity && unnumbered(marksIn(joined)) !== undefined;
  const isDiagram =
    filled.length > 1
      ? (!isNumbered(joined) && 2 * filled.filter(resemblesRow).length >= filled.length) || hasNumberedCells
      : isOneLineDiagram(joined, board) || hasBlankRows;
  if (isDiagram) {
    const rows = readSolidDrawing(readDiagram(lines, board), captions, board);
    return { rows, size: sizeOf(rows), captions, doubt: doubtAbout(sizeOf(rows), lines, isClean, board) };
  }
  if (filled.length <= 1 || isNumbered(joined)) {
    return { moves: joined.toLowerCase() === START ? [] : splitMoves(joined, board), captions };
  }
  if (!board.gravity && /^\d+\W\d+/.test(joined)) refuseCoordinates();
  return refusePosition(
    "several lines that are not a diagram: put the moves on one line, or use batch for many positions",
  );
}

/** Marks that only the user knows are read as x, o and _, and then put back. */
function readStrangeMarks(text: string, board: ExpectedBoard, marks: readonly string[]): Form {
  const usual = ["x", "o", "_"];
  const form = readForm(withUsualMarks(withoutMarkup(text), marks), { ...board, marks: usual });
  const fields = String(form.fields?.marks) === String(usual) ? { ...form.fields, marks } : form.fields;
  if (!("rows" in form)) return form;
  return { ...form, fields, rows: form.rows.map((row) => row.map((cell) => marks[usual.indexOf(cell)] ?? cell)) };
}

/** A size that is not the usual one is taken from a diagram only if there is no doubt of it. */
function requireSureSize(grid: Grid, text: string, board: ExpectedBoard): void {
  const size = formatSize(sizeOf(grid.rows));
  const isCanonical = /^[^:\n]*\/[^\n]*\s*$|"columns"/i.test(text);
  if (board.isSizeGiven || size === formatSize(board) || !(grid.doubt || isSurprise(grid, board, isCanonical))) return;
  const doubt = grid.doubt
    ? `, or as ${grid.doubt}`
    : ` for lines of ${board.line}, where ${formatSize(board)} is usual`;
  const [solid] = /^\d+x\d+x\d+/.exec(grid.doubt ?? "") ?? [];
  const flat = size === "3x3" ? option("game", "tictactoe") : "one board alone";
  refusePosition(
    `this reads as one ${size} board${doubt}: give ${solid ? option("size", solid) : flat} or ${option("size", size)}`,
    optionsFor(sizeOf(grid.rows), board.line),
  );
}

export function readForm(text: string, board: ExpectedBoard): Form {
  requireShort(text);
  if (board.marks && !areMarks(board.marks)) return readStrangeMarks(text, board, board.marks);
  const form = formOf(text, board);
  requireNoRows(form, board);
  if (!("rows" in form)) return form;
  const width = form.rows[0].length;
  const uneven = form.rows.findIndex((row) => row.length !== width);
  if (uneven >= 0)
    refusePosition(
      `row ${uneven + 1} from the top has ${form.rows[uneven].length} cells, but the top row has ${width}`,
    );
  if (width === 0) refusePosition("the diagram has no cells");
  const marks = form.rows.flat();
  // No cell is played twice, so pairs that are moves all differ.
  const mayBeMoves = !areMarks(marks) || (!board.gravity && new Set(form.rows.map(String)).size === form.rows.length);
  if (width === 2 && board.columns !== 2 && mayBeMoves && marks.every((mark) => /^-?\d+$/.test(mark)))
    refuseCoordinates();
  requireSureSize(form, text, board);
  const cells = unnumbered(marks);
  return cells ? { ...form, rows: folded(cells, sizeOf(form.rows)) } : form;
}
