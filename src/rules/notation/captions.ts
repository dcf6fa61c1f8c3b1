// Parts the prose that people write above, below and beside a position from the position itself.

import { refusePosition } from "../../errors.js";
import { opensAsJson } from "./json.js";
import { isColumnLabels } from "./labels.js";
import { LINK } from "./link.js";
import { isNumbered } from "./move-list.js";
import { hasRemark, isTitle, rowsInProse, runsIn } from "./prose.js";

/** A name for what follows on the same line. */
const LABEL = /^\s*(?:current |my )?(?:moves|opening|position|board|grid|state|obs|observation|heaps)\s*[:=]\s*(?=\S)/i;
/** What a board on one line has, and a list of moves has not. */
const SIGN_OF_BOARD = /[x/{]|\.\.|\[\s*\[/i;
const ENDS_IN_MOVES =
  /(?:\b(?:red|yellow|x|o)(?: plays| played)?:? [a-s]?\d\d?[,.]?|\b(?:moves|played)\W+\d\d+|\b[a-s]?\d\d?(?:, ?[a-s]?| [a-s])\d\d?,?)\s*$/i;
const REMARK_AFTER_LIST = /(?<=\],?)\s+(?:<-|←|#)[^\]}"]*$/;

/** The name of a block of a solid board, or of a place along one of its axes. */
const BLOCK_LABEL =
  /\b(?:level|layer|slice|floor|plane|board)[ #]*\d+\b:?|\b[xyz] ?= ?\d+(?:(?<=x ?= ?\d+)[\d ]*)?:?/gi;
/** The sides of a board, alone on a line above it. */
const SIDES = /^ *([3-9]|1\d)[ ,]+([3-9]|1\d) *$(?=\s+.*[xo.-].*\s+.*[xo.-])/im;

interface Captioned {
  readonly lines: string[];
  /** All the prose, which may say whose turn it is. */
  readonly captions: string;
  /** Whether the lines stand evenly, with nothing beside them. */
  readonly isClean: boolean;
}

/** Without the quotes and empty cells that spreadsheets add. */
export function trimmed(line: string): string {
  return /[^\s,;"](?:.*[^\s,;"])?/s.exec(line)?.[0] ?? "";
}

/** A label goes if it names the position. Beside a board, "Moves: 12" is a caption. */
function withoutLabels(lines: string[]): string[] {
  const hasBoard = lines.some(
    (line) => opensAsJson(line.replace(LABEL, "")) || (!hasRemark(line) && runsIn(line).length > 0),
  );
  return lines.map((line) => {
    const rest = line.replace(LABEL, "").replace(REMARK_AFTER_LIST, "");
    return opensAsJson(rest) || !(hasBoard || isTitle(trimmed(rest))) ? rest : line;
  });
}

/** The lines that hold prose. The names and words inside JSON are none. */
function proseIn(lines: string[]): Set<string> {
  const [open, close] = [lines.findIndex(opensAsJson), lines.findLastIndex((line) => /[\]}]|dtype/.test(line))];
  const outside = lines.filter((_, index) => open < 0 || index < open || index > close);
  const rows = lines.filter((line) => runsIn(line).length > 0);
  const isBoard = open >= 0 || (rows.length > 1 && !lines.some((line) => isNumbered(line) && !isTitle(line)));
  return new Set(outside.filter((line) => isTitle(trimmed(line)) || (isBoard && hasRemark(line))));
}

/** Blank lines stand between all rows or between none. Labels may stand apart. */
function areEvenlySpaced(lines: string[]): boolean {
  const text = lines.filter((line) => !isColumnLabels(line)).join("\n");
  const gaps = text.trim().match(/\n\s*\n|\n/g) ?? [];
  return new Set(gaps.map((gap) => gap === "\n")).size < 2;
}

export function withoutCaptions(text: string, isSolid = false): Captioned {
  // The rows of a batch are single lines, and must be quick to read.
  if (/^.*\S$/.test(text)) return { lines: [text.replace(LABEL, "")], captions: "", isClean: true };
  const [sides = "", ...lengths] = SIDES.exec(text) ?? [];
  const labels = [lengths.join("x"), ...((isSolid && text.match(BLOCK_LABEL)) || [])];
  const all = withoutLabels(
    text
      .replace(sides, "")
      .replace(isSolid ? BLOCK_LABEL : "", "")
      .split(/\r\n?|\n/),
  );
  const prose = proseIn(all);
  const rows = rowsInProse(
    all.filter((line) => prose.has(line)),
    all.filter((line) => !prose.has(line)),
  );
  const bare = all.map((line) => rows.get(line) ?? line);
  const [first, last] = [bare.findIndex(trimmed), bare.findLastIndex(trimmed)];
  if (first < 0) return { lines: all.filter(trimmed).slice(-1), captions: "", isClean: true };

  // Prose inside a position, or that may go on with its moves, stays to be refused.
  const areMoves = first === last && (LINK.test(trimmed(bare[first])) || !SIGN_OF_BOARD.test(bare[first]));
  const goesOn = (line: string): boolean =>
    areMoves ? !/^\D*\?\s*$/.test(line) : isNumbered(bare[first].trim()) && /^\s*\d+[.):]/.test(line);
  const lines = all.map((line, index) => bare[index] || (index > first && (index < last || goesOn(line)) ? line : ""));
  // Blank cells below the last title may be a row.
  const top = all.slice(0, first).findLastIndex(trimmed) + 1;
  if (areMoves && ENDS_IN_MOVES.test(all[first - 1] ?? "")) {
    refusePosition("the moves may begin in the line of prose above them: put them all on one line");
  }
  return {
    lines: lines.slice(top).filter((line) => /[\S\t]/.test(line)),
    captions: [...labels, ...[...rows].map(([line, row]) => line.replace(row, " "))].join("\n"),
    isClean: ![...rows.values()].some(Boolean) && areEvenlySpaced(lines),
  };
}
