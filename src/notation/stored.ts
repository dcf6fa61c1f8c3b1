// Positions as files and clusters carry them. They are read strictly, so that no later guess can change their meaning.

import { type Game, type Player, type State, stateFrom } from "../games/game.js";
import { FIRST, isScored, LineGame, SECOND } from "../games/line-game.js";
import { Nim } from "../games/nim.js";
import { parseHeaps } from "./heaps.js";
import { playMoves } from "./moves.js";
import { refusePosition } from "./options.js";
import { type Position, positionAt, START, textOfState } from "./position.js";
import { stateOfStones } from "./setup.js";

const DIAGRAM = /^[.xo/]+$/;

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

function parseRawState(game: Game, text: string): State {
  const numbers = text.slice(1, -1).split(",").map(Number);
  const state = numbers.length === game.start().length ? stateFrom(game, numbers) : undefined;
  return state && formatStored(game, state) === text ? state : refusePosition("not a state of this game");
}

function parseStones(game: LineGame, text: string): Uint8Array {
  const { columns, rows } = game.rules;
  const stones = new Uint8Array(game.cells);
  let isBoard = text.length === rows * (columns + 1) - 1;
  for (let row = 0, at = 0; row < rows && isBoard; row++, at++) {
    for (let cell = rows - 1 - row; cell < game.cells; cell += rows, at++) {
      if (text[at] !== ".") stones[cell] = text[at] === "x" ? FIRST : SECOND;
      isBoard &&= text[at] !== "/";
    }
    isBoard &&= (text[at] ?? "/") === "/";
  }
  return isBoard ? stones : refusePosition("not a board of this size");
}

function parseCanonical(game: Game, text: string, toMove: Player): { state: State; history?: number[] } {
  if (game instanceof Nim) return { state: parseHeaps(game, text, toMove) };
  const isLineGame = game instanceof LineGame;
  if (isLineGame && DIAGRAM.test(text)) return { state: stateOfStones(game, parseStones(game, text), toMove) };
  const isRun = isLineGame && game.rules.columns <= 9 && /^\d+$/.test(text);
  const played = playMoves(game, text === START ? [] : text.split(isRun ? "" : ","));
  return game.toMove(played.state) === toMove ? played : refusePosition(`it is not the ${toMove} player's turn`);
}

/** Most of a book is runs of digits. A line stays once it is made, so it is enough to look for one at the end. */
function dropAll(game: Game, text: string, toMove: Player): State | undefined {
  if (!isScored(game) || !game.rules.gravity || game.rules.columns > 9) return undefined;
  const stones = new Uint8Array(game.cells);
  for (let ply = 0; ply < text.length; ply++) {
    const column = text.charCodeAt(ply) - "1".charCodeAt(0);
    const cell = column >= 0 && column < game.rules.columns ? game.landing(stones, column) : -1;
    if (cell < 0) return undefined;
    stones[cell] = ply % 2 === 0 ? FIRST : SECOND;
  }
  return (text.length % 2 === 0) === (toMove === "first") ? game.setUp(stones, toMove) : undefined;
}

/** Reads the canonical text of a position, with columns from 1. */
export function parseStoredPosition(game: Game, text: string, toMove: Player): Position {
  const { state, history } = parseCanonical(game, text, toMove);
  return positionAt(game, state, history);
}

/** Reads canonical text, or what `formatStored` wrote. The position must be unfinished. */
export function parseStored(game: Game, text: string, toMove: Player): State {
  const isRaw = !hasSetups(game) && isRawState(text);
  const state = isRaw
    ? parseRawState(game, text)
    : (dropAll(game, text, toMove) ?? parseCanonical(game, text, toMove).state);
  return game.result(state) === undefined ? state : refusePosition("the game is over");
}
