// One move of a line game, as people write it.

import { cellName, nameOfPlace } from "../games/grid.js";
import type { LineGame } from "../games/line-game.js";
import type { PopOut } from "../games/popout.js";
import type { MoveReading } from "./notation.js";

const LINE_MOVE = /^(?:(\d+)|([a-z])(\d*))$/;

function readColumn(game: LineGame, column: number, state: Uint8Array): MoveReading {
  if (column < 0) return { reason: "no such column (if columns count from 0, use `columnsFrom: 0`)" };
  if (column >= game.rules.columns) {
    if (column >= 10 && game.rules.columns <= 9)
      return { reason: "no such column (between commas, a number is one move)" };
    return { reason: `no such column${column >= 99 ? " (put commas between moves)" : ""}` };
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

export function readLineMove(game: LineGame, state: Uint8Array, text: string, cellsFrom?: 0 | 1): MoveReading {
  const { firstColumn } = game;
  const { gravity, columns, rows, popout } = game.rules;
  if (gravity && text.length === 1 && text >= "0" && text <= "9")
    return readColumn(game, Number(text) - firstColumn, state);
  const isPlace = cellsFrom !== undefined && /^\d+$/.test(text);
  const token = isPlace ? nameOfPlace(game.rules, Number(text) - cellsFrom) : text.toLowerCase();
  if (popout && /^(?:draw|p\d+)$/.test(token)) return readPopOutMove(game as PopOut, state, token, firstColumn);

  const [, number, letter, row] = LINE_MOVE.exec(token) ?? [];
  const column = letter ? letter.charCodeAt(0) - "a".charCodeAt(0) : Number(number) - firstColumn;
  if (!gravity) {
    if (!row) return { reason: `a move is a cell, such as b2${number ? " (for a number, give `cellsFrom`)" : ""}` };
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
