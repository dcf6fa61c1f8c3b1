// Random positions that are chosen by their values.

import { Budget } from "../engines/budget.js";
import type { Engine } from "../engines/engine.js";
import { searchPosition } from "../engines/quick-solve.js";
import { analyseFrom } from "../engines/retrograde/analysis.js";
import { withoutPause } from "../engines/retrograde/induction.js";
import { refuseOption } from "../errors.js";
import { type Game, passesTurn, type State, stateAfter } from "../rules/games/game.js";
import type { Position } from "../rules/notation/position.js";
import { boundAfterMove, decides } from "../rules/values/value.js";
import { graphBytes } from "./session/resources.js";

/** In the engine's `taskNodes`: some seconds' work, which is the most for one position. */
const HARDEST = 200;
const MOST_ANALYSED = 3e6;
/** After so many positions, an outcome that has not come up counts as absent, and the rates are known. */
const SAMPLE = 2000;
const MOST_DRAWN = 2e6;
const OUTCOMES = ["losses", "draws", "wins"];

interface Wanted {
  readonly count: number;
  readonly balanced: boolean;
  readonly decisive: boolean;
}

/** Whether a position is worth at least 0 or 1. */
type Test = (state: State, bound: number) => boolean;

function testFor(game: Game, engine: Engine): Test {
  if (game.cycles) {
    const valueAt = withoutPause(analyseFrom(game, game.start(), new Budget({ nodes: MOST_ANALYSED }), graphBytes()));
    if (!valueAt) refuseOption("this game has cycles, and too many positions to tell its draws quickly");
    return (state, bound) => valueAt(state) >= bound;
  }
  return (state, bound) => {
    const bounds = searchPosition(game, engine, state, bound, new Budget({ nodes: HARDEST * engine.taskNodes }));
    return decides(bounds, bound)
      ? bounds.min >= bound
      : refuseOption("these positions are too hard to solve in numbers: choose later `plies`");
  };
}

/** @param bound the least value that keeps the outcome */
function hasMistake({ game, state }: Position, bound: number, engine: Engine, reaches: Test): boolean {
  return engine
    .orderedMoves(state, bound)
    .toReversed()
    .some((move) => {
      const next = stateAfter(game, state, move);
      const turnPasses = passesTurn(game, state, next);
      return reaches(next, boundAfterMove(bound, turnPasses)) === turnPasses;
    });
}

/** Takes from `candidates`, which end once the game has no more. A balanced set comes at the end, with its outcomes in turn. */
export function* sample(
  game: Game,
  engine: Engine,
  candidates: Iterable<Position>,
  wanted: Wanted,
): Generator<Position> {
  const { count, balanced, decisive } = wanted;
  const reaches = testFor(game, engine);
  /** By outcome, or all in one. */
  const piles: Position[][] = [[], [], []];
  // In a lost position there is nothing to give away.
  const outcomes = decisive ? 2 : 3;
  const kinds = balanced ? outcomes : 1;
  const pileOf = (state: State): number => {
    if (reaches(state, 1)) return 2;
    return reaches(state, 0) ? 1 : 0;
  };
  const present = (): Position[][] => piles.filter(({ length }) => length > 0);
  let drawn = 0;
  const share = (): number => Math.ceil(count / (drawn < SAMPLE ? kinds : Math.max(present().length, 1)));
  const fewest = (): number => (present().length === 0 ? 0 : Math.min(...present().map(({ length }) => length)));

  for (const position of candidates) {
    drawn++;
    const needs = (pile: number): boolean => piles[balanced ? pile : 0].length < (drawn <= SAMPLE ? count : share());
    const pile = pileOf(position.state);
    if (needs(pile) && (!decisive || (pile > 0 && hasMistake(position, pile - 1, engine, reaches))))
      piles[balanced ? pile : 0].push(position);
    if (fewest() >= share() && (drawn >= SAMPLE || present().length === kinds)) break;
    if (drawn >= SAMPLE && drawn * share() > MOST_DRAWN * fewest()) break;
  }
  const full = present();
  if (fewest() * full.length < count) {
    const found = balanced
      ? piles.map(({ length }, pile) => `${length} ${OUTCOMES[pile]}`).join(", ")
      : piles[0].length;
    refuseOption(`${count} positions were asked for, but too few qualify: of ${drawn}, only ${found}`);
  }
  for (let index = 0; index < count; index++) yield full[index % full.length][Math.floor(index / full.length)];
}
