// Which games a survey takes in.

import { refuseOption, requireOneOf } from "../../errors.js";
import type { GameOptions } from "../../rules/games/options.js";

const RULES = ["misere", "cylinder", "popout"] as const;
const MAX_GAMES = 10_000;

/** A list, or its items in text with commas between. */
type List<Item> = Item | readonly Item[] | string;

export interface SurveyGames extends Pick<GameOptions, "misere" | "cylinder" | "popout"> {
  /** `connect4` (the default), `mnk` or `tictactoe`. */
  game?: string;
  /** Columns x rows, and perhaps x slices, where each may be a range, as in "4-8x4-6,9x4". */
  size?: List<string>;
  line?: List<number>;
  /** `normal`, `misere`, `cylinder` or `popout`; or several at once, as in `misere+cylinder`. */
  variant?: List<string>;
}

/** One game of a survey. */
export interface Combination {
  size: string;
  line: number;
  variant: string;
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

/** The numbers of "4" or "4-8"; none if the text is neither. */
function numbersOf(text: string): number[] {
  const [, from, to = from] = /^\s*(\d{1,4})\s*(?:[-–]\s*(\d{1,4})\s*)?$/.exec(text) ?? [];
  const length = from === undefined ? 0 : Math.abs(Number(to) - Number(from)) + 1;
  return Array.from({ length }, (_, index) => Math.min(Number(from), Number(to)) + index);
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

export function combinationsOf(games: SurveyGames): Combination[] {
  const game = requireOneOf("the game of a survey", String(games.game ?? "connect4").toLowerCase(), [
    "connect4",
    "mnk",
    "tictactoe",
  ]);
  const hasGravity = game === "connect4";
  const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];
  const sizes = distinct(itemsOf(games.size ?? (hasGravity ? "4-7x4-6" : "3-5x3-5")).flatMap(sizesOf));
  const lines = distinct(itemsOf(games.line ?? (hasGravity ? 4 : 3)).flatMap(linesOf));
  const variants = distinct(itemsOf(games.variant ?? "normal").map((text) => variantOf(text, games)));
  requireFew(sizes.length * lines.length * variants.length);
  return variants.flatMap((variant) => lines.flatMap((line) => sizes.map((size) => ({ size, line, variant }))));
}

export function gameOptionsOf({ size, line, variant }: Combination, game?: string): GameOptions & { game?: string } {
  return { game, size, line, ...Object.fromEntries(RULES.map((rule) => [rule, variant.includes(rule)])) };
}
