// A list of moves in text, split into its moves.

import { refusePosition } from "../../errors.js";
import type { LineRules } from "../games/grid.js";
import { refuseCoordinates } from "./json-forms.js";
import type { Numbering } from "./options.js";

const SEPARATOR = /[\s,;]+/;
/** People also join moves with these. A dash before a number alone would be a minus sign. */
const JOINER = /(?<=\w)\s*(?:[_|→]|-?>)\s*(?=\w)|(?<=\w)(?:-| - )(?=\w)/g;
const MOVE_NUMBER = /(?:^|[\s,;]+)(\d+)[.):]/;
const GAME_RESULT = /\s(?:1-0|0-1|1\/2-1\/2|½-½|\*)$/;

/** Whether the moves are numbered, as in `1. d1 d2 2. e1`. A lone `1.4` is more likely a decimal. */
export function isNumbered(text: string): boolean {
  return /^1[.):][\s,;]*\w/.test(text) && !/^1\.\d+$|^[012.]+(?:[\n/][012.]+)*$/.test(text);
}

function numberedMoves(text: string): string[] {
  const [, ...parts] = text.replace(GAME_RESULT, "").split(MOVE_NUMBER);
  const turns = parts.filter((_, index) => index % 2 === 1).map((turn) => turn.split(SEPARATOR).filter(Boolean));
  const perTurn = Math.min(turns[0].length, 2);
  for (const [index, { length }] of turns.entries()) {
    const number = parts[2 * index];
    if (Number(number) !== index + 1) refusePosition(`the move numbers go from ${index} to ${number}`);
    const isUnfinished = index === turns.length - 1 && length < perTurn;
    if (length !== perTurn && !isUnfinished) refusePosition(`number ${number} has ${length} moves, not ${perTurn}`);
  }
  return turns.flat();
}

/** Moves in any game: what stands between separators. */
export function wordsOf(text: string): string[] {
  if (/(?:^|[\s,;])\d+\s+\d/.test(text)) refusePosition("separate numeric moves with commas, not spaces");
  return text.split(SEPARATOR).filter(Boolean);
}

/** Moves in a line game, where short ones need no separator. */
export function splitMoves(text: string, board: LineRules & Numbering): string[] {
  const { gravity, columns, rows, popout, cellsFrom } = board;
  if (isNumbered(text)) return numberedMoves(text);
  if (/^\d{1,3}(?:[,.\s]\d{3})+$/.test(text)) {
    refusePosition("the moves were written as a number with thousands separators: store them as text");
  }
  if (!gravity && cellsFrom === undefined && /^\(?-?\d+\s*[,;]\s*-?\d/.test(text)) refuseCoordinates();
  const words = wordsOf(text.replace(JOINER, ","));
  // Between separators, "10" is one number even on a narrow board: it is never read as 1 and 0.
  const areDigits = gravity ? columns <= 9 : columns * rows <= 9;
  const digits = areDigits && words.length === 1 ? "\\d" : "\\d+";
  const move = new RegExp(`${popout ? `draw|p${digits}|` : ""}[a-z]\\d*|${digits}|.`, "giu");
  return words.flatMap((word) => word.match(move) ?? []);
}
