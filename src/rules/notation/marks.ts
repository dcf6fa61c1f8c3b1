// The marks that people draw in a cell, and whose stones they are.

import { EMPTY, FIRST, SECOND } from "../games/line-game.js";
import { refusePosition } from "./options.js";

/** Marks that are used together. With equal counts, `first` began. */
interface Scheme {
  readonly first: string[];
  readonly second: string[];
  /** Marks that mean an empty cell in this scheme alone. */
  readonly blank: string[];
}

const EMPTIES = ["", ...". _ - 0 · • * ⬜ ⬛ □ ◻ ◼ ▫ ▪ 🔲 🔳 ➖ none null empty".split(" ")];
const SCHEMES: Scheme[] = [
  ["x 1 ❌ ✖ ✕ ×", "o 2 ⭕ ○ ◯", "b e"],
  ["1", "-1", "."],
  ["r red 🔴 🟥", "y yellow 🟡 🟨", "o e ⚪ ⚫ ○ ◯ 🔵 🟦"],
  ["r red 🔴 🟥", "blue 🔵 🟦", "o e ⚪ ⚫ ○"],
  ["b black ⚫ ●", "w white ⚪ ○", "+ e"],
].map((sets) => {
  const [first, second, blank] = sets.map((marks) => marks.split(" "));
  return { first, second, blank };
});
const MARKS = new Set([...EMPTIES, ...SCHEMES.flatMap(({ first, second, blank }) => [...first, ...second, ...blank])]);

export function isMark(text: string): boolean {
  return MARKS.has(text);
}

export function isEmptyMark(mark: string): boolean {
  return EMPTIES.includes(mark);
}

/** The marks in a row of text. A word is a mark to each character, unless it is a number or a colour. */
export function marksIn(text: string): string[] {
  const words = text
    .toLowerCase()
    .replace(/\ufe0f|\u20e3/g, "")
    .replaceAll("\u2212", "-")
    .split(/[\s,;|"]+/)
    .filter(Boolean);
  return words.flatMap((word) => {
    if (words.length > 1 && /^(?:[+-]?\d\.0+|[+-]1)$/.test(word)) return [String(Number(word))];
    return isMark(word) && word !== "-1" ? [word] : [...word];
  });
}

/** The marks of a board whose free cells show their numbers, as prompts for a move, with dots in their place. */
export function unnumbered(marks: readonly string[]): string[] | undefined {
  const isStone = (mark: string): boolean => /^[xo❌⭕]$/.test(mark);
  const countsFrom = (first: number): boolean => marks.every((mark, at) => isStone(mark) || mark === `${at + first}`);
  const isNumbered =
    (marks.some(isStone) || marks.length > 8) && !marks.every(isStone) && (countsFrom(1) || countsFrom(0));
  return isNumbered ? marks.map((mark) => (isStone(mark) ? mark : ".")) : undefined;
}

export interface Legend {
  /** The marks of the two sides as they are drawn, with the one that usually begins first. */
  readonly drawn: readonly [string, string];
  /** How many more stones the first mark has. */
  readonly lead: number;
  /** The stone that a mark, or another name for it, stands for. */
  stoneOf(mark: string): number;
}

/** Each way to give the marks their roles, with one mark to a role. */
function legendsOf(marks: readonly string[]): Legend[] {
  const symbols = [...new Set(marks)];
  const count = (mark: string): number => marks.filter((other) => other === mark).length;
  return SCHEMES.flatMap(({ first, second, blank }) => {
    const [x, o] = [first, second].map((side) => side.find((mark) => symbols.includes(mark)) ?? side[0]);
    const [empty = "", ...others] = symbols.filter((mark) => mark !== x && mark !== o);
    if (others.length > 0 || !(isEmptyMark(empty) || blank.includes(empty))) return [];
    const stoneOf = (mark: string): number => (first.includes(mark) ? FIRST : second.includes(mark) ? SECOND : EMPTY);
    return [{ drawn: [x, o], lead: count(x) - count(o), stoneOf }];
  });
}

export function areMarks(marks: readonly string[]): boolean {
  return legendsOf(marks).length > 0;
}

/** The legend under which the two sides could have taken turns, if there is one. */
export function fairLegendOf(marks: readonly string[]): Legend | undefined {
  return legendsOf(marks).find(({ lead }) => Math.abs(lead) <= 1);
}

export function legendOf(rows: readonly string[][]): Legend {
  const marks = rows.flat();
  const legend = fairLegendOf(marks) ?? legendsOf(marks)[0];
  if (legend) return legend;
  const row = rows.findIndex((cells) => !cells.every(isMark));
  const [empty, other] = new Set(marks.filter(isEmptyMark));
  const fault =
    row >= 0
      ? `row ${row + 1} from the top has "${rows[row].find((mark) => !isMark(mark))?.slice(0, 20)}"`
      : other === undefined
        ? `the diagram mixes the marks ${[...new Set(marks)].join(" ")}`
        : `both "${empty}" and "${other}" would be empty cells`;
  return refusePosition(`${fault}: use one mark for each side and one for an empty cell, such as x, o and .`);
}
