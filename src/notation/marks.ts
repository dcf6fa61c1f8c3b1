// The marks that people draw in a cell, and whose stones they are.

import { EMPTY, FIRST, SECOND } from "../games/line-game.js";
import { refusePosition } from "./options.js";

/** Marks that are used together. With equal counts, `first` began. */
interface Scheme {
  readonly first: string[];
  readonly second: string[];
  /** Marks that mean an empty cell in this scheme alone, and only where no other does. */
  readonly blank: string[];
}

const EMPTIES = ["", ...". _ - 0 · • * ⬜ ⬛ □ none null empty".split(" ")];
const SCHEMES: Scheme[] = [
  ["x 1 ❌ ✖ ✕ ×", "o 2 ⭕ ○ ◯", "b e"],
  ["1", "-1", "."],
  ["r red 🔴 🟥", "y yellow 🟡 🟨 🔵 🟦", "o e ⚪ ⚫ ○"],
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

function schemeOf(marks: readonly string[]): Scheme | undefined {
  const stones = [...new Set(marks)].filter((mark) => !isEmptyMark(mark));
  const hasEmpties = marks.some(isEmptyMark);
  return SCHEMES.find(({ first, second, blank }) => {
    const others = stones.filter((mark) => !first.includes(mark) && !second.includes(mark));
    return others.length === 0 || (others.length === 1 && !hasEmpties && blank.includes(others[0]));
  });
}

export function areMarks(marks: readonly string[]): boolean {
  return schemeOf(marks) !== undefined;
}

/** A function that gives the stone which a mark stands for in this diagram. */
export function legendOf(rows: readonly string[][]): (mark: string) => number {
  const marks = rows.flat();
  const scheme = schemeOf(marks);
  if (!scheme) {
    const row = rows.findIndex((cells) => !cells.every(isMark));
    const fault =
      row < 0
        ? `the diagram mixes the marks ${[...new Set(marks)].join(" ")}`
        : `row ${row + 1} from the top has "${rows[row].find((mark) => !isMark(mark))?.slice(0, 20)}"`;
    return refusePosition(`${fault}: use x or 1, o or 2, and . _ - or 0 for an empty cell`);
  }
  const otherEmpty = marks.find((mark) => mark !== "0" && isEmptyMark(mark));
  const hasSecond = marks.some((mark) => scheme.second.includes(mark));
  if (otherEmpty !== undefined && marks.includes("0") && !hasSecond) {
    refusePosition(`both "${otherEmpty}" and "0" would be empty cells: write the players as x and o`);
  }
  return (mark) => (scheme.first.includes(mark) ? FIRST : scheme.second.includes(mark) ? SECOND : EMPTY);
}
