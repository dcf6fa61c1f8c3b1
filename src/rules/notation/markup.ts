// What chat programs, terminals and Markdown put around a text, and no reader of it sees.

import { isColumnLabels } from "./labels.js";
import { isMark } from "./marks.js";

const DIGITS = "zero one two three four five six seven eight nine keycap_ten".split(" ");
const SHORTCODE = /<?:(?:large_)?([a-z_]+?)(?:_large|_medium)?(_circle|_square)?:(?:\d+>)?/gi;
const PICTURE = /\[?!\[([^\]\n]*)\]\(([^)\n]*)\)(?:\]\([^)\n]*\))?|<img\b[^<>]*?\bsrc="([^"]*)"[^<>]*>/g;
const SHAPES: Record<string, string[]> = { _circle: [..."🔴🟡🔵⚪⚫"], _square: [..."🟥🟨🟦⬜⬛"] };
const COLOURS = ["red", "yellow", "blue", "white", "black"];
// biome-ignore lint/suspicious/noControlCharactersInRegex: A terminal's colours begin with an escape.
const UNSEEN = /\u001b\[[\d;]*m|\ufe0f|\u20e3|[\u200b\u2060]|^ *(?:```|~~~)\w* *$|`|^(?:> ?)+/gm;

function emojiOf(code: string, name: string, shape?: string): string {
  if (shape) return SHAPES[shape.toLowerCase()][COLOURS.indexOf(name)] ?? code;
  if (DIGITS.includes(name)) return `${DIGITS.indexOf(name)} `;
  return isMark(name) && name !== "_" ? `${name} ` : code;
}

/** A picture stands for the mark in its description or its file's name, or else for that name. */
function markOfPicture(description: string, address: string): string {
  const name = address.replace(/^.*\/|\.\w+(?:[?\s].*)?$/g, "");
  const words = `${description} ${name}`.toLowerCase().match(/[a-z\d]+/g);
  return ` ${words?.find(isMark) ?? name} `;
}

/** Writes x, o and _ for marks that the user has explained, wherever they stand in a run or between bars. */
export function withUsualMarks(text: string, marks: readonly string[]): string {
  const longestFirst = marks.filter(Boolean).toSorted((a, b) => b.length - a.length);
  const mark = longestFirst.map((one) => one.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  const run = new RegExp(
    `(?<![\\w-])(?:${mark})(?:[ \\t,;|"']*(?:${mark}))+(?!\\w)|(?<=\\| *)(?:${mark})(?= *\\|)`,
    "giu",
  );
  const rewrite = (cells: string): string =>
    cells.replace(new RegExp(mark, "giu"), (one) => "xo_"[marks.indexOf(one.toLowerCase())]);
  return text.replace(/^.+$/gm, (line) => (isColumnLabels(line) ? line : line.replace(run, rewrite)));
}

export function withoutMarkup(text: string): string {
  return text
    .replace(PICTURE, (_, description, address, source) => markOfPicture(description ?? "", address ?? source))
    .replace(/(?:\\r)?\\n(?![^[{]*[\]}])|<br ?\/?>/gi, "\n")
    .replace(/^\s*'(.*?)(?:'\s*)?$/s, "$1")
    .replace(/^(?:[^\n]*[ (])?<?(https?:[^\s<>()]+)[>)]?\s*$/i, "$1")
    .replace(UNSEEN, "")
    .replace(/&nbsp;|\u00a0/g, " ")
    .replace(/(?<=\| )\*\*(\w)\*\*/g, "$1")
    .replace(SHORTCODE, (code, name: string, shape?: string) => emojiOf(code, name.toLowerCase(), shape));
}
