// The prose that people write above and below a position.

import { resemblesRow } from "./diagram.js";
import { opensAsJson } from "./json.js";
import { isColumnLabels } from "./labels.js";
import { areMarks, marksIn } from "./marks.js";

export const LINK = /^(?:https?:\/\/|\S*[?&]pos=)/i;
const CODE_FENCE = /^\s*(?:```|~~~)/;
/** A name for what follows on the same line. */
const LABEL = /^\s*(?:moves|position|board|grid|state|obs|observation|heaps)\s*(?::|=)\s*(?=\S)/i;
const WHO = "(x|o|red|yellow|black|white)";
const TURN = new RegExp(
  `\\b${WHO}(?:['’]s turn| (?:is )?to (?:move|play))|(?:to move|to play|turn|next(?: player)?) ?: ?${WHO}\\b`,
  "i",
);

export interface Captioned {
  readonly lines: string[];
  /** The mark that a caption says is to move. */
  readonly markToMove?: string;
}

/** Without the quotes and empty cells that spreadsheets add. */
export function trimmed(line: string): string {
  return /[^\s,;"](?:.*[^\s,;"])?/s.exec(line)?.[0] ?? "";
}

/** Prose has a word with a letter that is neither a stone nor a column of any usual board. */
export function isTitle(line: string): boolean {
  if (LINK.test(line) || opensAsJson(line) || isColumnLabels(line) || /^\d+[.):]\s*draw\b/i.test(line)) return false;
  if (/^(?:#|\/\/ )/.test(line)) return true;
  const words = line.match(/\p{L}{3,}/gu) ?? [];
  const marks = marksIn(line.replace(/\d/g, ""));
  if (marks.length > 2 && areMarks(marks)) return false;
  return words.some((word) => /[^a-kxo]/i.test(word) && (!resemblesRow(word) || !/[xo].*[xo]/i.test(word)));
}

function isContent(line: string): boolean {
  return trimmed(line) !== "" && !isTitle(trimmed(line));
}

export function withoutCaptions(text: string): Captioned {
  const all = text.split(/[\r\n]+/).filter((line) => /[\S\t]/.test(line) && !CODE_FENCE.test(line));
  const unlabelled = all.map((line) => (opensAsJson(line.replace(LABEL, "")) ? line.replace(LABEL, "") : line));
  const [first, last] = [unlabelled.findIndex(isContent), unlabelled.findLastIndex(isContent)];
  if (first < 0)
    return {
      lines: all
        .filter(trimmed)
        .slice(-1)
        .map((line) => line.replace(LABEL, "")),
    };

  // Rows of blank cells may be the board's own.
  const isCaption = (line: string, index: number): boolean =>
    (index < first || (index > last && last > first && !opensAsJson(unlabelled[first]))) && trimmed(line) !== "";
  const turn = TURN.exec(all.filter(isCaption).join("\n"));
  const top = all.slice(0, first).findLastIndex(trimmed) + 1;
  return {
    lines: unlabelled.filter((line, index) => index >= top && !isCaption(line, index)),
    markToMove: (turn?.[1] ?? turn?.[2])?.toLowerCase(),
  };
}
