// Tells which of three things the text of a line game is: a JSON value, a grid of cells or a list of moves.

import { LINK, trimmed, withoutCaptions } from "./captions.js";
import { isOneLineDiagram, readDiagram, resemblesRow } from "./diagram.js";
import { type ExpectedBoard, type Form, formatSize, type Grid, optionsFor, sizeOf } from "./form.js";
import { opensAsJson, parseLenientJson } from "./json.js";
import { readValue, refuseCoordinates } from "./json-forms.js";
import { readLink } from "./link.js";
import { isEmptyMark } from "./marks.js";
import { isNumbered, splitMoves } from "./move-list.js";
import { START } from "./notation.js";
import { refusePosition } from "./options.js";

export const MAX_TEXT_LENGTH = 64 * 1024;
/** A replay repeats the whole board at every move. */
export const MAX_JSON_LENGTH = 1024 * 1024;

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

function formOf(text: string, board: ExpectedBoard): Form {
  const { lines, markToMove } = withoutCaptions(
    text.replace(/(?:\\r)?\\n(?![^[{]*[\]}])/gi, "\n").replace(/^\s*'|'\s*$/g, ""),
  );
  const filled = lines.map(trimmed).filter(Boolean);
  const joined = filled.join("\n");
  if (opensAsJson(joined)) {
    return readValue(parseLenientJson(lines.filter(trimmed).join("\n")), board, (inner) => formOf(inner, board));
  }
  if (joined.startsWith("(;")) refusePosition("SGF is not read: write the moves as cells, such as h8,i9");
  if (filled.length === 1 && LINK.test(joined)) return readLink(joined, board);

  const hasBlankRows = lines.length === board.rows && /^[xo,;\t\s"]+$/i.test(lines.join("")) && filled.length > 0;
  const isDiagram =
    filled.length > 1
      ? !isNumbered(joined) && 2 * filled.filter(resemblesRow).length >= filled.length
      : isOneLineDiagram(joined, board) || hasBlankRows;
  if (isDiagram) {
    const rows = readDiagram(lines, board);
    return { rows, size: sizeOf(rows), markToMove };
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
    refusePosition(
      `row ${uneven + 1} from the top has ${form.rows[uneven].length} cells, but the top row has ${width}`,
    );
  }
  if (width === 0) refusePosition("the diagram has no cells");
  if (!board.isSizeGiven) refuseSurprise(form, board, /\/|"columns"/i.test(text));
  return form;
}
