// The positions that a perfect player can meet: few, beside all the positions of their plies.

import { isBestAmong } from "../../engines/next-bound.js";
import { ArbreError } from "../../errors.js";
import { stateAfter } from "../../rules/games/game.js";
import type { Layering } from "../../rules/games/layers.js";
import { PositionSet } from "../../rules/games/position-set.js";
import { Position } from "../../rules/notation/position.js";
import { boundsOfMove } from "../../rules/values/value.js";
import type { CompactBook } from "../books/compact-book.js";

/** The move that the book names, and any that it shows to be as good. */
function bestMovesOf(book: CompactBook, { game, state }: Position): number[] {
  const answer = book.find(state);
  const ties = (move: number): boolean =>
    answer !== undefined &&
    isBestAmong(boundsOfMove(book.lookUp(stateAfter(game, state, move)), true), answer.bounds, book.isWeak);
  return game.moves(state).filter((move) => move === answer?.move || ties(move));
}

function positionsAfter(
  layering: Layering,
  positions: Position[],
  movesOf: (position: Position) => number[],
): Position[] {
  const seen = new PositionSet(layering.game, layering.mergesSymmetries);
  return positions.flatMap((position) => {
    if (seen.size > layering.limit) throw new ArbreError("TOO_LARGE", layering.tooLarge());
    const children = movesOf(position).map((move) => position.after(move));
    return children.filter(({ state, result }) => !result && seen.size === seen.add(state));
  });
}

/**
 * Follows the lines on which one side plays the book's best moves, and the other plays anything.
 * @param visit hears of the perfect side's turns, a ply at a time, and gives those to go on from
 */
export async function followPerfectPlay(
  layering: Layering,
  book: CompactBook,
  visit: (positions: Position[], ply: number) => Promise<Position[]>,
): Promise<void> {
  const anyMove = ({ game, state }: Position): number[] => game.moves(state);
  const start = [Position.after(layering.game, [])];
  for (const firstPly of [0, 1]) {
    let turns = firstPly === 0 ? start : positionsAfter(layering, start, anyMove);
    for (let ply = firstPly; turns.length > 0; ply += 2) {
      const played = positionsAfter(layering, await visit(turns, ply), (position) => bestMovesOf(book, position));
      turns = positionsAfter(layering, played, anyMove);
    }
  }
}
