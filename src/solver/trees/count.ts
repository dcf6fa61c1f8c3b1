import * as v from "valibot";
import { ArbreError, option, refuseOption } from "../../errors.js";
import { type EntriesOf, SWITCH, schemaOf, wholeNumber } from "../../options.js";
import type { Game, State } from "../../rules/games/game.js";
import { firstLayer, type Layering, linesByPly, nextLayer, requireFeasible } from "../../rules/games/layers.js";
import { isScored } from "../../rules/games/line-game.js";
import { PositionSet } from "../../rules/games/position-set.js";
import type { Position } from "../../rules/notation/position.js";

const MAX_POSITIONS = 5_000_000;

export interface CountOptions {
  /** The last ply to count. The default is the end of the game. */
  depth?: number;
  /** Count positions that are images of each other once, and likewise the moves to them from one position. */
  symmetry?: boolean;
  /** The most positions to hold at a time. The default is 5 million. */
  maxPositions?: number;
}

export const COUNT = schemaOf({
  depth: v.union([wholeNumber(0), v.literal(Infinity)], "a whole number of at least 0"),
  symmetry: SWITCH,
  maxPositions: wholeNumber(0),
} satisfies EntriesOf<CountOptions>);

export const LIST_POSITIONS = schemaOf({ ...COUNT.entries, depth: wholeNumber(0, 1000) });

/** Decimal strings, since counts outgrow 2^53. */
interface Totals {
  paths: string;
  positions: string;
  /** The paths that end a game. */
  games: string;
}

export interface Counts extends Totals {
  plies: ({ ply: number } & Totals)[];
}

function sum(counts: readonly bigint[]): bigint {
  return counts.reduce((total, count) => total + count, 0n);
}

/** Counts over the graph of positions, each of which carries the number of paths that reach it. */
export function countFrom(game: Game, root: State, options: CountOptions): Counts {
  const { depth = Infinity, symmetry = false, maxPositions = MAX_POSITIONS } = options;
  if (game.cycles && depth === Infinity) refuseOption("play can go on for ever in this game: give a `depth`");
  const plies: Counts["plies"] = [];
  const layering: Layering = {
    game,
    mergesSymmetries: symmetry,
    limit: maxPositions,
    tooLarge: () =>
      `the count needs more than ${maxPositions} positions after ply ${plies.length - 1}: use ${option("depth", plies.length - 1)}, or raise \`maxPositions\``,
  };
  // Unless each move adds a stone, one position can arise at several plies.
  const everywhere = isScored(game) ? undefined : new PositionSet(game, symmetry);
  let layer = firstLayer(layering, root);
  let paths = [1n];
  for (let ply = 0; layer.size > 0; ply++) {
    let games = 0n;
    let unfinished = 0;
    for (let index = 0; index < layer.size; index++) {
      const state = layer.at(index);
      everywhere?.add(state);
      if (game.result(state) === undefined) unfinished++;
      else games += paths[index];
    }
    plies.push({ ply, paths: String(sum(paths)), positions: String(layer.size), games: String(games) });
    if (ply === depth) break;
    requireFeasible(layering, Number(plies[ply - 1]?.positions ?? 1), unfinished, depth - ply);
    if (everywhere && everywhere.size > maxPositions) throw new ArbreError("TOO_LARGE", layering.tooLarge());
    if (everywhere && !game.cycles && ply > everywhere.size) {
      throw new ArbreError("BAD_GAME", "positions recur in this game, so it must declare cycles: true");
    }

    const nextPaths: bigint[] = [];
    const lastParent: number[] = [];
    layer = nextLayer(layering, layer, (from, _move, to) => {
      if (symmetry && lastParent[to] === from) return;
      lastParent[to] = from;
      nextPaths[to] = (nextPaths[to] ?? 0n) + paths[from];
    });
    paths = nextPaths;
  }
  const total = (name: keyof Totals): string => String(sum(plies.map((counts) => BigInt(counts[name]))));
  return {
    plies,
    paths: total("paths"),
    positions: everywhere ? String(everywhere.size) : total("positions"),
    games: total("games"),
  };
}

/** Each distinct unfinished position so many plies after the root. */
export function* positionsAtDepth(root: Position, options: CountOptions): Generator<Position> {
  const { depth, symmetry = false, maxPositions = MAX_POSITIONS } = options;
  if (depth === undefined) refuseOption("a list is of one ply: give a `depth`");
  const layering: Layering = {
    game: root.game,
    mergesSymmetries: symmetry,
    limit: maxPositions,
    tooLarge: () => `the list needs more than ${maxPositions} positions: lower \`depth\`, or raise \`maxPositions\``,
  };
  let ply = 0;
  for (const lines of linesByPly(layering, depth, root.state))
    if (ply++ === depth) for (const line of lines) yield root.after(...line);
}
