// The formats with a row to each line and no header.

import { isInteger, isSafeNumber, parse } from "lossless-json";
import { messageOf } from "../errors.js";
import { parseLabel, positionColumnIn, type RowFormat, rowOfFields } from "./row.js";

const UCI_COLUMNS = 7;
const UCI_ROWS = 6;
const UCI_CELLS = UCI_COLUMNS * UCI_ROWS;

function isBlank(text: string): boolean {
  return /^[\s,;"]*$/.test(text) || text.startsWith("#");
}

/** A position, then optionally white space and a score. */
export const plainList: RowFormat = {
  read(text, line) {
    if (isBlank(text)) return [];
    const row = text.trimEnd();
    const gap = Math.max(row.lastIndexOf(" "), row.lastIndexOf("\t"));
    const position = row.slice(0, Math.max(gap, 0)).trim();
    const label = gap < 0 || position.endsWith(",") ? undefined : parseLabel(row.slice(gap + 1));
    // A number too long to be a score is an indented list of moves, and one after others is no score either.
    if (!label || Math.abs(label.score ?? 0) > 199 || /\d\s+\d+$/.test(position))
      return [{ line, position: row.trim() }];
    return [{ line, position: position || "start", label }];
  },
};

/** Long ids and move lists must not be rounded. */
function exactNumber(text: string): number | bigint {
  return isInteger(text) && !isSafeNumber(text) ? BigInt(text) : Number(text);
}

export const jsonLines: RowFormat = {
  read(text, line) {
    if (isBlank(text)) return [];
    let fields: Record<string, unknown>;
    try {
      fields = { ...(parse(text, null, exactNumber) as object) };
    } catch (error) {
      return [{ line, position: text, error: `not valid JSON: ${messageOf(error)}` }];
    }
    const name = positionColumnIn(Object.keys(fields)) ?? ("observation" in fields ? "observation" : undefined);
    if (!name) return [{ line, position: text, error: 'the row has no "position" or "moves"' }];
    const isKaggle = name === "observation" || (name.toLowerCase() === "board" && Array.isArray(fields[name]));
    return [rowOfFields(line, isKaggle ? { ...fields, [name]: text } : fields, name)];
  },
};

function uciCells(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s,;|"]+/)
    .filter(Boolean);
}

export function isUciRow(text: string): boolean {
  const cells = uciCells(text);
  return cells.length >= UCI_CELLS && cells.slice(0, UCI_CELLS).every((cell) => /^[xob]$/.test(cell));
}

/** John Tromp's data set: the cells a1 to g6, then the outcome for the first player. */
export const uciRows: RowFormat = {
  read(text, line) {
    if (isBlank(text)) return [];
    const cells = uciCells(text);
    const label = parseLabel(cells[UCI_CELLS], true);
    if (!isUciRow(text) || cells.length > UCI_CELLS + (label ? 1 : 0)) {
      return [{ line, position: text, error: "a UCI row is 42 cells of x, o or b, then win, loss or draw" }];
    }
    const rows = Array.from({ length: UCI_ROWS }, (_, fromTop) =>
      Array.from({ length: UCI_COLUMNS }, (_, column) => cells[(column + 1) * UCI_ROWS - 1 - fromTop]).join(""),
    );
    return [
      {
        line,
        position: rows.join("/").replaceAll("b", "."),
        label,
        labelName: "class",
        carried: label && { class: cells[UCI_CELLS] },
      },
    ];
  },
};
