// From a grid of marks to a state: who began, and whose turn it is.

import { refusePosition } from "../../errors.js";
import { opponentOf } from "../games/game.js";
import { stateOfStones } from "../games/legal-state.js";
import { EMPTY, FIRST, type LineGame, rivalOf, SECOND } from "../games/line-game.js";
import { movesPlacing } from "../games/unplay.js";
import type { Grid } from "./form.js";
import { type Legend, legendOf } from "./marks.js";
import type { Played } from "./notation.js";
import { marksOf, plainMark, type ReadOptions } from "./options.js";
import { type Turn, turnIn } from "./turn.js";

/** A search for an order of play that grows longer than this rules nothing out. */
const MAX_DEAD_ENDS = 20_000;

/** With equal counts, the stone that began if only one can have. Whoever has a line moved last. */
function onlyOpener(game: LineGame, stones: Uint8Array, { isCanonical }: Grid): number | undefined {
  const winners = [FIRST, SECOND].filter((stone) => game.hasLine(stones, stone));
  if (winners.length > 0) return rivalOf(winners[0]);
  if (!game.rules.gravity || isCanonical) return undefined;
  const openers = [FIRST, SECOND].filter((stone) => movesPlacing(game, stones, rivalOf(stone), MAX_DEAD_ENDS));
  return openers.length === 1 ? openers[0] : undefined;
}

/** The stone that the options say began. */
function flaggedOpener({ stoneOf, drawn }: Legend, options: ReadOptions): number | undefined {
  const [name, marks] = [plainMark(options.first), marksOf(options)];
  if (marks) return [marks[0], "", "x"].includes(name) ? FIRST : refusePosition("--first goes against --marks");
  const stone = stoneOf(name) || ["x", "o"].indexOf(name) + 1 || undefined;
  return stone || !name ? stone : refusePosition(`--first ${name} is neither of the marks ${drawn.join(" and ")}`);
}

/** The side with more stones began. With equal counts, a flag, the text or the board may tell. */
function openerOf(
  game: LineGame,
  legend: Legend,
  turn: Turn,
  options: ReadOptions,
  byPlay: () => number | undefined,
): number {
  const { lead, drawn, names } = legend;
  const { popout } = game.rules;
  const flagged = flaggedOpener(legend, options);
  const known = popout ? undefined : lead === 0 ? turn.mover : lead > 0 ? FIRST : SECOND;
  if (known && Math.abs(lead) > 1) return known;
  if (flagged && known && flagged !== known && (lead !== 0 || turn.isFirm)) {
    const clash = `${options.marks ? "--marks" : `--first ${options.first}`} goes against the ${lead ? "stone counts" : "text"}`;
    refusePosition(`${clash}, by which ${drawn[known - 1]} began`, { first: known === FIRST ? "x" : "o" });
  }
  if (lead !== 0 && known && turn.isFirm && turn.mover === known && !options.toMove) {
    const clash = `the text puts ${drawn[known - 1]} on move, but that side has a stone more`;
    refusePosition(`${clash}: mend the text, or give --to-move second`);
  }
  // Colours have no convention, as x, 1 and black do. In PopOut, whose turn it is says all that matters.
  const usual = names[0] !== "red" || (popout && turn.mover) ? FIRST : "unclear";
  const opener = flagged ?? known ?? (popout ? usual : (byPlay() ?? turn.opener ?? usual));
  if (opener !== "unclear") return opener;
  const sides = names[0] === "red" ? names : (["x", "o"] as const);
  const choice = `--first ${sides[0]} if ${drawn[0]} did, or --first ${sides[1]} if ${drawn[1]} did`;
  return refusePosition(`nothing says clearly who began: give ${choice}`, undefined, sides);
}

/** In the state, whoever began is the first player, whichever mark they had. */
export function setUpGrid(game: LineGame, grid: Grid, options: ReadOptions): Played {
  const { rows } = game.rules;
  const legend = legendOf(grid.rows, grid.marks);
  const drawn = new Uint8Array(game.cells).map((_, cell) =>
    legend.stoneOf(grid.rows[rows - 1 - (cell % rows)][Math.floor(cell / rows)]),
  );
  const turn = turnIn(grid.captions ?? "", legend);
  const byPlay = (): number | undefined => (drawn.some(Boolean) ? onlyOpener(game, drawn, grid) : FIRST);
  const isSwapped = openerOf(game, legend, turn, options, byPlay) === SECOND;
  const stones = isSwapped ? drawn.map((stone) => (stone === EMPTY ? EMPTY : rivalOf(stone))) : drawn;
  const captioned = game.rules.popout ? ([undefined, "first", "second"] as const)[turn.mover ?? EMPTY] : undefined;
  const marked = grid.toMove ?? captioned;
  const state = stateOfStones(game, stones, options.toMove ?? (marked && isSwapped ? opponentOf(marked) : marked));
  const [first, second] = isSwapped ? [1, 0] : [0, 1];
  const notify = isSwapped ? options.onNotice : options.onInference;
  const [x, o] = [legend.drawn[first], legend.drawn[second]];
  if (x !== "x") notify?.(`${x} began, so here it is x, the first player, and ${o} is o`);
  return { state, sides: [legend.names[first], legend.names[second]] };
}
