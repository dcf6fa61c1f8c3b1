// What takes only the rules of a game, and no threads.

import type { Game } from "../rules/games/game.js";
import { chooseGame } from "../rules/games/load.js";
import type { GameOptions } from "../rules/games/options.js";
import { START } from "../rules/notation/notation.js";
import { Position, type PositionOptions } from "../rules/notation/position.js";
import { host } from "./session/host.js";
import { type CountOptions, type Counts, countFrom } from "./trees/count.js";

/** Loads the game that options choose. As the option `game`, it lets the functions that do not wait use a module. */
export async function loadGame(options: GameOptions = {}): Promise<Game> {
  return chooseGame(options, host.modules);
}

/** Tests a game against the contract, on a sample of its positions. It rejects at the first broken rule. */
export async function checkGame(options: GameOptions = {}): Promise<{ game: string; valid: true; positions: number }> {
  const [game, { checkConformance }] = await Promise.all([loadGame(options), import("../rules/games/conformance.js")]);
  return { game: game.name, valid: true, positions: checkConformance(game) };
}

/** The paths, positions and finished games at each ply from a position. */
export function count(position: Position | string = START, options: PositionOptions & CountOptions = {}): Counts {
  const { game, state } = position instanceof Position ? position : Position.parse(position, options);
  return countFrom(game, state, options);
}
