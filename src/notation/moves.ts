// One move as people write it.

import { type Game, moveText, type State } from "../games/game.js";
import { cellName } from "../games/grid.js";
import { LineGame } from "../games/line-game.js";
import { PopOut } from "../games/popout.js";
import { refusePosition } from "./options.js";

/** A legal move, or why the text is none. */
export type MoveReading = number | { readonly reason: string };

const LINE_MOVE = /^(?:(\d+)|([a-z])(\d*))$/;
const ZERO = "0".charCodeAt(0);

function isDigit(token: string): boolean {
  return token.length === 1 && token.charCodeAt(0) >= ZERO && token.charCodeAt(0) < ZERO + 10;
}

function readColumn(game: LineGame, column: number, state: Uint8Array): MoveReading {
  if (column < 0) return { reason: "no such column (if columns count from 0, use --columns-from 0 or --zero-based)" };
  if (column >= game.rules.columns) {
    const isRun = column >= 10 && game.rules.columns <= 9;
    return { reason: `no such column${isRun ? " (between separators, a number is one move)" : ""}` };
  }
  return game.landing(state, column) < 0 ? { reason: "the column is full" } : column;
}

function readPopOutMove(game: PopOut, state: Uint8Array, token: string, firstColumn: number): MoveReading {
  const isLegal = (move: number): boolean => game.moves(state).includes(move);
  if (token === "draw") return isLegal(game.drawClaim) ? game.drawClaim : { reason: "the board is not full" };
  const column = Number(token.slice(1)) - firstColumn;
  if (column < 0 || column >= game.rules.columns) return { reason: "no such column" };
  return isLegal(game.popOf(column)) ? game.popOf(column) : { reason: "the bottom stone is not the mover's own" };
}

function readLineMove(game: LineGame, state: Uint8Array, token: string, firstColumn: number): MoveReading {
  const { gravity, columns, rows, popout } = game.rules;
  if (game instanceof PopOut && /^(?:draw|p\d+)$/.test(token)) return readPopOutMove(game, state, token, firstColumn);

  const [, number, letter, row] = LINE_MOVE.exec(token) ?? [];
  const column = letter ? letter.charCodeAt(0) - "a".charCodeAt(0) : Number(number) - firstColumn;
  if (!gravity) {
    if (!row) return { reason: "a move is a cell, such as b2" };
    if (column >= columns || Number(row) < 1 || Number(row) > rows) return { reason: "no such cell" };
    const cell = column * rows + Number(row) - 1;
    return game.landing(state, cell) < 0 ? { reason: "the cell is taken" } : cell;
  }
  if (Number.isNaN(column)) return { reason: "no such column" };
  if (row && popout) return { reason: "PopOut moves are columns, not cells" };
  const move = readColumn(game, column, state);
  if (typeof move !== "number" || !row) return move;
  const landing = cellName(game.rules, game.landing(state, move));
  return landing === token ? move : { reason: `the stone would land on ${landing}` };
}

export function readMove(game: Game, state: State, token: string, columnsFrom: 0 | 1 = 1): MoveReading {
  if (game.result(state) !== undefined) return { reason: "the game is already over" };
  if (game instanceof LineGame) {
    const isColumn = game.rules.gravity && isDigit(token);
    if (isColumn) return readColumn(game, token.charCodeAt(0) - ZERO - columnsFrom, state as Uint8Array);
    return readLineMove(game, state as Uint8Array, token.toLowerCase(), columnsFrom);
  }
  const moves = game.moves(state);
  const texts = moves.map((move) => moveText(game, state, move));
  const loosely = texts.findIndex((text) => text.toLowerCase() === token.toLowerCase());
  const index = texts.includes(token) ? texts.indexOf(token) : loosely;
  if (index >= 0) return moves[index];
  const more = texts.length > 20 ? " ..." : "";
  return { reason: `not a legal move (those are ${texts.slice(0, 20).join(" ")}${more})` };
}

/** Plays moves from the start, each given as text. */
export function playMoves(
  game: Game,
  texts: readonly string[],
  columnsFrom?: 0 | 1,
): { state: State; history: number[] } {
  const state = game.start().slice();
  const history: number[] = [];
  for (const text of texts) {
    const move = readMove(game, state, text, columnsFrom);
    if (typeof move !== "number") {
      const shown = game instanceof LineGame && game.rules.gravity && /^\d+$/.test(text) ? `column ${text}` : text;
      refusePosition(`move ${history.length + 1} (${shown.slice(0, 20)}): ${move.reason}`);
    }
    history.push(move);
    game.play(state, move);
  }
  return { state, history };
}
