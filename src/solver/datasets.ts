// Making and reading sets of positions.

import { Budget } from "../engines/budget.js";
import type { Engine } from "../engines/engine.js";
import { MAX_DEEPENING } from "../engines/next-bound.js";
import { loadWeights, openEngine, planEngine, shareEngine, usesWeights } from "../engines/shared-engine.js";
import { refuseOption, requireInteger } from "../errors.js";
import { requireKnown } from "../option-names.js";
import { drawPositions, MAX_COUNT } from "../rules/datasets/random.js";
import type { Row } from "../rules/datasets/row.js";
import type { Game, State } from "../rules/games/game.js";
import { emptyCellsOf, isScored } from "../rules/games/line-game.js";
import { gameOf } from "../rules/games/load.js";
import type { GameOptions } from "../rules/games/options.js";
import { readOptionsOf } from "../rules/notation/options.js";
import { notationOf, type Position } from "../rules/notation/position.js";
import { WIN } from "../rules/values/value.js";
import { piecesOf } from "../waiting.js";
import { sample } from "./sampling.js";
import { host } from "./session/host.js";

const TABLE_BYTES = 64 * 2 ** 20;
const OWN_OPTIONS = ["count", "plies", "minDistance", "balanced", "decisive"];

export interface RandomOptions extends GameOptions {
  /** The default is 10. */
  count?: number;
  /** How many moves each position has: a number, or a range such as "8-14". The default is the middle half of a game. */
  plies?: number | string | readonly [min: number, max: number];
  /** The same seed gives the same positions. The default is 1. */
  seed?: number;
  /** Only positions that neither side can force to an end within this many plies. */
  minDistance?: number;
  /** Equal numbers of wins, draws and losses for the side to move, as far as the game has them. */
  balanced?: boolean;
  /** Only positions where some move keeps the outcome, and some move gives it away. */
  decisive?: boolean;
  columnsFrom?: 0 | 1;
}

function pliesOf(game: Game, plies: RandomOptions["plies"]): number[] {
  if (plies === undefined)
    return isScored(game) ? [Math.floor(game.cells / 4), Math.floor((3 * game.cells) / 4)] : [1, 12];
  const match = /^(\d+)(?:-(\d+))?$/.exec([plies].flat().join("-").trim());
  if (!match) refuseOption(`--plies takes a number or a range such as 8-14, not "${plies}"`);
  return [Number(match[1]), Number(match[2] ?? match[1])];
}

/** An engine for the calling thread. It does without the predictor where that would have to be downloaded. */
function ownEngine(game: Game): Engine {
  const shared = shareEngine(planEngine(host.kernels, game, 1, TABLE_BYTES));
  const weights = usesWeights(shared) && host.loadWeights();
  if (weights instanceof Uint8Array) loadWeights(shared, weights);
  return openEngine(game, shared, 0);
}

/** A test of whether best play from a position lasts more than `plies`. */
function outlasts(game: Game, engine: Engine, plies: number): (state: State) => boolean {
  const reaches = (state: State, bound: number): boolean => engine.test(state, bound, new Budget()).min >= bound;
  return (state) =>
    !(isScored(game) && emptyCellsOf(game, state) <= plies) &&
    !reaches(state, WIN - plies) &&
    reaches(state, plies - WIN + 1);
}

/** Seeded, legal, unfinished positions, without repeats. It throws once it finds that the game has too few. */
export function randomPositions(options: RandomOptions = {}): Generator<Position> {
  const {
    count = 10,
    seed = 1,
    minDistance = 0,
    balanced = false,
    decisive = false,
  } = requireKnown(options, ...OWN_OPTIONS);
  const { game } = notationOf(gameOf(options), readOptionsOf(options).columnsFrom);
  const [minPlies, maxPlies] = pliesOf(game, options.plies);
  requireInteger("the seed", seed, 0);
  requireInteger("the least distance", minDistance, 0, MAX_DEEPENING);
  requireInteger("the count", count, 1, MAX_COUNT);
  const draw = { count, minPlies, maxPlies, seed };
  if (!(minDistance > 0 || balanced || decisive)) return drawPositions(game, draw);
  const engine = ownEngine(game);
  const isWanted = minDistance > 0 ? outlasts(game, engine, minDistance) : undefined;
  if (!(balanced || decisive)) return drawPositions(game, draw, isWanted);
  const candidates = drawPositions(game, { ...draw, count: MAX_COUNT, mayFallShort: true }, isWanted);
  return sample(game, engine, candidates, { count, balanced, decisive });
}

/** The rows of a list, CSV, TSV, JSON Lines or UCI file, from its text or from pieces of that as they arrive. */
export async function* readRows(
  text: string | AsyncIterable<string>,
  options: GameOptions & { column?: string } = {},
): AsyncGenerator<Row> {
  const { game, column } = requireKnown(options, "column");
  const { readRowGroups } = await import("../rules/datasets/read-rows.js");
  const areHeaps = typeof game === "object" ? game.spec?.kind === "nim" : game?.toLowerCase() === "nim";
  for await (const rows of readRowGroups(
    typeof text === "string" ? [text.replace(/^\ufeff/, "")] : piecesOf(text),
    areHeaps,
    column,
  )) {
    for (const row of rows) yield row;
  }
}
