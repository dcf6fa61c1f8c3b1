// Finds the moves of a played game that gave something away.

import { ArbreError, refusePosition } from "../../errors.js";
import { notationOf, Position } from "../../rules/notation/position.js";
import { REVERSED } from "../../rules/values/outcome.js";
import type { Progress, Result, Review, ReviewedMove } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { positionsAlong } from "./positions-along.js";
import { solvePosition } from "./solve.js";
import { verdictOn } from "./verdict.js";

function reviewed(ply: number, move: string, result: Result, next: Result, weak: boolean): ReviewedMove {
  const { toMove: player, outcome: before, bestMove } = result;
  const after = next.toMove === player ? next.outcome : REVERSED[next.outcome];
  const isWorse = before !== after && after !== "unknown" && (before === "win" || before === "draw");
  const plies = next.plies === null || after === "draw" ? null : next.plies + 1;
  const margin = next.margin && (next.toMove === player ? next.margin : -next.margin);
  const verdict = verdictOn({ outcome: after, plies, margin }, result, weak);
  return { ply, player, move, before, after, plies, gaveAway: isWorse ? before : null, bestMove, verdict };
}

export async function reviewGame(
  session: Session,
  position: Position,
  settings: Settings,
  further: readonly string[] = [],
  last?: Result,
): Promise<Review> {
  const { game, line = [], history } = position;
  const moves = [...(history ?? []), ...further];
  if (moves.length === 0) refusePosition("a review needs the moves of a game, in order");
  const positions = [
    ...line.map((_, ply) => Position.after(game, line.slice(0, ply))),
    ...positionsAlong(position, further),
  ];

  let review: ReviewedMove[] = [];
  const onProgress = settings.onProgress && ((progress: Progress) => settings.onProgress?.({ ...progress, review }));
  const solve = (ply: number): Promise<Result> => solvePosition(session, positions[ply], { ...settings, onProgress });
  // From the end backwards, so that each search finds the later positions in the table.
  let next = last ?? (await solve(moves.length));
  for (let ply = moves.length; ply > 0; ply--) {
    const result = await solve(ply - 1);
    review = [reviewed(ply, moves[ply - 1], result, next, settings.weak), ...review];
    next = result;
  }
  return { position: positions[moves.length].text, review };
}

/** A game's last position, with its review. An agent's game may end in a move that cannot be played, which is then its last verdict. */
export async function reviewRow(
  session: Session,
  row: Position | string,
  settings: Settings,
): Promise<Result & Review> {
  let position: Position;
  let illegal: string | undefined;
  try {
    position = Position.of(session.game, row, settings.read);
  } catch (error) {
    const badMove = error instanceof ArbreError ? error.badMove : undefined;
    if (!badMove) throw error;
    position = Position.after(notationOf(session.game, settings.read).game, badMove.line);
    illegal = badMove.text;
  }
  const { perThread: _, ...result } = await solvePosition(session, position, settings);
  const isUnplayed = illegal !== undefined && position.line?.length === 0;
  const { review } = isUnplayed
    ? { review: [] as ReviewedMove[] }
    : await reviewGame(session, position, settings, [], result);
  if (illegal !== undefined) {
    const { toMove: player, outcome: before, bestMove } = result;
    const unplayed = { after: "unknown", plies: null, gaveAway: null, verdict: "illegal" } as const;
    review.push({ ply: review.length + 1, player, move: illegal, before, bestMove, ...unplayed });
  }
  return { ...result, review };
}
