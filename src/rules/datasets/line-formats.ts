// The formats with a row to each line and no header.

import { isInteger, isSafeNumber, parse, stringify } from "lossless-json";
import { messageOf } from "../../errors.js";
import { MAX_NESTING, nestingOf } from "../../nesting.js";
import { repairJson } from "../notation/json.js";
import { POSITION_FIELDS } from "../notation/json-forms.js";
import { parseLabel, positionColumnIn, type Row, type RowFormat, rowOfFields } from "./row.js";

const UCI_COLUMNS = 7;
const UCI_ROWS = 6;
const UCI_CELLS = UCI_COLUMNS * UCI_ROWS;

/** A board cell by cell, then a class such as `positive`. */
const CLASSED_CELLS = /^((?:[xob][,;\t]){9,})([a-z]{4,})$/i;

const STATED_RULES = /^([^#]*)# *(--[^#]*)$/;

function isBlank(text: string): boolean {
  return /^[\s,;"]*$/.test(text) || text.startsWith("#");
}

/** A position, then optionally white space and a score, and then a comment with the flags of its game. */
export const plainList: RowFormat = {
  read(text, line) {
    if (isBlank(text)) return [];
    const [, before, rules] = STATED_RULES.exec(text) ?? [];
    if (rules) return plainList.read(before, line).map((row) => ({ ...row, rules: rules.trim() }));
    const row = text.trimEnd();
    const [, cells, word] = CLASSED_CELLS.exec(row) ?? [];
    if (cells) return [{ line, position: cells, carried: { class: word } }];
    const gap = Math.max(row.lastIndexOf(" "), row.lastIndexOf("\t"));
    const position = row.slice(0, Math.max(gap, 0)).trim();
    const label = gap < 0 || position.endsWith(",") ? undefined : parseLabel(row.slice(gap + 1));
    // A number too long to be a score is an indented list of moves, and one after others is no score either.
    if (!label || Math.abs(label.score ?? 0) > 199 || /\d\s+\d+$/.test(position))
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

/** Long ids and move lists must not be rounded. */
function exactNumber(text: string): number | bigint {
  return isInteger(text) && !isSafeNumber(text) ? BigInt(text) : Number(text);
}

function parseFields(text: string): Record<string, unknown> {
  // Python prints a dict with single quotes.
  const json = /^\s*\{\s*'/.test(text) ? repairJson(text) : text;
  if (nestingOf(json).deepest > MAX_NESTING) throw new Error(`it is nested more than ${MAX_NESTING} deep`);
  return { ...(parse(json, null, exactNumber) as object) };
}

/** The text of a list. A board needs the fields beside it, such as its size and whose turn it is. */
function listText(fields: Record<string, unknown>, name: string, list: unknown[]): string {
  if (/move|sequence/i.test(name) && !list.some(Array.isArray)) return list.join() || "start";
  const others = Object.entries(fields).filter(([key]) => key !== name && !POSITION_FIELDS.includes(key.toLowerCase()));
  return String(stringify({ [/^board$/i.test(name) ? "board" : "position"]: list, ...Object.fromEntries(others) }));
}

/** @param column the field that holds the position, if the user named it */
export function readJsonRow(text: string, line: number, column?: string): Row[] {
  if (isBlank(text)) return [];
  let fields: Record<string, unknown>;
  try {
    fields = parseFields(text);
  } catch (error) {
    return [{ line, position: text.slice(0, 200), error: `not valid JSON: ${messageOf(error)}` }];
  }
  const name = positionColumnIn(Object.keys(fields), column);
  const lack = column === undefined ? '"position" or "moves": name its field with --column' : `"${column}"`;
  if (!name) return [{ line, position: text, error: `the row has no ${lack}` }];
  const value = fields[name];
  const isObject = typeof value === "object" && value !== null;
  const position = Array.isArray(value)
    ? listText(fields, name, value)
    : /^observation$/i.test(name)
      ? text
      : isObject
        ? stringify(value)
        : value;
  return [rowOfFields(line, { ...fields, [name]: position }, name)];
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
