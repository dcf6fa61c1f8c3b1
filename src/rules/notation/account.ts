// The reader's one rule: a reading must account for the whole text. Every form comes through here.

import { option, refusePosition } from "../../errors.js";
import { formatSize, type LineRules } from "../games/grid.js";
import type { LineGame } from "../games/line-game.js";
import { type Form, optionsFor } from "./form.js";

const VARIANTS = [
  ["misere", /mis[eè]re|in a row loses/i],
  ["cylinder", /\bcylinder/i],
  ["popout", /\bpop[ -]?out\b/i],
] as const;
const NEGATED = /\b(?:no|non|not|without)\W+\S+|\S+\W+(?:false|off|no|0)\b/gi;
const STATED_SIZE = /(?<![\w.-])(\d\d?) ?[x×] ?(\d\d?)(?![\w×]| x)/i;

/** The rules that a text shows or names must be the game's. */
export function requireRules(form: Form, rules: LineRules): void {
  const { size, line = rules.line, captions = "" } = form;
  const { columns, rows, slices } = rules;
  const isDrawn = "rows" in form;
  if (size && formatSize(size) !== formatSize(isDrawn ? { columns, rows } : rules)) {
    const sides = slices ? `, or ${columns}x${rows} with its slices side by side` : " (columns x rows)";
    const clash = `the ${isDrawn ? "diagram" : "board"} is ${formatSize(size)}, but the game is ${formatSize(rules)}`;
    refusePosition(`${clash}${sides}: see \`size\``, optionsFor(size, line));
  }
  if (line !== rules.line)
    refusePosition(`the position is for lines of ${line}, but the game has lines of ${rules.line}`, { line });
  const [stated, ...sides] = STATED_SIZE.exec(captions) ?? [];
  if (stated && !slices && ![`${columns},${rows}`, `${rows},${columns}`].includes(sides.join()))
    refusePosition(`the text speaks of ${stated}, but the game is ${formatSize(rules)}: see \`size\``);
  const named = captions.replace(NEGATED, "");
  const lacking = VARIANTS.filter(([name, pattern]) => !rules[name] && pattern.test(named)).map(([name]) => name);
  const needs = Object.fromEntries(lacking.map((name) => [name, true]));
  if (lacking.length > 0)
    refusePosition(`the text is for other rules: give ${lacking.map((name) => option(name, true)).join(" ")}`, needs);
  if (rules.gravity && /tic\W?tac\W?toe|noughts|\bmnk\b/i.test(named))
    refusePosition('the text is for other rules: give `game: "tictactoe"`', { game: "tictactoe" });
}

/** What was left beside a position must hold no part of a board. */
export function requireNoRows({ captions = "" }: Form, { columns }: LineRules): void {
  const row = captions.split("\n").find((line) => line.split("|").length > Math.max(columns - 1, 3));
  if (row) refusePosition(`"${row.trim().slice(0, 30)}" may be a row, of marks that are not known: see \`marks\``);
}

/** A list or a mask of legal moves beside a position must agree with it. */
export function requireLegalMoves({ fields = {} }: Form, game: LineGame, state: Uint8Array): void {
  const { gravity, popout } = game.rules;
  if (popout || game.result(state) !== undefined) return;
  const cells = game.symbolRows(state);
  const mask = (gravity ? cells[0] : cells.flat()).map((symbol) => Number(symbol === ".")).join();
  for (const [name, list] of Object.entries(fields)) {
    if (!/(?<!i[ln])(?:legal|valid|available|action.?mask)/.test(name) || !Array.isArray(list)) continue;
    const flags = list.flat().map(Number).join();
    const isMask = flags.length === mask.length && /^[01,]+$/.test(flags);
    if (isMask ? flags !== mask : list.length !== game.moves(state).length)
      refusePosition(`"${name}" does not have the legal moves of the board as it was read: see \`marks\``);
  }
}
