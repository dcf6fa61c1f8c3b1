// The marks that people draw in a cell, and whose stones they are.

import { refusePosition } from "../../errors.js";
import { EMPTY, FIRST, SECOND } from "../games/line-game.js";

/** Marks that are used together. Each side's first mark is its name, and `blank` is empty in this scheme alone. */
type Scheme = Record<"first" | "second" | "blank", string[]>;

const STONES = [EMPTY, FIRST, SECOND];
const EMPTIES = ["", ...". _ - 0 · • * ⬜ ⬛ □ ◻ ◼ ▫ ▪ 🔲 🔳 ➖ none null empty blank".split(" ")];
const SCHEMES: Scheme[] = [
  ["x 1 ❌ ✖ ✕ ×", "o 2 ⭕ ○ ◯", "b e"],
  ["1", "-1", "."],
  ["red r 🔴 🟥 ❤", "yellow y 🟡 🟨 💛", "o e ⚪ ⚫ ○ ◯ 🔵 🟦 🤍 🖤 💙 white black"],
  ["red r 🔴 🟥 ❤", "blue 🔵 🟦 💙", "o e ⚪ ⚫ ○ 🤍 🖤 white black"],
  ["black b ⚫ ● 🖤", "white w ⚪ ○ 🤍", "+ e"],
].map((sets) => {
  const [first, second, blank] = sets.map((marks) => marks.split(" "));
  return { first, second, blank };
});
/** Each scheme's first side, and then its second. */
const SIDES = SCHEMES.flatMap(({ first, second }) => [first, second]);
const MARKS = new Set([...EMPTIES, ...SCHEMES.flatMap(({ first, second, blank }) => [...first, ...second, ...blank])]);

export function isMark(text: string): boolean {
  return MARKS.has(text);
}

export function isEmptyMark(mark: string): boolean {
  return EMPTIES.includes(mark);
}

/** Whether a word of prose names a side, on some board. A lone digit or letter seldom does. */
export function isSideName(word: string): boolean {
  return !/^[\drybw]$/.test(word) && SIDES.some((side) => side.includes(word));
}

/** The plain names of the side that has the first of these marks and of its opponent, if they are known ones. */
export function sidesNamed([mark, other]: readonly string[]): [string, string] | undefined {
  const pairs = SIDES.map((side, at) => [side, SIDES[at % 2 === 0 ? at + 1 : at - 1]]);
  const pair = pairs.find(([own, rival]) => own.includes(mark) && (other === undefined || rival.includes(other)));
  return pair && [pair[0][0], pair[1][0]];
}

/** The marks in a row of text. A word is a mark to each character, unless it is a number or a colour. */
export function marksIn(text: string): string[] {
  const plain = text.replace(/\ufe0f|\u20e3/g, "").replaceAll("\u2212", "-");
  const words = plain.toLowerCase().match(/[^\s,;|"]+/g) ?? [];
  return words.flatMap((word) => {
    if (words.length > 1 && /^(?:[+-]?\d\.0+|[+-]1)$/.test(word)) return [String(Number(word))];
    return isMark(word) && word !== "-1" ? [word] : [...word];
  });
}

/** The marks of a board whose free cells show their numbers, as prompts for a move, with blanks in their place. */
export function unnumbered(marks: readonly string[]): string[] | undefined {
  const isStone = (mark: string): boolean => /^[xo❌⭕]$/.test(mark);
  const countsFrom = (first: number): boolean => marks.every((mark, at) => isStone(mark) || mark === `${at + first}`);
  const isNumbered =
    (marks.some(isStone) || marks.length > 8) && !marks.every(isStone) && (countsFrom(1) || countsFrom(0));
  return isNumbered ? marks.map((mark) => (isStone(mark) ? mark : "")) : undefined;
}

export interface Legend {
  /** The marks of the two sides as they are drawn, with the one that usually begins first. */
  readonly drawn: readonly [string, string];
  /** Their plain names, such as "red" and "yellow". */
  readonly names: readonly [string, string];
  /** How many more stones the first mark has. */
  readonly lead: number;
  readonly hasDigits: boolean;
  /** The stone that a mark, or another name for it, stands for. */
  stoneOf(mark: string): number;
}

/** The marks that the user gave. A colour or an emoji keeps its other names, by which a caption may call it. */
function schemeOf(given: readonly string[]): Scheme {
  const [first, second] = [given[0], given[1]].map((mark) => {
    const names = (!/^[\w-]{1,2}$/.test(mark) && SIDES.findLast((side) => side.includes(mark))) || [mark];
    return names.filter((name) => name === mark || !given.includes(name));
  });
  return { first, second, blank: [given[2]] };
}

/** Each way to give the marks their roles, with one mark to a role. */
export function legendsOf(marks: readonly string[], given?: readonly string[]): Legend[] {
  const symbols = [...new Set(marks)];
  const count = (mark: string): number => marks.filter((other) => other === mark).length;
  const schemes = given ? [schemeOf(given)] : SCHEMES;
  return schemes.flatMap(({ first, second, blank }): Legend[] => {
    const [x, o] = [first, second].map((side) => side.find((mark) => (given ?? symbols).includes(mark)) ?? side[0]);
    const [empty = "", ...others] = symbols.filter((mark) => mark !== x && mark !== o);
    if (others.length > 0 || !((given ? empty === "" : isEmptyMark(empty)) || blank.includes(empty))) return [];
    const stoneOf = (mark: string): number => STONES[1 + [first, second].findIndex((side) => side.includes(mark))];
    const names = [first[0], second[0]] as const;
    return [{ drawn: [x, o], names, lead: count(x) - count(o), hasDigits: /\d/.test(x + o), stoneOf }];
  });
}

export function areMarks(marks: readonly string[]): boolean {
  return legendsOf(marks).length > 0;
}

/** The legend under which the two sides could have taken turns, if there is one. */
export function fairLegendOf(marks: readonly string[], given?: readonly string[]): Legend | undefined {
  return legendsOf(marks, given).find(({ lead }) => Math.abs(lead) <= 1);
}

export function legendOf(rows: readonly string[][], given?: readonly string[]): Legend {
  const marks = rows.flat();
  const legend = fairLegendOf(marks, given) ?? legendsOf(marks, given)[0];
  if (legend) return legend;
  const isStrange = (mark: string): boolean => !(given?.includes(mark) ?? isMark(mark));
  const row = rows.findIndex((cells) => cells.some(isStrange));
  const [empty, other] = new Set(marks.filter(isEmptyMark));
  let fault = `the diagram mixes the marks ${[...new Set(marks)].join(" ")}`;
  if (row >= 0) fault = `row ${row + 1} from the top has "${rows[row].find(isStrange)?.slice(0, 20)}"`;
  else if (other !== undefined) fault = `both "${empty}" and "${other}" would be empty cells`;
  return refusePosition(
    `${fault}: use one mark for each side and one for an empty cell, such as x, o and a dot, or say what they mean with \`marks\``,
  );
}
