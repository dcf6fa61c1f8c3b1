// Whether play could have led to some stones on a board.

import { refusePosition } from "../../errors.js";
import type { Player } from "./game.js";
import { cellName } from "./grid.js";
import { EMPTY, FIRST, type LineGame, rivalOf, SECOND } from "./line-game.js";

function floatingCell({ rules }: LineGame, stones: Uint8Array): number {
  if (!rules.gravity) return -1;
  for (let cell = 1; cell < stones.length; cell++) {
    if (stones[cell] !== EMPTY && stones[cell - 1] === EMPTY && cell % rules.rows > 0) return cell;
  }
  return -1;
}

function checkCounts(game: LineGame, stones: Uint8Array, toMove: Player): void {
  const first = game.count(stones, FIRST);
  const second = game.count(stones, SECOND);
  const counted = first === second ? "first" : "second";
  if (first !== second && first !== second + 1) {
    refusePosition(
      `impossible stone counts: the first player has ${first} and the second has ${second} (if the marks mean something else, give \`marks\`)`,
    );
  }
  if (toMove !== counted) refusePosition(`the stone counts put the ${counted} player on move, not the ${toMove}`);
}

function checkLines(game: LineGame, state: Uint8Array): void {
  const mover = state[game.cells];
  if (game.rules.popout || game.result(state) === undefined || !game.hasLine(state, mover)) return;
  if (game.hasLine(state, rivalOf(mover))) refusePosition("both players have a line");
  refusePosition(`the ${game.toMove(state)} player has a line, but the other has moved since`);
}

/** The state with these stones, numbered up each column, if it is a legal one. */
export function stateOfStones(game: LineGame, stones: Uint8Array, toMove: Player): Uint8Array {
  const floating = floatingCell(game, stones);
  if (floating >= 0) {
    const hint = floatingCell(game, stones.toReversed()) < 0 ? " (the top row must come first)" : "";
    refusePosition(`the stone on ${cellName(game.rules, floating)} is floating: the cell below it is empty${hint}`);
  }
  if (!game.rules.popout) checkCounts(game, stones, toMove);
  const state = game.setUp(stones, toMove);
  checkLines(game, state);
  return state;
}
