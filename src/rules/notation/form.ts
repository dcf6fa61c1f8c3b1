// What a text holds, once it has been read and before the rules have judged it.

import type { ArbreError } from "../../errors.js";
import type { Player } from "../games/game.js";
import { formatSize, type Size } from "../games/grid.js";

/** The board that a reader expects. Unless the user gave its size, a diagram may have another. */
export interface ExpectedBoard extends Size {
  readonly line: number;
  readonly gravity: boolean;
  readonly misere: boolean;
  readonly cylinder: boolean;
  readonly popout: boolean;
  readonly isSizeGiven: boolean;
}

/** The rules that a text states or shows. */
interface StatedRules {
  readonly size?: Size;
  readonly line?: number;
}

export interface Grid extends StatedRules {
  /** The marks in the cells, top row first. */
  readonly rows: string[][];
  readonly toMove?: Player;
  /** The prose around the cells, which may say whose turn it is. */
  readonly captions?: string;
  /** Whether it is written as arbre writes a board, in which x began. */
  readonly isCanonical?: boolean;
}

export interface MoveList extends StatedRules {
  readonly moves: string[];
  /** The number of the leftmost column, where the form fixes it. */
  readonly columnsFrom?: 0 | 1;
}

export type Form = Grid | MoveList;

export function withCaptions(form: Form, captions: string[]): Form {
  return "rows" in form ? { ...form, captions: [form.captions, ...captions].join("\n").trim() } : form;
}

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
