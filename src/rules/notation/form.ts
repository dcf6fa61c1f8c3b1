// What a text holds, once it has been read and before the rules have judged it.

import type { ArbreError } from "../../errors.js";
import { formatSize, type LineRules, type Size } from "../games/grid.js";
import type { Fields } from "./fields.js";

/** The board that a reader expects. Unless the user gave its size, a diagram may have another. */
export interface ExpectedBoard extends LineRules {
  readonly isSizeGiven: boolean;
  /** The marks of the side that began, of the other and of an empty cell, if the user gave them. */
  readonly marks?: readonly string[];
  readonly cellsFrom?: 0 | 1;
  readonly setup?: boolean;
}

/** What a text has beside its position. account.ts holds every form to all of it. */
interface Stated {
  readonly size?: Size;
  readonly line?: number;
  /** The prose around the position, which may say whose turn it is. */
  readonly captions?: string;
  /** The fields of JSON around it. */
  readonly fields?: Fields;
}

export interface Grid extends Stated {
  /** The marks in the cells, top row first. */
  readonly rows: string[][];
  /** What else it could be, if its size is not the usual one. */
  readonly doubt?: string;
  /** Whether it is written as arbre writes a board. Programs write any stones so, and x began even if play could not. */
  readonly isCanonical?: boolean;
}

export interface MoveList extends Stated {
  readonly moves: string[];
  /** The number of the leftmost column, where the form fixes it. */
  readonly columnsFrom?: 0 | 1;
  /** The mark of the first move, and of the second, where moves name their sides. */
  readonly sides?: readonly string[];
}

export type Form = Grid | MoveList;

export function sizeOf(rows: readonly unknown[][]): Size {
  return { columns: rows[0].length, rows: rows.length };
}

/** The options for a board of another size. One of 3x3 that the game's line does not fit is tic-tac-toe. */
export function optionsFor(size: Size, line: number): ArbreError["needs"] {
  const text = formatSize(size);
  if (Math.max(size.columns, size.rows) >= line) return { size: text, line };
  return text === "3x3" ? { game: "tictactoe", size: text, line: 3 } : undefined;
}

export function hasSize(rows: readonly unknown[][], size: Size): boolean {
  return rows.length === size.rows && rows.every((row) => row.length === size.columns);
}

/** Whether a run of marks is a whole board. On a narrow one, its digits could as well be moves. */
export function fillsBoard(marks: readonly string[], { columns, rows, gravity }: ExpectedBoard): boolean {
  return marks.length === columns * rows && !(gravity && columns <= 3 && marks.every((mark) => /^\d$/.test(mark)));
}

/** A board that was written row after row, from the top left. */
export function folded(marks: readonly string[], { columns, rows }: Size): string[][] {
  return Array.from({ length: rows }, (_, row) => marks.slice(row * columns, (row + 1) * columns));
}
