// Finds the moves of a played game that gave something away.

import { refusePosition } from "../notation/options.js";
import { Position } from "../notation/position.js";
import type { Outcome, Result, Review } from "./result.js";
import type { Session } from "./session.js";
import type { Settings } from "./settings.js";
import { solvePosition } from "./solve.js";

const REVERSED: Record<Outcome, Outcome> = { win: "loss", draw: "draw", loss: "win", unknown: "unknown" };

export async function reviewGame(session: Session, position: Position, settings: Settings): Promise<Review> {
  const { game, line, history } = position;
  if (!line?.length || !history) return refusePosition("a review needs the moves of a game, in order");
  // From the end backwards, so that each search finds the later positions in the table.
  const results: Result[] = [];
  for (let ply = line.length; ply >= 0; ply--) {
    results[ply] = await solvePosition(session, Position.after(game, line.slice(0, ply)), settings);
  }
  const review = history.map((move, index) => {
    const { toMove: player, outcome: before, bestMove } = results[index];
    const next = results[index + 1];
    const after = next.toMove === player ? next.outcome : REVERSED[next.outcome];
    const isWorse = before !== after && after !== "unknown" && (before === "win" || before === "draw");
    const plies = next.plies === null || after === "draw" ? null : next.plies + 1;
    return { ply: index + 1, player, move, before, after, plies, gaveAway: isWorse ? before : null, bestMove };
  });
  return { position: position.text, review };
}
