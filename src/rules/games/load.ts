// From options, or from a spec, to the game itself.

import { ArbreError, asArbreError, messageOf, refuseOption } from "../../errors.js";
import type { Game, GameSpec } from "./game.js";
import { guarded } from "./guard.js";
import { LineGame } from "./line-game.js";
import { Nim } from "./nim.js";
import { builtInSpecOf, type GameOptions, isModuleName, parametersOf, refuseRules } from "./options.js";
import { PopOut } from "./popout.js";
import { WatchedParameters } from "./unread-parameters.js";

/** How a host finds users' modules. */
export interface Modules {
  /** A path or URL that means the same on every thread. */
  locate(name: string): string;
  /** The SHA-256 of the source. */
  hash(location: string): Promise<string>;
  /** The default export. The hash gets past a cache of an older text. */
  import(location: string, sha256: string): Promise<unknown>;
}

const MAX_REMEMBERED = 32;
/** A line game takes longer to set up than a position takes to parse. */
const builtInGames = new Map<string, Game>();
const guardedGames = new WeakMap<object, Game>();

function builtInGame(spec: GameSpec & { kind: "line" | "nim" }): Game {
  if (spec.kind === "nim") return new Nim(spec.misere);
  const key = JSON.stringify(spec);
  const game = builtInGames.get(key) ?? (spec.rules.popout ? new PopOut(spec.rules) : new LineGame(spec.rules));
  if (builtInGames.size === MAX_REMEMBERED) builtInGames.clear();
  builtInGames.set(key, game);
  return game;
}

/** The game that options choose, unless that takes the loading of a module. */
export function gameOf(options: GameOptions): Game {
  const { game } = options;
  if (isModuleName(game)) refuseOption("a module must be loaded first: pass { game: await loadGame(options) }");
  if (typeof game !== "object" || game === null)
    return builtInGame(builtInSpecOf(options) as GameSpec & { kind: "line" });
  refuseRules({ ...options, margin: options.margin && !game.isForMargin }, "a game that is loaded already");
  if (game.spec) return game;
  if (!guardedGames.has(game)) guardedGames.set(game, guarded(game, "the game"));
  return guardedGames.get(game) as Game;
}

async function importGame(spec: GameSpec & { kind: "module" }, modules: Modules, mustReadAll = false): Promise<Game> {
  const { location, sha256, parameters } = spec;
  // All threads must get the same rules.
  if ((await modules.hash(location)) !== sha256)
    throw new ArbreError("BAD_GAME", `${location} was edited while it was in use`);
  const watched = new WatchedParameters(parameters);
  let exported: unknown;
  try {
    exported = await modules.import(location, sha256);
    if (typeof exported === "function") exported = await exported(watched.values);
    else refuseRules({ ...parameters, margin: false }, "a module that exports a game, not a function of its options");
  } catch (error) {
    // A plain Error is how a module refuses its parameters, and its stack would tell the user nothing.
    if (typeof exported === "function" && (error as Error | undefined)?.constructor === Error)
      throw new ArbreError("BAD_GAME", `${location} failed to load: ${messageOf(error)}`, { cause: error });
    const hint = error instanceof SyntaxError ? " (`node --check` shows where)" : "";
    throw asArbreError(error, "BAD_GAME", `${location} failed to load${hint}:\n`, location);
  }
  if (typeof exported !== "object" || exported === null) {
    throw new ArbreError(
      "BAD_GAME",
      `${location} must have a game object as its default export, or a function that gives one`,
    );
  }
  const game = guarded(exported as Game, location, spec);
  if (mustReadAll) watched.requireRead(game, location);
  return game;
}

export async function gameOfSpec(spec: GameSpec, modules: Modules): Promise<Game> {
  return spec.kind === "module" ? importGame(spec, modules) : builtInGame(spec);
}

/**
 * Bad options throw at once. Only the loading of a module is put off.
 * @param areStored whether a file has the options, which must open even if the module passes over some
 */
export function chooseGame(options: GameOptions, modules: Modules, areStored = false): Promise<Game> {
  const spec = typeof options.game === "object" ? options.game?.spec : undefined;
  if (options.margin && spec?.kind === "module" && !spec.parameters.margin) {
    refuseRules({ ...options, margin: false }, "a game that is loaded already");
    return importGame({ ...spec, parameters: parametersOf({ ...spec.parameters, margin: true }) }, modules);
  }
  if (!isModuleName(options.game)) return Promise.resolve(gameOf(options));
  const parameters = parametersOf(options);
  const location = modules.locate(options.game);
  return modules
    .hash(location)
    .then((sha256) => importGame({ kind: "module", location, sha256, parameters }, modules, !areStored));
}

export function specOf(game: Game): GameSpec {
  if (game.spec) return game.spec;
  refuseOption("each thread loads the game for itself, so `game` must be the path of its module");
}

export function isSameGame(a: Game, b: Game): boolean {
  return a === b || (a.spec !== undefined && JSON.stringify(a.spec) === JSON.stringify(b.spec));
}

export function isStandardConnectFour(game: Game): boolean {
  return isSameGame(game, gameOf({}));
}
