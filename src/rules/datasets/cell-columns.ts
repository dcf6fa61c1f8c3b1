// Tables that spread a position over many columns: one for each cell, or one for each move.

import { plainName } from "../notation/fields.js";

const MIN_COLUMNS = 9;
const NUMBERED = /^(.*?)(\d+)$/;
const CELL_NAME = /^[a-y]\d{1,2}$/;
const PLACES = /^(?:t|top|m|middle|center|centre|b|bottom)(?:l|left|m|middle|center|centre|r|right)(?:square)?$/;

/** Which columns hold a position, and how their cells make its text. */
export interface SpreadPosition {
  readonly columns: number[];
  textOf(cells: string[]): string;
}

function asMark(cell: string): string | number {
  const number = Number(cell.replace("\u2212", "-").replace(",", "."));
  return /\d/.test(cell) && Number.isFinite(number) ? number : cell.trim();
}

function columnsWhere(names: string[], isWanted: (name: string) => boolean): number[] {
  return [...names.keys()].filter((column) => isWanted(names[column]));
}

/** Names such as a1 to g6 say where each cell lies, so they may come in any order. */
function namedCells(names: string[]): SpreadPosition | undefined {
  const columns = columnsWhere(names, (name) => CELL_NAME.test(name));
  const letters = [...new Set(columns.map((column) => names[column][0]))].sort();
  const height = columns.length / letters.length;
  if (columns.length < MIN_COLUMNS || letters.length < 2 || !Number.isInteger(height)) return undefined;
  const grid = Array.from({ length: height }, (_, row) =>
    letters.map((letter) => names.indexOf(letter + (height - row))),
  );
  if (grid.flat().includes(-1)) return undefined;
  const rowsOf = (cells: string[]): unknown => grid.map((row) => row.map((column) => asMark(cells[column])));
  return { columns, textOf: (cells) => JSON.stringify({ board: rowsOf(cells) }) };
}

/** Names such as pos_01 to pos_42, in the order of their numbers. */
function numberedColumns(names: string[]): { prefix: string; columns: number[] } | undefined {
  const parts = names.map((name) => NUMBERED.exec(name));
  for (const prefix of new Set(parts.map((part) => part?.[1]))) {
    const numberOf = (column: number): number => Number(parts[column]?.[2]);
    const columns = [...names.keys()]
      .filter((column) => parts[column]?.[1] === prefix)
      .sort((a, b) => numberOf(a) - numberOf(b));
    const numbers = columns.map(numberOf);
    const isRun = numbers[0] <= 1 && numbers.every((number, index) => number === numbers[0] + index);
    if (prefix !== undefined && isRun && columns.length >= MIN_COLUMNS) return { prefix, columns };
  }
  return undefined;
}

export function spreadPositionIn(header: readonly string[]): SpreadPosition | undefined {
  const names = header.map(plainName);
  const named = namedCells(names);
  if (named) return named;
  const places = columnsWhere(names, (name) => PLACES.test(name));
  const isTopDown = places.length === 9 && /^t.*l/.test(names[places[0]]) && names[places[1]].startsWith("t");
  const { prefix, columns } = numberedColumns(names) ?? { prefix: "", columns: isTopDown ? places : [] };
  if (columns.length === 0) return undefined;
  const marksOf = (cells: string[]): (string | number)[] => columns.map((column) => asMark(cells[column]));
  if (/move|ply|turn/.test(prefix)) return { columns, textOf: (cells) => marksOf(cells).join() };
  return { columns, textOf: (cells) => JSON.stringify({ board: marksOf(cells) }) };
}
