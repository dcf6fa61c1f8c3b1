import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { closest, distance } from "fastest-levenshtein";
import { ArbreError, requireInteger } from "../errors.js";
import { hashOfModule, importGame } from "../node/modules.js";
import type { Game } from "./game.js";
import type { LineRules } from "./grid.js";
import { LineGame } from "./line-game.js";
import { Nim } from "./nim.js";
import { PopOut } from "./popout.js";

const MAX_SIDE = 19;
const LINE_GAMES = ["connect4", "tictactoe", "mnk"];
const OPTION_TYPES = { game: "string", size: "string", misere: "boolean", cylinder: "boolean", popout: "boolean" };
const BOARD_FLAGS = ["size", "line", "cylinder", "popout"] as const;

export interface GameOptions {
  /** `connect4` (the default), `tictactoe`, `mnk`, `nim`, or the path of a module that defines a game. */
  game?: string;
  /** Columns x rows, as in "7x6". */
  size?: string;
  /** How many stones in a row end the game. */
  line?: number;
  /** Whoever completes a line loses. */
  misere?: boolean;
  /** The left and right edges join. */
  cylinder?: boolean;
  /** A player may remove one of their own stones from the bottom row. */
  popout?: boolean;
}

/** A choice of game, checked, as plain data that can go to another thread or into a file. */
export type GameSpec =
  | { readonly kind: "line"; readonly rules: LineRules }
  | { readonly kind: "nim"; readonly misere: boolean }
  | { readonly kind: "module"; readonly path: string; readonly sha256: string };

function refuse(reason: string): never {
  throw new ArbreError("BAD_OPTION", reason);
}

function requireTypes(options: GameOptions): void {
  for (const [name, type] of Object.entries(OPTION_TYPES)) {
    const value = options[name as keyof GameOptions];
    if (value !== undefined && typeof value !== type)
      refuse(`the option ${name} must be a ${type}${name === "game" ? ": a name, or the path of a module" : ""}`);
  }
}

function parseSize(text: string): { columns: number; rows: number } {
  const match = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text);
  if (!match) refuse(`the size must be columns x rows, as in 7x6, not "${text}"`);
  return {
    columns: requireInteger("the number of columns", Number(match[1]), 1, MAX_SIDE),
    rows: requireInteger("the number of rows", Number(match[2]), 1, MAX_SIDE),
  };
}

function lineRulesOf(options: GameOptions, gravity: boolean): LineRules {
  const [misere, cylinder, popout] = [options.misere, options.cylinder, options.popout].map(Boolean);
  if (popout && !gravity) refuse("PopOut needs gravity, which only connect4 has");
  if (popout && misere) refuse("PopOut has no misère form: a pop can complete lines for both players");
  return {
    ...parseSize(options.size ?? (gravity ? "7x6" : "3x3")),
    line: requireInteger("the line length", options.line ?? (gravity ? 4 : 3), 2, 1000),
    gravity,
    misere,
    cylinder,
    popout,
  };
}

function refuseFlags(options: GameOptions, game: string, flags: readonly (keyof GameOptions)[]): void {
  const given = flags.find((flag) => options[flag] !== undefined && options[flag] !== false);
  if (given) refuse(`--${given} has no meaning in ${game}`);
}

export function isLineGameName({ game = "connect4" }: GameOptions): boolean {
  return LINE_GAMES.includes(game.toLowerCase());
}

export function specOf(options: GameOptions): GameSpec {
  requireTypes(options);
  const { game = "connect4" } = options;
  const name = game.toLowerCase();
  if (isLineGameName(options)) return { kind: "line", rules: lineRulesOf(options, name === "connect4") };
  if (name === "nim") {
    refuseFlags(options, "nim", BOARD_FLAGS);
    return { kind: "nim", misere: options.misere ?? false };
  }
  if (/[\\/]|\.[cm]?[jt]s$/.test(game)) {
    refuseFlags(options, "a game from a module", [...BOARD_FLAGS, "misere"]);
    const path = game.startsWith("file:") ? fileURLToPath(game) : resolve(game);
    return { kind: "module", path, sha256: hashOfModule(path) };
  }
  const names = [...LINE_GAMES, "nim"];
  const nearest = closest(name, names);
  const hint = distance(name, nearest) <= 4 ? ` (did you mean ${nearest}?)` : "";
  return refuse(`there is no game "${game}"${hint}: choose ${names.join(", ")}, or the path of a module`);
}

export async function loadGame(spec: GameSpec): Promise<Game> {
  if (spec.kind === "module") return importGame(spec.path, spec.sha256);
  if (spec.kind === "nim") return new Nim(spec.misere);
  return lineGameWith(spec.rules);
}

function lineGameWith(rules: LineRules): LineGame {
  return rules.popout ? new PopOut(rules) : new LineGame(rules);
}

/** The game that options choose, if `isLineGameName` holds of them. */
export function lineGameOf(options: GameOptions): LineGame {
  requireTypes(options);
  return lineGameWith(lineRulesOf(options, (options.game ?? "connect4").toLowerCase() === "connect4"));
}

export function isSameGame(a: GameSpec, b: GameSpec): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

export function isStandardConnectFour(spec: GameSpec): boolean {
  return isSameGame(spec, specOf({}));
}
