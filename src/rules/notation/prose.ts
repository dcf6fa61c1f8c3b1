// Tells prose from cells. A line that holds a run of cells is never a mere caption.

import { isBorder, resemblesRow } from "./diagram.js";
import { opensAsJson } from "./json.js";
import { isColumnLabels } from "./labels.js";
import { LINK } from "./link.js";
import { areMarks, isEmptyMark, isMark, marksIn } from "./marks.js";

const WORD = /@?\p{L}{2,}/gu;
const POINTER = /<-|[←⬅👈👉]/u;
/** What a remark is made of: an aside, a time, a pointer, a sign or a word. Between them may stand a run of cells. */
const REMARK =
  /\([^()]*\)|\[?\d\d?(?:[:/-]\d\d)+\]?|<\w+>|@\w+|<[-=]*|[-=]{0,2}>|[←→⬅👈👉:=#]|\/\/|\p{L}{2,}(?:\.{1,3}(?!\.))?/gu;
/** A stone beside a word could belong to the remark, or fill the blank cell at the edge of a row. */
const STONE_OR_WORD = /\|\s*[xo](?:['’]|\s+\p{L}{2})|\p{L}{2}\s+[xo]\s*\|/iu;
/** A word that is repeated is a cell, though of no known mark. */
const REPEATED_WORD = /\b(\p{L}\w+)(?:\W+\1\b){2}/u;
/** A heading such as `--- Turn 3 ---`. */
const ORNAMENT = /^\s*([-_*])\1+ ?\w[^|]*[^-_*\s] ?\1{2,}\s*$/;

/** Prose has a word with a letter that is neither a stone nor a column of any usual board. */
export function isTitle(line: string): boolean {
  if (LINK.test(line) || opensAsJson(line) || isColumnLabels(line) || /^\d+[.):]\s*draw\b/i.test(line)) return false;
  if (/^(?:#|\/\/ )/.test(line)) return true;
  const words = line.match(/\p{L}{3,}/gu) ?? [];
  const marks = marksIn(line.replace(/\d/g, ""));
  if (marks.length > 2 && areMarks(marks)) return false;
  return words.some((word) => /[^a-kxo]/i.test(word) && (!resemblesRow(word) || !/[xo].*[xo]/i.test(word)));
}

/** "Bob" is made of marks too, but cells are in one case unless they are all stones. */
function isCells(word: string): boolean {
  if (isMark(word.toLowerCase()) || /^(?:[xo]+|[ry]+|[bw]+)$/i.test(word)) return true;
  return !/\p{Lu}\p{Ll}/u.test(word) && areMarks(marksIn(word));
}

/** Beside a diagram, where letters are no moves, any word or pointer makes a remark. */
export function hasRemark(line: string): boolean {
  if (areMarks(marksIn(line))) return false;
  return POINTER.test(line) || (!isColumnLabels(line) && !(line.match(WORD) ?? []).every(isCells));
}

function isRun(text: string): boolean {
  return resemblesRow(text) && (marksIn(text).length > 2 || /[|│].*[|│]/.test(text)) && !isColumnLabels(text);
}

export function runsIn(line: string): string[] {
  const isKept = (part: string, at: number): boolean => isCells(part) && line[at + part.length] !== ":";
  return line
    .replace(REMARK, (part, at) => (isKept(part, at) ? part : "\n"))
    .split("\n")
    .filter((piece) => piece.trim() && isRun(piece));
}

function widthOf(text: string): number {
  return [...text.trim().replace(/\s+/g, " ")].length;
}

/**
 * Maps each line of prose to the row of cells that it holds, or to "". The other lines show what a row looks like.
 * A row that cannot be parted from its remark stays whole, and is refused later.
 */
export function rowsInProse(prose: string[], others: string[]): Map<string, string> {
  const plain = others.filter((line) => line.trim() && isRun(line) && !isBorder(line));
  const models = plain.length > 1 ? plain : [...plain, ...prose.flatMap(runsIn)];
  if (plain.length < 2 && models.length < 3) return new Map(prose.map((line) => [line, ""]));
  const width = models.map(widthOf).sort((a, b) => a - b)[(models.length - 1) >> 1];
  const drawn = new Set(models.flatMap(marksIn));
  const empty = [...drawn].find(isEmptyMark) ?? "\n";

  const isNumber = (run: string): boolean => {
    const marks = marksIn(run.replace(/^\s*\d+\s/, ""));
    const strange = marks.filter((mark) => !drawn.has(mark));
    const mayBeStones = areMarks(marks) && /[012]/.test([...drawn].join());
    return /\d/.test(marks.join()) && 4 * strange.length > marks.length && !mayBeStones;
  };
  const rowIn = (line: string): string => {
    const runs = ORNAMENT.test(line)
      ? []
      : runsIn(line).filter((run) => 3 * widthOf(run) > 2 * width && !isNumber(run));
    if (runs.length === 1 && !STONE_OR_WORD.test(line)) return runs[0];
    const hasStrangeMarks = widthOf(line) === width && !/\S\s\S/.test(line) && line.includes(empty);
    return runs.length > 0 || hasStrangeMarks || REPEATED_WORD.test(line) ? line : "";
  };
  return new Map(prose.map((line) => [line, rowIn(line)]));
}
