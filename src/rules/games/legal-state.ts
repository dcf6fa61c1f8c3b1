// Whether play could have led to some stones on a board.

import { refusePosition } from "../../errors.js";
import type { Game, Player, State } from "./game.js";
import { cellName } from "./grid.js";
import { EMPTY, FIRST, isScored, type LineGame, rivalOf, SECOND } from "./line-game.js";

function floatingCell({ rules }: LineGame, stones: Uint8Array): number {
  if (!rules.gravity) return -1;
  for (let cell = 1; cell < stones.length; cell++) {
    if (stones[cell] !== EMPTY && stones[cell - 1] === EMPTY && cell % rules.rows > 0) return cell;
  }
  return -1;
}

/** Who is to move by the numbers of stones, if the sides could have taken turns. */
function moverByCounts(game: LineGame, stones: Uint8Array): Player | undefined {
  const lead = game.count(stones, FIRST) - game.count(stones, SECOND);
  return (["first", "second"] as const)[lead];
}

/** Whether the counts or the turn are such as no play from the start gives. In PopOut any are. */
export function isSetUp(game: Game, state: State): boolean {
  if (!isScored(game)) return false;
  return moverByCounts(game, state as Uint8Array) !== game.toMove(state as Uint8Array);
}

function checkCounts(game: LineGame, stones: Uint8Array, toMove: Player): void {
  const counted = moverByCounts(game, stones);
  if (!counted) {
    const counts = `the first player has ${game.count(stones, FIRST)} and the second has ${game.count(stones, SECOND)}`;
    refusePosition(
      `impossible stone counts: ${counts} (if the marks mean something else, give \`marks\`; for a handicap, give \`setup\`)`,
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

/** The state with these stones, numbered up each column, if it is a legal one. A set-up may have any counts. */
export function stateOfStones(game: LineGame, stones: Uint8Array, toMove: Player, setup = false): Uint8Array {
  const floating = floatingCell(game, stones);
  if (floating >= 0) {
    const hint = floatingCell(game, stones.toReversed()) < 0 ? " (the top row must come first)" : "";
    refusePosition(`the stone on ${cellName(game.rules, floating)} is floating: the cell below it is empty${hint}`);
  }
  if (!game.rules.popout && !setup) checkCounts(game, stones, toMove);
  const state = game.setUp(stones, toMove);
  checkLines(game, state);
  return state;
}
