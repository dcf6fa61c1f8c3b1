// Making and reading sets of positions.

import * as v from "valibot";
import { Budget } from "../engines/budget.js";
import type { Engine } from "../engines/engine.js";
import { MAX_DEEPENING } from "../engines/next-bound.js";
import { loadWeights, openEngine, planEngine, shareEngine, weightsFor } from "../engines/shared-engine.js";
import { refuseOption } from "../errors.js";
import { checked, type EntriesOf, SWITCH, schemaOf, TEXT, wholeNumber } from "../options.js";
import { readLines } from "../rules/datasets/lines.js";
import type { Row } from "../rules/datasets/row.js";
import type { Game, State } from "../rules/games/game.js";
import { emptyCellsOf, isScored } from "../rules/games/line-game.js";
import { gameOf } from "../rules/games/load.js";
import type { GameOptions } from "../rules/games/options.js";
import { notationOf, type Position, type PositionOptions } from "../rules/notation/position.js";
import { WIN } from "../rules/values/value.js";
import { piecesOf } from "../waiting.js";
import { drawPositions, MAX_COUNT } from "./random-play.js";
import { sample } from "./sampling.js";
import { host } from "./session/host.js";

const TABLE_BYTES = 64 * 2 ** 20;
const PLY_RANGE = /^\s*(\d+)(?:-(\d+))?\s*$/;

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

const RANDOM = schemaOf({
  count: wholeNumber(1, MAX_COUNT),
  plies: v.custom((plies) => PLY_RANGE.test([plies].flat().join("-")), "a number, or a range such as 8-14"),
  seed: wholeNumber(0),
  minDistance: wholeNumber(0, MAX_DEEPENING),
  balanced: SWITCH,
  decisive: SWITCH,
} satisfies EntriesOf<RandomOptions, PositionOptions>);

const READ_ROWS = schemaOf({ column: TEXT });

function pliesOf(game: Game, plies: RandomOptions["plies"]): number[] {
  if (plies === undefined)
    return isScored(game) ? [Math.floor(game.cells / 4), Math.floor((3 * game.cells) / 4)] : [1, 12];
  const [, least, most = least] = PLY_RANGE.exec([plies].flat().join("-")) as string[];
  return [Number(least), Number(most)];
}

/** An engine for the calling thread. It does without the predictor where that would have to be downloaded. */
function ownEngine(game: Game): Engine {
  const shared = shareEngine(planEngine(host.kernels, game, 1, TABLE_BYTES));
  const family = weightsFor(game);
  const weights = family && host.loadWeights(family);
  if (weights instanceof Uint8Array) loadWeights(shared, weights);
  return openEngine(game, shared, 0);
}

/** A test of whether best play from a position lasts more than `plies`. */
function outlasts(game: Game, engine: Engine, plies: number): (state: State) => boolean {
  const reaches = (state: State, bound: number): boolean => engine.search(state, bound, new Budget()).min >= bound;
  return (state) =>
    !(isScored(game) && emptyCellsOf(game, state) <= plies) &&
    !reaches(state, WIN - plies) &&
    reaches(state, plies - WIN + 1);
}

/** Seeded, legal, unfinished positions, without repeats. It throws once it finds that the game has too few. */
export function randomPositions(options: RandomOptions = {}): Generator<Position> {
  const { count = 10, seed = 1, minDistance = 0, balanced = false, decisive = false } = checked(RANDOM, options);
  const { game } = notationOf(gameOf(options), options);
  const [minPlies, maxPlies] = pliesOf(game, options.plies);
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
  const { game, size, column } = checked(READ_ROWS, options);
  if (typeof text !== "string" && !(text instanceof Object)) refuseOption("readRows takes text, or a stream of it");
  const { RowReader } = await import("../rules/datasets/read-rows.js");
  const spec = typeof game === "object" ? game.spec : undefined;
  const areHeaps = (spec?.kind ?? String(game).toLowerCase()) === "nim";
  const isSolid = spec?.kind === "line" ? spec.rules.slices !== undefined : /[x×].*[x×]/i.test(size ?? "");
  const pieces = typeof text === "string" ? [text.replace(/^\ufeff/, "")] : piecesOf(text);
  const reader = new RowReader({ column, areHeaps, isSolid });
  for await (const lines of readLines(pieces)) for (const row of lines.flatMap((line) => reader.read(line))) yield row;
  yield* reader.flush();
}
