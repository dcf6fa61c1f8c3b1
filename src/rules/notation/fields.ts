// The fields beside a position. One that has an option's name, and a value that suits it, is never passed over.

import * as v from "valibot";
import { option } from "../../errors.js";
import { type Entries, GAME_ENTRIES, plainMark, READER_ENTRIES, wholeNumber } from "../../options.js";
import type { Game } from "../games/game.js";
import { widthOf } from "../games/grid.js";
import { storedRulesOf } from "../games/stored-rules.js";

export type Fields = Readonly<Record<string, unknown>>;

/** The game's options, and other programs' names for some. */
const RULE_ENTRIES: Entries = {
  ...GAME_ENTRIES,
  // A column of these names more often numbers the games, or measures something.
  game: v.pipe(v.string(), v.regex(/^(?:connect4|tictactoe|mnk|nim)$|\.[cm]?[jt]s$/)),
  size: v.pipe(v.string(), v.regex(/^\d+x\d+(?:x\d+)?$/)),
  columns: wholeNumber(1),
  rows: wholeNumber(1),
  inarow: wholeNumber(2),
  variant: v.picklist(["normal", "misere", "cylinder", "popout"]),
};
const { columnsFrom, cellsFrom, marks, setup } = READER_ENTRIES;
/** The options that change what a text means. */
export const MEANING_ENTRIES: Entries = { ...RULE_ENTRIES, columnsFrom, cellsFrom, marks, setup };

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value as it is compared. A module counts by its file's name. */
function plainText(value: unknown): string {
  const text = plainMark(isFields(value) ? Object.entries(value).sort() : value).replace(/^.*[\\/](?=.*[jt]s$)/, "");
  const unspaced = text.replace(/\s|\.0$/g, "");
  return unspaced.replaceAll("×", "x").replace("è", "e");
}

export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]|è/g, (character) => (character === "è" ? "e" : ""));
}

/** A table has only text, so a cell is tried as a number and as a switch too. A `margin` of 1 is a number of points. */
function readingsOf(name: string, cell: unknown): unknown[] {
  const text = plainText(cell);
  const switches = name === "margin" ? ["false", "true"] : ["false", "true", "no", "yes", "0", "1"];
  const isOn = switches.includes(text) ? [switches.indexOf(text) % 2 === 1] : [];
  return text === "" ? [] : [Number(text), ...isOn, cell, text];
}

/** For each option, the ways to write the value that it has. */
function valuesInForce(game: Game, options: object): Record<string, unknown[]> {
  const rules = game.spec ? storedRulesOf(game) : {};
  const given = { ...options, columnsFrom: game.firstColumn, ...rules };
  const values = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, [value ?? false]]));
  if (game.spec?.kind === "module") return { ...values, game: [game.spec.location] };
  if (game.spec?.kind !== "line") return values;
  const board = game.spec.rules;
  const variants = (["misere", "cylinder", "popout"] as const).filter((name) => board[name]);
  return {
    ...values,
    game: board.gravity ? ["connect4"] : ["tictactoe", "mnk"],
    size: [rules.size, `${rules.size}x1`],
    columns: [board.columns, widthOf(board)],
    rows: [board.rows],
    inarow: [board.line],
    variant: variants.length > 0 ? variants : ["normal"],
  };
}

/** Says which of some fields asks for other options than those in force, if one does. */
export type OptionCheck = (fields: [name: string, cell: unknown][]) => string | undefined;

export function optionCheck(game: Game, options: object, entries: Entries = MEANING_ENTRIES): OptionCheck {
  const names = new Map(Object.keys(entries).map((name) => [plainName(name), name]));
  const inForce = valuesInForce(game, options);
  return (fields) => {
    for (const [key, cell] of fields) {
      const name = names.get(plainName(key)) ?? "";
      const value = name ? readingsOf(name, cell).find((reading) => v.is(entries[name], reading)) : undefined;
      if (value === undefined || (inForce[name] ?? [false]).map(plainText).includes(plainText(value))) continue;
      const remedy = name in RULE_ENTRIES ? `choose that game, and not ${game.name}` : `give ${option(name)}`;
      return `the field ${key} asks for ${plainText(value).slice(0, 60)}: ${remedy}, or rename it if it is mere data`;
    }
    return undefined;
  };
}
