// Positions as files and clusters carry them: text that any release can read back.

import { type Game, type Player, type State, stateFrom } from "../games/game.js";
import { LineGame } from "../games/line-game.js";
import { Nim } from "../games/nim.js";
import { parsePosition } from "./parse.js";
import { refusePosition, textOfState } from "./position.js";

function hasSetups(game: Game): boolean {
  return game instanceof LineGame || game instanceof Nim;
}

/** A user's game has no notation for a position without its moves, so the state itself is written. */
export function formatStored(game: Game, state: State): string {
  return hasSetups(game) ? textOfState(game, state) : `[${state.join()}]`;
}

export function isRawState(text: string): boolean {
  return /^\[[-\d,]*\]$/.test(text);
}

/** Reads what `formatStored` wrote, or any canonical text. The position must be unfinished. */
export function parseStored(game: Game, text: string, toMove: Player): State {
  const state =
    isRawState(text) && !hasSetups(game) ? parseRawState(game, text) : parsePosition(game, text, { toMove }).state;
  return game.result(state) === undefined ? state : refusePosition("the game is over");
}

function parseRawState(game: Game, text: string): State {
  const numbers = text.slice(1, -1).split(",").map(Number);
  const state = numbers.length === game.start().length ? stateFrom(game, numbers) : undefined;
  return state && formatStored(game, state) === text ? state : refusePosition("not a state of this game");
}
