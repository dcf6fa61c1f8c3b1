// The formats with a row to each line and no header.

import { range } from "../games/grid.js";
import { areMarks } from "../notation/marks.js";
import { isBlank, parseLabel, type Row, type RowFormat } from "./row.js";

const UCI_COLUMNS = 7;
const UCI_ROWS = 6;
const UCI_CELLS = UCI_COLUMNS * UCI_ROWS;

const STATED_RULES = /^([^#]*)# *(--[^#]*)$/;

/** A position, then optionally white space and a score, and then a comment with the flags of its game. */
export const plainList: RowFormat = {
  read(text, line) {
    if (isBlank(text)) return [];
    const [, before, rules] = STATED_RULES.exec(text) ?? [];
    if (rules) return plainList.read(before, line).map((row) => ({ ...row, rules: rules.trim() }));
    const row = text.trimEnd();
    const gap = Math.max(row.lastIndexOf(" "), row.lastIndexOf("\t"));
    const position = row.slice(0, Math.max(gap, 0)).trim();
    const label = gap < 0 || position.endsWith(",") ? undefined : parseLabel(row.slice(gap + 1));
    // A number too long to be a score is an indented list of moves, and one after others is no score either.
    if (!label || Math.abs(label.score ?? 0) > 199 || /\d\s+-?\d+$|(?:^|\s)\S\s+\S$/.test(position))
      return [{ line, position: row.trim() }];
    return [{ line, position: position || "start", label }];
  },
};

/** Nim's heaps may have spaces between them, so a last number need not be a score. */
export const heapList: RowFormat = {
  read(text, line) {
    const position = text.trim();
    if (!/^\d+(?:\s+\d+)+$/.test(position)) return plainList.read(text, line);
    const error = "two heaps, or a heap and a score? Put commas between heaps, and win or loss for the score";
    return [/\s.*\d\s/.test(position) ? { line, position } : { line, position, error }];
  },
};

/** A row of a list may be a board, cell by cell, and then a label or a class. Only the game tells which word is the last cell. */
export function withLastWordAsLabel(row: Row, cells: number): Row {
  const words = row.carried || row.label ? [] : row.position.toLowerCase().split(/[\s,;]+/);
  if (words.length !== cells + 1 || !areMarks(words.slice(0, -1))) return row;
  const label = parseLabel(words[cells]);
  const position = words.slice(0, -1).join(" ");
  return label ? { ...row, position, label } : { ...row, position, carried: { class: words[cells] } };
}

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
    const rowAt = (row: number): string =>
      range(UCI_COLUMNS)
        .map((column) => cells[column * UCI_ROWS + row])
        .join("");
    const position = range(UCI_ROWS).reverse().map(rowAt).join("/").replaceAll("b", ".");
    return [{ line, position, label, labelName: "class", carried: label && { class: cells[UCI_CELLS] } }];
  },
};
