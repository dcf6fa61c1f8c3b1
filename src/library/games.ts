// What takes only the rules of a game, and no threads.

import type { Game, Player } from "../games/game.js";
import { chooseGame } from "../games/load.js";
import type { GameOptions } from "../games/options.js";
import { gameOfStored } from "../games/stored-rules.js";
import { host } from "../host/host.js";
import { START } from "../notation/notation.js";
import { readOptionsOf } from "../notation/options.js";
import { Position, type PositionOptions } from "../notation/position.js";
import { type CountOptions, type Counts, countFrom } from "../trees/count.js";
import { type Proof, parseProof } from "../verifier/json-proof.js";

/** What a proof that has been checked shows. */
export interface Verdict {
  valid: true;
  game: string;
  position: string;
  toMove: Player;
  outcome: Proof["outcome"];
  /** How many were checked. */
  positions: number;
}

/** Loads the game that options choose. As the option `game`, it lets the functions that do not wait use a module. */
export async function loadGame(options: GameOptions = {}): Promise<Game> {
  return chooseGame(options, host.modules);
}

/** Tests a game against the contract, on a sample of its positions. It rejects at the first broken rule. */
export async function checkGame(options: GameOptions = {}): Promise<{ game: string; valid: true; positions: number }> {
  const [game, { checkConformance }] = await Promise.all([loadGame(options), import("../games/conformance.js")]);
  return { game: game.name, valid: true, positions: checkConformance(game) };
}

/** The paths, positions and finished games at each ply from a position. */
export function count(position: Position | string = START, options: PositionOptions & CountOptions = {}): Counts {
  const { game, state } = position instanceof Position ? position : Position.parse(position, options);
  return countFrom(game, state, options);
}

/** Checks a proof, or its JSON text, from the rules alone. It rejects at the first flaw. A user's game must be named. */
export async function verify(
  given: Proof | string,
  options: GameOptions & { columnsFrom?: 0 | 1 } = {},
): Promise<Verdict> {
  const proof = parseProof(given);
  const chosen = await gameOfStored(proof.rules, options, "the proof", host.modules);
  const game = chosen.numberedFrom?.(1) ?? chosen;
  const positions = (await import("../verifier/check-json.js")).checkJson(game, proof);
  const { toMove, outcome } = proof;
  const { text } = Position.stored(game, proof.position, toMove).numberedFrom(readOptionsOf(options).columnsFrom);
  return { valid: true, game: game.name, position: text, toMove, outcome, positions };
}
