// How a move compares with perfect play.

import type { MoveVerdict, Valuation } from "../session/result.js";

type Worth = Pick<Valuation, "outcome" | "plies" | "margin">;

/** @param move what the move is worth to its maker, with itself among the plies */
export function verdictOn(move: Worth, position: Worth, weak: boolean): MoveVerdict {
  if (move.outcome === "unknown" || position.outcome === "unknown") return "unknown";
  if (move.outcome !== position.outcome)
    return position.outcome === "win" && move.outcome === "loss" ? "blunder" : "mistake";
  if (weak || move.outcome === "draw") return "best";
  const [got, most] = [move, position].map(({ margin, plies }) => margin ?? plies);
  if (got === null || most === null) return "unknown";
  return got === most ? "best" : "slower";
}
