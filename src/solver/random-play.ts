import { refuseOption, requireInteger } from "../errors.js";
import { type Game, movesOf, type State, stateAfter } from "../rules/games/game.js";
import { keyOf } from "../rules/games/identity.js";
import { linesByPly } from "../rules/games/layers.js";
import { isScored } from "../rules/games/line-game.js";
import { Seeded } from "../rules/games/seeded.js";
import { Position } from "../rules/notation/position.js";

export const MAX_COUNT = 5_000_000;
const MAX_PLIES = 10_000;
/** After this many playouts in a row that give nothing new, the positions left are few enough to list. */
const MAX_MISSES = 5000;
/** On a large board those playouts are slow, so with nothing found they end after looking at this many moves. */
const MAX_MISSED_MOVES = 1_500_000;
const MAX_LISTED = 1_000_000;
/** Listing pays where the playouts found much of a ply, or where the game is small: it may always fill this many cells. */
const LISTED_PER_FOUND = 100;
const LISTED_CELLS = 5e6;

export interface Draw {
  readonly count: number;
  readonly minPlies: number;
  readonly maxPlies: number;
  readonly seed: number;
  /** Whether it is enough to give all that the game has. */
  readonly mayFallShort?: boolean;
}

/** Random moves that do not end the game. The line falls short if it comes to a point where all do. */
function playout(game: Game, plies: number, random: Seeded): number[] {
  const line = [];
  let state = game.start();
  while (line.length < plies) {
    const move = random
      .shuffled(movesOf(game, state))
      .find((candidate) => game.result(stateAfter(game, state, candidate)) === undefined);
    if (move === undefined) break;
    line.push(move);
    state = stateAfter(game, state, move);
  }
  return line;
}

/** Distinct, legal, unfinished positions. */
export function* drawPositions(
  game: Game,
  { count, minPlies, maxPlies, seed, mayFallShort }: Draw,
  isWanted = (_state: State): boolean => true,
): Generator<Position> {
  requireInteger("the most plies", maxPlies, minPlies, MAX_PLIES);
  const lastPly = isScored(game) ? Math.min(maxPlies, game.cells - 1) : maxPlies;
  const random = new Seeded(seed);
  const found = new Set<string>();
  const isNew = ({ state, text }: Position): boolean => {
    const key = game.isImpartial ? text : keyOf(game, state);
    if (found.has(key) || !isWanted(state)) return false;
    found.add(key);
    return true;
  };
  const shortage = (howMany: string): string =>
    `${mayFallShort ? "more" : count} positions were asked for, but ${howMany} at ${minPlies} to ${maxPlies} plies`;
  if (minPlies > lastPly || game.result(game.start()) !== undefined) refuseOption(shortage("no game is unfinished"));

  const movesAPly = movesOf(game, game.start()).length;
  for (let misses = 0, missedMoves = 0; found.size < count && misses < MAX_MISSES && missedMoves < MAX_MISSED_MOVES; ) {
    const plies = minPlies + random.below(lastPly - minPlies + 1);
    const line = playout(game, plies, random);
    const position = line.length === plies && Position.after(game, line);
    if (position && isNew(position)) {
      misses = 0;
      missedMoves = -Infinity;
      yield position;
    } else {
      misses++;
      missedMoves += line.length * movesAPly;
    }
  }
  if (found.size < count) {
    const layering = {
      game,
      mergesSymmetries: false,
      limit: Math.min(MAX_LISTED, Math.max(LISTED_PER_FOUND * found.size, LISTED_CELLS / game.start().length)),
      tooLarge: () => shortage(`only ${found.size} that qualify could be found`),
    };
    const lines = [...linesByPly(layering, lastPly)].slice(minPlies).flat();
    for (const line of random.shuffled(lines)) {
      const position = Position.after(game, line);
      if (found.size < count && isNew(position)) yield position;
    }
  }
  if (found.size < count && !mayFallShort) refuseOption(shortage(`the game has only ${found.size} that qualify`));
}
