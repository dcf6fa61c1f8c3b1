// A setup is a picture that has been read but not yet judged. Here it becomes a position.

import type { Player } from "../games/game.js";
import { cellName } from "../games/grid.js";
import { EMPTY, FIRST, type LineGame, rivalOf, SECOND } from "../games/line-game.js";
import { formatDiagram, type Position, type ReadOptions, refusePosition } from "./position.js";

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

export interface Setup {
  readonly size?: Size;
  readonly line?: number;
  readonly toMove?: Player;
  /** The content of each cell, on a board of the size that applies. */
  stones(size: Size): Uint8Array;
}

function sideToMove(game: LineGame, stones: Uint8Array, stated: Player | undefined): Player {
  const [first, second] = [game.count(stones, FIRST), game.count(stones, SECOND)];
  // Each ply adds a stone or pops one, so the total's parity tells, unless the other side began.
  const counted = (first + second) % 2 === 0 ? "first" : "second";
  if (game.rules.popout) return stated ?? counted;
  if (first !== second && first !== second + 1) {
    refusePosition(`impossible stone counts: the first player (x) has ${first} and the second (o) has ${second}`);
  }
  if (stated && stated !== counted) {
    refusePosition(`the stone counts put the ${counted} player on move, not the ${stated}`);
  }
  return counted;
}

function checkRules(game: LineGame, { size, line }: Setup): void {
  const { columns, rows } = game.rules;
  if (size && (size.columns !== columns || size.rows !== rows)) {
    refusePosition(`the diagram is ${size.columns}x${size.rows}, but the game is ${columns}x${rows} (columns x rows)`);
  }
  if (line !== undefined && line !== game.rules.line) {
    refusePosition(`the position is for lines of ${line}, but the game has lines of ${game.rules.line}`);
  }
}

function checkLines(game: LineGame, state: Uint8Array): void {
  const mover = state[game.cells];
  if (game.rules.popout || !game.hasLine(state, mover)) return;
  if (game.hasLine(state, rivalOf(mover))) refusePosition("both players have a line");
  refusePosition(`the ${game.toMove(state)} player has a line, but the other has moved since`);
}

export function positionOf(game: LineGame, setup: Setup, options: ReadOptions): Position {
  checkRules(game, setup);
  const stones = setup.stones(game.rules);
  const floating = stones.findIndex(
    (stone, cell) => stone !== EMPTY && cell % game.rules.rows > 0 && stones[cell - 1] === EMPTY,
  );
  if (game.rules.gravity && floating >= 0) {
    refusePosition(`the stone on ${cellName(game.rules, floating)} is floating: the cell below it is empty`);
  }
  const state = game.setUp(stones, sideToMove(game, stones, options.toMove ?? setup.toMove));
  checkLines(game, state);
  return { state, text: formatDiagram(game, state) };
}
