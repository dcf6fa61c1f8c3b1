// Stones on a board, judged by the rules: who began, whose turn it is, and whether play could have led there.

import { opponentOf, type Player } from "../games/game.js";
import { cellName } from "../games/grid.js";
import { EMPTY, FIRST, type LineGame, rivalOf, SECOND } from "../games/line-game.js";
import { movesPlacing } from "../games/unplay.js";
import type { Grid } from "./form.js";
import { type Legend, legendOf } from "./marks.js";
import { type ReadOptions, refusePosition } from "./options.js";
import { type Turn, turnIn } from "./turn.js";

const MAX_DEAD_ENDS = 20_000;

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

/** Whether the stones can be taken off the tops of their columns in turn. A search that grows too long rules nothing out. */
function canBeUnplayed(game: LineGame, stones: Uint8Array, last: number): boolean {
  return movesPlacing(game, stones, last, MAX_DEAD_ENDS) !== undefined;
}

/** With equal counts, the stone that began if only one can have. Whoever has a line moved last. */
function onlyOpener(game: LineGame, stones: Uint8Array, { isCanonical }: Grid): number | undefined {
  const winners = [FIRST, SECOND].filter((stone) => game.hasLine(stones, stone));
  if (winners.length > 0) return rivalOf(winners[0]);
  if (!game.rules.gravity || isCanonical || canBeUnplayed(game, stones, SECOND)) return undefined;
  return canBeUnplayed(game, stones, FIRST) ? SECOND : undefined;
}

/** The side with more stones began. With equal counts, the flag, the text or the board may tell. */
function openerOf(
  game: LineGame,
  stones: Uint8Array,
  grid: Grid,
  legend: Legend,
  turn: Turn,
  options: ReadOptions,
): number {
  const { lead, drawn } = legend;
  const flagged = options.first && (options.first === "x" ? FIRST : SECOND);
  if (game.rules.popout || Math.abs(lead) > 1) return flagged ?? (lead < 0 && !game.rules.popout ? SECOND : FIRST);
  const known = lead === 0 ? turn.mover : lead > 0 ? FIRST : SECOND;
  if (flagged && known && flagged !== known && (lead !== 0 || turn.isFirm)) {
    refusePosition(
      `--first ${options.first} goes against the ${lead === 0 ? "text" : "stone counts"}, by which ${drawn[known - 1]} began`,
      { first: known === FIRST ? "x" : "o" },
    );
  }
  if (lead !== 0 && known && turn.isFirm && turn.mover === known && !options.toMove) {
    refusePosition(
      `the text puts ${drawn[known - 1]} on move, but that side has a stone more: mend the text, or give --to-move second`,
    );
  }
  const opener = flagged ?? known ?? onlyOpener(game, stones, grid) ?? turn.opener ?? FIRST;
  if (opener !== "unclear") return opener;
  if (!stones.some(Boolean)) return FIRST;
  return refusePosition(
    `the counts are equal and the text is unclear: give --first x if ${drawn[0]} is to move, or --first o if ${drawn[1]} is`,
  );
}

/** In the state, whoever began is the first player, whichever mark they had. */
export function stateOfGrid(game: LineGame, grid: Grid, options: ReadOptions): Uint8Array {
  const { rows } = game.rules;
  const legend = legendOf(grid.rows);
  const drawn = new Uint8Array(game.cells).map((_, cell) =>
    legend.stoneOf(grid.rows[rows - 1 - (cell % rows)][Math.floor(cell / rows)]),
  );
  const turn = turnIn(grid.captions ?? "", legend);
  const isSwapped = openerOf(game, drawn, grid, legend, turn, options) === SECOND;
  const stones = isSwapped ? drawn.map((stone) => (stone === EMPTY ? EMPTY : rivalOf(stone))) : drawn;
  const captioned = game.rules.popout ? ([undefined, "first", "second"] as const)[turn.mover ?? EMPTY] : undefined;
  const marked = grid.toMove ?? captioned;
  const state = stateOfStones(game, stones, options.toMove ?? (marked && isSwapped ? opponentOf(marked) : marked));
  const [x, o] = isSwapped ? legend.drawn.toReversed() : legend.drawn;
  const notify = isSwapped ? options.onNotice : options.onInference;
  if (x !== "x") notify?.(`${x} began, so here it is x, the first player, and ${o} is o`);
  return state;
}
