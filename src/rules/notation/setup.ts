// From a grid of marks to a state.

import { option, refusePosition } from "../../errors.js";
import { plainMark } from "../../options.js";
import { stateOfStones } from "../games/legal-state.js";
import { EMPTY, FIRST, type LineGame, rivalOf, SECOND } from "../games/line-game.js";
import { movesPlacing } from "../games/unplay.js";
import type { Grid } from "./form.js";
import { type Legend, legendOf } from "./marks.js";
import type { Played } from "./notation.js";
import { marksOf, type ReadOptions } from "./options.js";
import {
  agreedTurns,
  began,
  moves,
  playerMoves,
  type Statement,
  showMover,
  type Turn,
  turnsAllowedBy,
} from "./turn.js";
import { captionsOf, playerIn, readCaptions } from "./turn-captions.js";

/** A search for an order of play that grows longer than this rules nothing out. */
const MAX_DEAD_ENDS = 20_000;

function statementsOfBoard(game: LineGame, stones: Uint8Array, { lead, drawn }: Legend, grid: Grid): Statement[] {
  if (lead !== 0) {
    const leader = lead > 0 ? FIRST : SECOND;
    const source = `the stone counts, by which ${drawn[leader - 1]} began and ${drawn[2 - leader]} is to move`;
    return [{ source, allows: ({ opener, mover }) => opener === leader && mover !== leader }];
  }
  const counts = playerMoves("the equal stone counts, by which the side that began is to move", "first");
  const winner = [FIRST, SECOND].find((stone) => game.hasLine(stones, stone));
  if (winner) return [counts, moves(`the line of ${drawn[winner - 1]}, which ended the game`, rivalOf(winner))];
  const couldBegin = (stone: number): unknown => movesPlacing(game, stones, rivalOf(stone), MAX_DEAD_ENDS);
  const [opener, other] = game.rules.gravity && !grid.isCanonical ? [FIRST, SECOND].filter(couldBegin) : [];
  if (!opener || other) return [counts];
  return [counts, began(`the board, which can arise only if ${drawn[opener - 1]} began`, opener)];
}

function statementsOfOptions({ stoneOf, drawn }: Legend, { marks, first, toMove, setup }: ReadOptions): Statement[] {
  const statements: Statement[] = [];
  const fixesOpener = marks ? "marks" : setup && first === undefined && "setup";
  if (fixesOpener) statements.push(began(`\`${fixesOpener}\`, by which ${drawn[0]} began,`, FIRST));
  if (first !== undefined) {
    const source = option("first", first);
    const stone = stoneOf(plainMark(first)) || ["x", "o"].indexOf(plainMark(first)) + 1;
    if (!stone) refusePosition(`${source} is neither of the marks ${drawn.join(" and ")}`);
    statements.push({ ...began(source, stone), needs: { first: stone === FIRST ? "o" : "x" } });
  }
  if (toMove) statements.push(playerMoves(option("toMove", toMove), toMove));
  return statements;
}

function refuseOpener({ names, drawn }: Legend, cause: string): never {
  const choices = names.map((name, side) => `${option("first", name)} if ${drawn[side]} did`);
  return refusePosition(`${cause} who began: give ${choices.join(", or ")}`, undefined, names);
}

/** In the state, whoever began is the first player, whichever mark they had. */
function stateOf(game: LineGame, stones: Uint8Array, { opener, mover }: Turn, setup?: boolean): Uint8Array {
  const own = opener === FIRST ? stones : stones.map((stone) => (stone === EMPTY ? EMPTY : rivalOf(stone)));
  return stateOfStones(game, own, opener === mover ? "first" : "second", setup);
}

export function setUpGrid(game: LineGame, grid: Grid, options: ReadOptions): Played {
  const { setup } = options;
  // In PopOut too a player may have any number of stones, and a line of either may come of the last move.
  const hasAnyCounts = game.rules.popout || setup === true;
  const legend = legendOf(grid.rows, marksOf(options));
  const stones = game.stonesDrawn((row, column) => legend.stoneOf(grid.rows[row][column]));
  const ofBoard = hasAnyCounts ? [] : statementsOfBoard(game, stones, legend, grid);
  if (setup && (game.hasLine(stones, FIRST) || game.hasLine(stones, SECOND)))
    refusePosition("a set-up cannot have a line that is complete already");
  // A board that cannot be played is refused for that, before any question is asked.
  stateOf(game, stones, turnsAllowedBy(ofBoard)[0], setup);

  const count = game.cells - game.count(stones, EMPTY);
  const prose = [grid.captions ?? "", ...captionsOf(options.fields ?? {})].join("\n");
  const [ofText, unread] = readCaptions(prose, legend, count);
  const turns = agreedTurns([...ofBoard, ...ofText, ...statementsOfOptions(legend, options)]);
  const state = stateOf(game, stones, turns[0], setup);

  const hasStones = count > 0;
  const isAssumed = hasStones && !showMover(turns);
  const isTurnKnown = options.toMove !== undefined || (!unread && (showMover(turns) || playerIn(prose) !== undefined));
  if ((setup || (hasAnyCounts && hasStones)) && !isTurnKnown)
    refusePosition('in PopOut or a set-up, counts cannot tell who moves: give `toMove`, or a caption like "x to move"');
  const isBeyondDoubt = hasAnyCounts || options.first !== undefined || showMover(turnsAllowedBy(ofBoard));
  if (hasStones && unread && !isBeyondDoubt)
    refuseOpener(legend, `"${unread.slice(0, 60)}" names a side, but does not settle`);
  // Colours have no custom, as x, 1 and black do.
  if (isAssumed && legend.names[0] === "red") refuseOpener(legend, "nothing says");

  const isUsual = turns[0].opener === FIRST;
  const inTurn = ([one, other]: Legend["names"]): Legend["names"] => (isUsual ? [one, other] : [other, one]);
  const [x, o] = inTurn(legend.drawn);
  const notify = isUsual ? options.onInference : options.onNotice;
  if (x !== "x") notify?.(`${x} began, so here it is x, the first player, and ${o} is o`);
  // On an empty or a drawn board, who began makes no difference to the value.
  const opening = hasStones && game.result(state) !== "draw" ? { mark: x, isUsual, isAssumed } : undefined;
  return { state, sides: inTurn(legend.names), opening };
}
