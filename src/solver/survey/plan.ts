// Which games a survey takes in.

import { refuseOption, requireOneOf } from "../../errors.js";
import type { Params } from "../../rules/games/game.js";
import { type GameOptions, isModuleName, refuseRules } from "../../rules/games/options.js";

const RULES = ["misere", "cylinder", "popout"] as const;
const MAX_GAMES = 10_000;

/** A list, or its items in text with commas between. */
type List<Item> = Item | readonly Item[] | string;

export interface SurveyGames extends Pick<GameOptions, "misere" | "cylinder" | "popout"> {
  /** `connect4` (the default), `mnk`, `tictactoe`, or the path of a module. */
  game?: string;
  /** Columns x rows, and perhaps x slices, where each may be a range, as in "4-8x4-6,9x4". */
  size?: List<string>;
  line?: List<number>;
  /** `normal`, `misere`, `cylinder` or `popout`; or several at once, as in `misere+cylinder`. */
  variant?: List<string>;
  /** A module's own parameters. One that is a range or a list, as in "1-4,6" or "first,most", takes each value. */
  params?: Params;
}

/** One game of a survey. A module has only the size, line and parameters that the survey gave. */
export interface Combination {
  size?: string;
  line?: number;
  variant: string;
  params?: Params;
}

function itemsOf(list: List<string | number>): string[] {
  const items = String(list)
    .toLowerCase()
    .split(",")
    .map((item) => item.trim());
  return items.some(Boolean) ? items.filter(Boolean) : [""];
}

function requireFew(count: number): void {
  if (count > MAX_GAMES) refuseOption("a survey may have at most 10,000 games");
}

function numbersBetween(from: number, to: number): number[] {
  const length = Math.abs(to - from) + 1;
  requireFew(length);
  return Array.from({ length }, (_, index) => Math.min(from, to) + index);
}

/** The numbers of "4" or "4-8"; none if the text is neither. */
function numbersOf(text: string): number[] {
  const [, from, to = from] = /^\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?$/.exec(text) ?? [];
  return from === undefined ? [] : numbersBetween(Number(from), Number(to));
}

function sizesOf(text: string): string[] {
  const sides = text.split(/[x×]/).map(numbersOf);
  if (sides.length < 2 || sides.length > 3 || sides.some((side) => side.length === 0))
    refuseOption(`a size must be columns x rows, as in 7x6, 4-8x4-6 or 3x3x2-4, not "${text}"`);
  const [widths, heights, depths = [1]] = sides;
  requireFew(widths.length * heights.length * depths.length);
  return depths.flatMap((slices) =>
    heights.flatMap((rows) => widths.map((width) => `${width}x${rows}${slices === 1 ? "" : `x${slices}`}`)),
  );
}

function linesOf(text: string): number[] {
  const lines = numbersOf(text);
  if (lines.length > 0) return lines;
  refuseOption(`a line length must be a number or a range, as in 4 or 3-5, not "${text}"`);
}

function variantOf(text: string, everywhere: SurveyGames): string {
  const names = text
    .replaceAll("è", "e")
    .split("+")
    .map((name) => requireOneOf("a variant", name.trim(), ["normal", ...RULES]));
  return RULES.filter((rule) => names.includes(rule) || everywhere[rule]).join("+") || "normal";
}

/** What a text lists between commas: words, numbers, and ranges of whole numbers such as "-1-3". */
function valuesOf(text: string): (string | number)[] {
  return text.split(",").flatMap((item): (string | number)[] => {
    const range = /^\s*(-?\d+)\s*[-–]\s*(-?\d+)\s*$/.exec(item);
    if (range) return numbersBetween(Number(range[1]), Number(range[2]));
    return [item.trim() !== "" && Number.isFinite(Number(item)) ? Number(item) : item.trim()];
  });
}

/** Every way to choose one value for each name. The last name varies fastest. */
function productOf(axes: [name: string, values: unknown[]][]): object[] {
  let choices = [{}];
  for (const [name, given] of axes) {
    const values = [...new Set(given)];
    requireFew(choices.length * values.length);
    choices = choices.flatMap((choice) => values.map((value) => ({ ...choice, [name]: value })));
  }
  return choices;
}

function paramChoicesOf(params: Params): object[] {
  return productOf(
    Object.entries(params).map(([name, given]) => [name, typeof given === "string" ? valuesOf(given) : [given]]),
  );
}

function defaultsOf({ game = "connect4", params }: SurveyGames): Pick<SurveyGames, "size" | "line"> {
  if (isModuleName(game)) return {};
  const name = requireOneOf("the game of a survey", String(game).toLowerCase(), ["connect4", "mnk", "tictactoe"]);
  refuseRules({ params }, `${name}: it is for modules`);
  return name === "connect4" ? { size: "4-7x4-6", line: 4 } : { size: "3-5x3-5", line: 3 };
}

export function combinationsOf(games: SurveyGames): Combination[] {
  const defaults = defaultsOf(games);
  const { size = defaults.size, line = defaults.line, variant = "normal", params } = games;
  const axes: [string, unknown[]][] = [["variant", itemsOf(variant).map((text) => variantOf(text, games))]];
  if (params) axes.push(["params", paramChoicesOf(params)]);
  if (line !== undefined) axes.push(["line", itemsOf(line).flatMap(linesOf)]);
  if (size !== undefined) axes.push(["size", itemsOf(size).flatMap(sizesOf)]);
  return productOf(axes) as Combination[];
}

export function gameOptionsOf({ variant, ...rules }: Combination, game?: string): GameOptions & { game?: string } {
  return { game, ...rules, ...Object.fromEntries(RULES.map((rule) => [rule, variant.includes(rule)])) };
}
