// What chat programs, terminals and Markdown put around a text, and no reader of it sees.

import { isMark } from "./marks.js";

const DIGITS = "zero one two three four five six seven eight nine keycap_ten".split(" ");
const SHORTCODE = /<?:(?:large_)?([a-z_]+?)(?:_large|_medium)?(_circle|_square)?:(?:\d+>)?/gi;
const SHAPES: Record<string, string[]> = {
  _circle: [..."🔴🟡🔵⚪⚫"],
  _square: [..."🟥🟨🟦⬜⬛"],
};
const COLOURS = ["red", "yellow", "blue", "white", "black"];
// biome-ignore lint/suspicious/noControlCharactersInRegex: A terminal's colours begin with an escape.
const UNSEEN = /\u001b\[[\d;]*m|\ufe0f|\u20e3|[\u200b\u2060]|^ *(?:```|~~~)\w* *$|`|^(?:> ?)+/gm;

function emojiOf(code: string, name: string, shape?: string): string {
  if (shape) return SHAPES[shape.toLowerCase()][COLOURS.indexOf(name)] ?? code;
  return DIGITS.includes(name) ? `${DIGITS.indexOf(name)} ` : isMark(name) && name !== "_" ? `${name} ` : code;
}

export function withoutMarkup(text: string): string {
  return text
    .replace(/(?:\\r)?\\n(?![^[{]*[\]}])|<br ?\/?>/gi, "\n")
    .replace(/^\s*'(.*?)(?:'\s*)?$/s, "$1")
    .replace(/^(?:[^\n]*[ (])?<?(https?:[^\s<>()]+)[>)]?\s*$/i, "$1")
    .replace(UNSEEN, "")
    .replace(/&nbsp;|\u00a0/g, " ")
    .replace(/(?<=\| )\*\*(\w)\*\*/g, "$1")
    .replace(SHORTCODE, (code, name: string, shape?: string) => emojiOf(code, name.toLowerCase(), shape));
}
