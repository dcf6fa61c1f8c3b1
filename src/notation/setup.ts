// Stones on a board, judged by the rules: who began, whose turn it is, and whether play could have led there.

import { opponentOf, type Player } from "../games/game.js";
import { cellName } from "../games/grid.js";
import { EMPTY, FIRST, type LineGame, rivalOf, SECOND } from "../games/line-game.js";
import type { Grid } from "./form.js";
import { legendOf } from "./marks.js";
import { type ReadOptions, refusePosition } from "./options.js";

function floatingCell({ rules }: LineGame, stones: Uint8Array): number {
  if (!rules.gravity) return -1;
  for (let cell = 1; cell < stones.length; cell++) {
    if (stones[cell] !== EMPTY && stones[cell - 1] === EMPTY && cell % rules.rows > 0) return cell;
  }
  return -1;
}

function sideToMove(game: LineGame, stones: Uint8Array, stated: Player | undefined): Player {
  const [first, second] = [game.count(stones, FIRST), game.count(stones, SECOND)];
  // Each ply adds a stone or pops one, so the total's parity tells, unless the other side began.
  const counted = (first + second) % 2 === 0 ? "first" : "second";
  if (game.rules.popout) return stated ?? counted;
  if (first !== second && first !== second + 1) {
    refusePosition(`impossible stone counts: the first player has ${first} and the second has ${second}`);
  }
  if (stated && stated !== counted) {
    const [hint, needs] = first === second ? [" (if o began, use --first o)", { first: "o" } as const] : [""];
    refusePosition(`the stone counts put the ${counted} player on move, not the ${stated}${hint}`, needs);
  }
  return counted;
}

function checkLines(game: LineGame, state: Uint8Array): void {
  const mover = state[game.cells];
  if (game.rules.popout || game.result(state) === undefined || !game.hasLine(state, mover)) return;
  if (game.hasLine(state, rivalOf(mover))) refusePosition("both players have a line");
  refusePosition(`the ${game.toMove(state)} player has a line, but the other has moved since`);
}

/** The state with these stones, numbered up each column, if it is a legal one. */
export function stateOfStones(game: LineGame, stones: Uint8Array, toMove: Player | undefined): Uint8Array {
  const floating = floatingCell(game, stones);
  if (floating >= 0) {
    const hint = floatingCell(game, stones.toReversed()) < 0 ? " (the top row must come first)" : "";
    refusePosition(`the stone on ${cellName(game.rules, floating)} is floating: the cell below it is empty${hint}`);
  }
  const state = game.setUp(stones, sideToMove(game, stones, toMove));
  checkLines(game, state);
  return state;
}

/** The side with more stones began. With equal counts, the side to move did. */
function hasSecondMarkBegun(game: LineGame, stones: Uint8Array, mover: number, first: ReadOptions["first"]): boolean {
  if (game.rules.popout) return first === "o";
  const lead = game.count(stones, SECOND) - game.count(stones, FIRST);
  const began = lead === 0 ? [undefined, "x", "o"][mover] : lead > 0 ? "o" : "x";
  if (first && began && first !== began && Math.abs(lead) <= 1) {
    refusePosition(
      `--first ${first} goes against the ${lead === 0 ? "text" : "stone counts"}, by which ${began} began`,
      { first: first === "x" ? "o" : "x" },
    );
  }
  return (first ?? began) === "o";
}

/** In the state, whoever began is the first player, whichever mark they had. */
export function stateOfGrid(game: LineGame, grid: Grid, options: ReadOptions): Uint8Array {
  const { rows } = game.rules;
  const stoneOf = legendOf(grid.rows);
  const drawn = new Uint8Array(game.cells).map((_, cell) =>
    stoneOf(grid.rows[rows - 1 - (cell % rows)][Math.floor(cell / rows)]),
  );
  const mover = stoneOf(grid.markToMove ?? "");
  const hasSwappedMarks = hasSecondMarkBegun(game, drawn, mover, options.first);
  const stones = hasSwappedMarks ? drawn.map((stone) => (stone === EMPTY ? EMPTY : rivalOf(stone))) : drawn;
  const captioned = game.rules.popout ? ([undefined, "first", "second"] as const)[mover] : undefined;
  const marked = grid.toMove ?? captioned;
  const toMove = options.toMove ?? (marked && hasSwappedMarks ? opponentOf(marked) : marked);
  const state = stateOfStones(game, stones, toMove);
  if (hasSwappedMarks) options.onNotice?.("the diagram's second mark began, so here that side is x, the first player");
  return state;
}
