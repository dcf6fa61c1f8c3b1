// Which moves are worth a search. docs/search.md has the proofs.

import { ALL_CELLS, GRAVITY, MISERE } from "../constants";
import { and, Board, firstOf, isEmpty, none, or, without, withoutFirst } from "./board";
import { below, surfaceOf } from "./columns";
import { cellsOnLines } from "./lines";

export function legalMoves(filled: Board): Board {
  return GRAVITY ? and(surfaceOf(filled), ALL_CELLS) : without(ALL_CELLS, filled);
}

/** The moves that do not lose at once, for a mover who cannot win at once. */
export function nonLosingMoves(filled: Board, moverThreats: Board, rivalThreats: Board): Board {
  let moves = legalMoves(filled);
  if (MISERE) return without(moves, moverThreats);

  const blocks = and(moves, rivalThreats);
  if (!isEmpty(blocks)) {
    if (!isEmpty(withoutFirst(blocks))) return none();
    moves = blocks;
  }
  return GRAVITY ? without(moves, below(and(rivalThreats, ALL_CELLS))) : moves;
}

/**
 * Without gravity, a cell that no open line crosses is a pass, and all passes are alike.
 * In normal play a stone never hurts its owner, so any other move is at least as good.
 */
export function withoutSpareMoves(moves: Board, mover: Board, rival: Board): Board {
  const live = or(cellsOnLines(without(ALL_CELLS, rival)), cellsOnLines(without(ALL_CELLS, mover)));
  const useful = and(moves, live);
  return MISERE || isEmpty(useful) ? or(useful, firstOf(without(moves, live))) : useful;
}
