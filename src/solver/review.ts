// Finds the moves of a played game that gave something away.

import type { Game, Player } from "../games/game.js";
import type { Solver } from "../library/solver.js";
import { formatMoves, positionAfter } from "../notation/position.js";
import type { SearchOptions } from "./options.js";
import type { Outcome, Result } from "./result.js";

export interface ReviewedMove {
  ply: number;
  player: Player;
  move: string;
  /** What the player had, and what was left after the move. */
  before: Outcome;
  after: Outcome;
  /** The plies to the end after best play, this move included. */
  plies: number | null;
  gaveAway: "win" | "draw" | null;
  bestMove: string | null;
}

const REVERSED: Record<Outcome, Outcome> = { win: "loss", draw: "draw", loss: "win", unknown: "unknown" };

export async function review(
  solver: Solver,
  game: Game,
  history: readonly number[],
  options: SearchOptions,
): Promise<ReviewedMove[]> {
  // From the end backwards, so that each search finds the later positions in the table.
  const results: Result[] = [];
  for (let ply = history.length; ply >= 0; ply--) {
    results[ply] = await solver.solve(positionAfter(game, history.slice(0, ply)).text, {
      ...options,
      toMove: undefined,
    });
  }
  return formatMoves(game, game.start(), history).map((move, index) => {
    const { toMove: player, outcome: before, bestMove } = results[index];
    const next = results[index + 1];
    const after = next.toMove === player ? next.outcome : REVERSED[next.outcome];
    const isWorse = before !== after && after !== "unknown" && (before === "win" || before === "draw");
    const plies = next.plies === null || after === "draw" ? null : next.plies + 1;
    return { ply: index + 1, player, move, before, after, plies, gaveAway: isWorse ? before : null, bestMove };
  });
}
