// The options that choose a game, checked.

import { closest, distance } from "fastest-levenshtein";
import { option, refuseOption, requireInteger } from "../../errors.js";
import type { Game, GameParameters, GameSpec, Params } from "./game.js";
import { formatSize, type LineRules, type Size, sizeFrom } from "./grid.js";

const MAX_SIDE = 19;
/** Each column has a letter. */
const MAX_SOLID_COLUMNS = 25;
const LINE_GAMES = ["connect4", "tictactoe", "mnk"];
const MAX_PARAMS_LENGTH = 4000;
export const RULE_OPTIONS = ["size", "line", "misere", "cylinder", "popout", "margin", "params"] as const;

export interface GameOptions {
  /** `connect4` (the default), `tictactoe`, `mnk`, `nim`, the path or URL of a module, or a game that is loaded. */
  game?: string | Game;
  /** Columns x rows, as in "7x6"; or for a solid board, columns x rows x slices, as in "4x4x4". */
  size?: string;
  /** How many stones in a row end the game. */
  line?: number;
  /** Whoever completes a line loses. */
  misere?: boolean;
  /** The left and right edges join. */
  cylinder?: boolean;
  /** A player may remove one of their own stones from the bottom row. */
  popout?: boolean;
  /** Both sides play for the margin, not for speed. It is for a module that has `margin` and `maxMargin`. */
  margin?: boolean;
  /** A module's own parameters: numbers, text or booleans, by name. */
  params?: Params;
}

function parseSize(text: string): Size {
  const [, width, rows, slices = "1"] =
    /^\s*(\d+)\s*[x×]\s*(\d+)\s*(?:[x×]\s*(\d+)\s*)?$/i.exec(text) ??
    refuseOption(`the size must be columns x rows, as in 7x6, or columns x rows x slices, as in 4x4x4, not "${text}"`);
  const size = sizeFrom(
    requireInteger("the number of columns", Number(width), 1, MAX_SIDE),
    requireInteger("the number of rows", Number(rows), 1, MAX_SIDE),
    requireInteger("the number of slices", Number(slices), 1, MAX_SOLID_COLUMNS),
  );
  if (size.columns <= MAX_SOLID_COLUMNS) return size;
  return refuseOption(
    `${formatSize(size)} has ${size.columns} columns in all its slices, and ${MAX_SOLID_COLUMNS} is the most`,
  );
}

function lineLength(line: number): number {
  return requireInteger("the line length", line, 2, 1000);
}

function lineRulesOf(options: GameOptions, gravity: boolean): LineRules {
  const [misere, cylinder, popout] = [options.misere, options.cylinder, options.popout].map(Boolean);
  if (popout && !gravity) refuseOption("PopOut needs gravity, which only connect4 has");
  if (popout && misere) refuseOption("PopOut has no misère form: a pop can complete lines for both players");
  const size = parseSize(options.size ?? (gravity ? "7x6" : "3x3"));
  if (size.slices) refuseRules(options, "three dimensions", ["cylinder", "popout"]);
  return { ...size, line: lineLength(options.line ?? (gravity ? 4 : 3)), gravity, misere, cylinder, popout };
}

export function refuseRules(
  options: GameOptions,
  game: string,
  names: readonly (keyof GameOptions)[] = RULE_OPTIONS,
): void {
  const stated = { ...options, params: paramsOf(options) };
  const given = names.find((name) => stated[name] !== undefined && stated[name] !== false);
  if (given) refuseOption(`${option(given)} has no meaning in ${game}`);
}

/** In order of name, so that equal parameters are stored alike; undefined if there are none. */
export function paramsOf({ params = {} }: GameOptions): Params | undefined {
  if (JSON.stringify(params).length > MAX_PARAMS_LENGTH)
    refuseOption(`the parameters are over ${MAX_PARAMS_LENGTH} characters long`);
  const entries = Object.entries(params).sort(([a], [b]) => (a < b ? -1 : 1));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** For the calls that know only of wins and their distances. */
export function refuseMargin(game: Game, call: string): void {
  if (game.isForMargin) refuseOption(`\`margin\` works in solve, analyze, batch, tree and play, and not in ${call}`);
}

export function isLineGameName({ game = "connect4" }: GameOptions): boolean {
  return typeof game === "string" && LINE_GAMES.includes(game.toLowerCase());
}

export function isModuleName(game: GameOptions["game"]): game is string {
  return typeof game === "string" && /[\\/]|\.[cm]?[jt]s$/.test(game);
}

export function builtInSpecOf(options: GameOptions): GameSpec {
  const { game = "connect4" } = options;
  if (typeof game !== "string") refuseOption("`game` must be a name, or the path of a module");
  const name = game.toLowerCase();
  if ([...LINE_GAMES, "nim"].includes(name)) refuseRules(options, `${name}: it is for modules`, ["margin", "params"]);
  if (isLineGameName(options)) return { kind: "line", rules: lineRulesOf(options, name === "connect4") };
  if (name === "nim") {
    refuseRules(options, "nim", ["size", "line", "cylinder", "popout"]);
    return { kind: "nim", misere: options.misere ?? false };
  }
  const names = [...LINE_GAMES, "nim"];
  const nearest = closest(name, names);
  const hint = distance(name, nearest) <= 4 ? ` (did you mean ${nearest}?)` : "";
  return refuseOption(`there is no game "${game}"${hint}: choose ${names.join(", ")}, or the path of a module`);
}

export function parametersOf(options: GameOptions): Partial<GameParameters> {
  const { size, line, misere, cylinder, popout, margin } = options;
  const params = paramsOf(options);
  const sides = size === undefined ? undefined : parseSize(size);
  if (sides?.slices) refuseOption("a module's size is columns x rows: give it a third side with `params`");
  return {
    ...(sides && { size: formatSize(sides), ...sides }),
    ...(line !== undefined && { line: lineLength(line) }),
    ...(misere && { misere }),
    ...(cylinder && { cylinder }),
    ...(popout && { popout }),
    ...(margin && { margin }),
    ...(params && { params }),
  };
}
