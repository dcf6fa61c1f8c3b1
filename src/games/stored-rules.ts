// The rules as files and clusters name them.

import { ArbreError } from "../errors.js";
import { type GameOptions, type GameSpec, isLineGameName, isSameGame, specOf } from "./spec.js";

const MODULE = "module";

/** They never hold a module's path: data does not get to name code to run. */
export interface StoredRules extends GameOptions {
  /** The SHA-256 of a module's source. */
  sha256?: string;
}

export function storedRulesOf(spec: GameSpec): StoredRules {
  if (spec.kind === "module") return { game: MODULE, sha256: spec.sha256 };
  if (spec.kind === "nim") return { game: "nim", misere: spec.misere };
  const { columns, rows, line, gravity, misere, cylinder, popout } = spec.rules;
  return { game: gravity ? "connect4" : "mnk", size: `${columns}x${rows}`, line, misere, cylinder, popout };
}

export function isStoredRules(value: unknown): value is StoredRules {
  const { game, size = "" } = (value ?? {}) as StoredRules;
  return typeof game === "string" && typeof size === "string";
}

export function isForModule({ game }: StoredRules): boolean {
  return game === MODULE;
}

export function areRulesOf(spec: GameSpec, stored: StoredRules): boolean {
  return JSON.stringify(storedRulesOf(spec)) === JSON.stringify(stored);
}

/** The rules as the flags that choose them. */
export function formatRules(stored: StoredRules): string {
  if (isForModule(stored)) return `the game module with SHA-256 ${String(stored.sha256).slice(0, 12)}`;
  const given = Object.entries(stored).filter(([, value]) => value !== false);
  return given.map(([flag, value]) => (value === true ? `--${flag}` : `--${flag} ${value}`)).join(" ");
}

/** The game that `source` is for. Any flags given must agree with it, and must name a user's module. */
export function specOfStored(stored: StoredRules, flags: GameOptions, source: string): GameSpec {
  if (isForModule(stored)) {
    const spec = specOf(flags);
    if (spec.kind === "module") return spec;
    throw new ArbreError("BAD_OPTION", `${source} is for a game from a module: name it with --game`);
  }
  if (!isLineGameName(stored) && stored.game !== "nim")
    throw new ArbreError("BAD_FILE", `${source} is for an unknown game`);
  const spec = specOf(stored);
  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  if (isSameGame(spec, specOf({ ...stored, ...Object.fromEntries(given) }))) return spec;
  throw new ArbreError("BAD_FILE", `${source} is for other rules: ${formatRules(stored)}`);
}
