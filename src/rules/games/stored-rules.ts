// The rules as files and clusters name them.

import * as v from "valibot";
import { ArbreError, option, refuseOption } from "../../errors.js";
import { GAME_ENTRIES } from "../../options.js";
import type { Game } from "./game.js";
import { formatSize } from "./grid.js";
import { chooseGame, gameOf, isSameGame, type Modules, specOf } from "./load.js";
import { type GameOptions, isLineGameName, isModuleName, paramsOf, RULE_OPTIONS } from "./options.js";
import { playDigestOf } from "./play-digest.js";

const MODULE = "module";

/** They never hold a module's path: data does not get to name code to run. */
export interface StoredRules extends GameOptions {
  game?: string;
  /** The SHA-256 of a module's source. */
  sha256?: string;
  /** A digest of how the module plays. Older files have none. */
  plays?: string;
}

export function storedRulesOf(game: Game): StoredRules {
  const spec = specOf(game);
  if (spec.kind === "module")
    return { game: MODULE, sha256: spec.sha256, ...rulesIn(spec.parameters), plays: playDigestOf(game) };
  if (spec.kind === "nim") return { game: "nim", misere: spec.misere };
  const { line, gravity, misere, cylinder, popout } = spec.rules;
  return { game: gravity ? "connect4" : "mnk", size: formatSize(spec.rules), line, misere, cylinder, popout };
}

function rulesIn(options: GameOptions): Omit<GameOptions, "game"> {
  const stated = { ...options, params: paramsOf(options) };
  return Object.fromEntries(
    RULE_OPTIONS.map((name) => [name, stated[name]]).filter(([, value]) => value !== undefined),
  );
}

/** A rule that this arbre does not know passes here, so that its refusal can name it. */
const STORED_RULES = v.objectWithRest(
  { ...v.partial(v.object(GAME_ENTRIES)).entries, game: v.string() },
  v.nullable(v.union([v.string(), v.number(), v.boolean()])),
);

export function isStoredRules(value: unknown): value is StoredRules {
  return v.is(STORED_RULES, value);
}

export function isForModule({ game }: StoredRules): boolean {
  return game === MODULE;
}

export function areRulesOf(game: Game, stored: StoredRules): boolean {
  const own = storedRulesOf(game);
  return JSON.stringify({ ...own, plays: stored.plays && own.plays }) === JSON.stringify(stored);
}

/** The error for a file whose rules are not the game's. */
export function otherRulesError(source: string, stored: StoredRules, game?: Game): ArbreError {
  const reason =
    game && areRulesOf(game, { ...stored, plays: undefined })
      ? "the module's text is the same, but it plays differently, so something that it reads has changed"
      : `${formatRules(stored)}${game?.isForMargin && !stored.margin ? ", without `margin`" : ""}`;
  return new ArbreError("BAD_FILE", `${source} is for other rules: ${reason}`);
}

function flag(name: string, value: unknown): string {
  return value === true ? `--${name}` : `--${name} ${value}`;
}

/** The rules as the options, or the flags, that choose them. */
export function formatRules({ sha256, params = {}, ...stored }: StoredRules, format: typeof flag = option): string {
  const given = Object.entries(isForModule(stored) ? rulesIn(stored) : stored).filter(([, value]) => value !== false);
  return [
    ...(isForModule(stored) ? [`the game module with SHA-256 ${String(sha256).slice(0, 12)}`] : []),
    ...given.map(([name, value]) => format(name, value)),
    ...Object.entries(params).map(([name, value]) => format("params", `${name}=${value}`)),
  ].join(" ");
}

/** The fewest flags that choose a built-in game, but for its size, which is always there. */
export function flagsOf(game: Game): string {
  const { game: name, line, ...rules } = storedRulesOf(game);
  const isConnectFour = name === "connect4";
  return formatRules(
    {
      ...(!isConnectFour && { game: name }),
      ...rules,
      ...(line !== (isConnectFour ? 4 : undefined) && { line }),
    },
    flag,
  );
}

/** Options that name other rules than those of a game in hand must not be passed over. */
export function requireRulesOf(game: Game, options: GameOptions, holder: string, modules: Modules): void {
  const { spec } = game;
  const { game: named } = options;
  const given = rulesIn({ ...options, margin: undefined });
  let own: GameOptions = {};
  if (spec) own = spec.kind === "module" ? rulesIn(spec.parameters) : storedRulesOf(game);
  const isOwn = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) === JSON.stringify(own[name as keyof GameOptions] ?? false);
  const isNamed = isModuleName(named)
    ? spec?.kind === "module" && spec.location === modules.locate(named)
    : named === undefined ||
      isSameGame(game, gameOf(typeof named === "object" ? { game: named } : { ...own, game: named }));
  if (!isNamed || !Object.entries(given).every(isOwn))
    refuseOption(`the options are for other rules than ${holder} has: ${game.name}`);
}

/** The game that `source` is for. Any options given must agree with it, and must name a user's module. */
export async function gameOfStored(
  stored: StoredRules,
  options: GameOptions,
  source: string,
  modules: Modules,
): Promise<Game> {
  const forModules = ["sha256", "plays", "margin", "params"];
  const known = ["game", ...RULE_OPTIONS, ...forModules].filter(
    (key) => isForModule(stored) || !forModules.includes(key),
  );
  const unknown = Object.keys(stored).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    throw new ArbreError("BAD_FILE", `${source} has a rule that this arbre does not know: "${unknown.slice(0, 40)}"`);
  }
  const { game = stored.game } = options;
  const params = { ...stored.params, ...options.params };
  const merged =
    typeof game === "object"
      ? { margin: stored.margin, ...options }
      : { ...rulesIn(stored), ...rulesIn(options), params, game };
  if (isForModule(stored)) {
    if (typeof game === "string" && !isModuleName(game))
      refuseOption(`${source} is for a game from a module: name it with \`game\``);
    const loaded = await chooseGame(merged, modules, true);
    const parameters = loaded.spec ? rulesIn(storedRulesOf(loaded)) : rulesIn(stored);
    if (JSON.stringify(parameters) === JSON.stringify(rulesIn(stored))) return loaded;
    throw otherRulesError(source, stored);
  }
  if (!isLineGameName(stored) && stored.game !== "nim")
    throw new ArbreError("BAD_FILE", `${source} is for an unknown game`);
  if (!isModuleName(game) && isSameGame(gameOf(stored), gameOf(merged))) return gameOf(stored);
  throw otherRulesError(source, stored);
}
