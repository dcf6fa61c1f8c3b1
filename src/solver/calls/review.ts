// Finds the moves of a played game that gave something away.

import { refusePosition } from "../../errors.js";
import { Position } from "../../rules/notation/position.js";
import type { Outcome, Progress, Result, Review, ReviewedMove } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { solvePosition } from "./solve.js";

const REVERSED: Record<Outcome, Outcome> = { win: "loss", draw: "draw", loss: "win", unknown: "unknown" };

function reviewed(
  ply: number,
  move: string,
  { toMove: player, outcome: before, bestMove }: Result,
  next: Result,
): ReviewedMove {
  const after = next.toMove === player ? next.outcome : REVERSED[next.outcome];
  const isWorse = before !== after && after !== "unknown" && (before === "win" || before === "draw");
  const plies = next.plies === null || after === "draw" ? null : next.plies + 1;
  return { ply, player, move, before, after, plies, gaveAway: isWorse ? before : null, bestMove };
}

export async function reviewGame(
  session: Session,
  position: Position,
  settings: Settings,
  further: readonly string[] = [],
): Promise<Review> {
  const { game, line = [], history } = position;
  const moves = [...(history ?? []), ...further];
  if (moves.length === 0) refusePosition("a review needs the moves of a game, in order");
  const positions = [...line.map((_, ply) => Position.after(game, line.slice(0, ply))), position];
  for (const move of further) positions.push(positions[positions.length - 1].play(move));

  let review: ReviewedMove[] = [];
  const onProgress = settings.onProgress && ((progress: Progress) => settings.onProgress?.({ ...progress, review }));
  const solve = (ply: number): Promise<Result> => solvePosition(session, positions[ply], { ...settings, onProgress });
  // From the end backwards, so that each search finds the later positions in the table.
  let next = await solve(moves.length);
  for (let ply = moves.length; ply > 0; ply--) {
    const result = await solve(ply - 1);
    review = [reviewed(ply, moves[ply - 1], result, next), ...review];
    next = result;
  }
  return { position: positions[moves.length].text, review };
}
