import type { Player, Position, Result } from "../../browser.js";
import { solverFor } from "./solver.js";
import type { Task } from "./use-task.js";

/** For each position. What is not proven by then stays unknown. */
const PATIENCE = "5s";

export interface Mistake {
  /** The index of the move. */
  readonly ply: number;
  readonly player: Player;
  readonly threwAway: "win" | "draw";
  readonly better: string | null;
}

/** From the end backwards, so that each search finds the later positions in the table. */
export async function review(
  positions: readonly Position[],
  { signal, known = [], report }: Task<(Result | undefined)[]>,
): Promise<void> {
  const results = Array.from(positions, (_, ply) => known[ply]);
  for (let ply = positions.length - 1; ply >= 0 && !signal.aborted; ply--) {
    results[ply] ??= await solverFor(positions[ply]).solve(positions[ply], { time: PATIENCE, signal });
    report([...results]);
  }
}

export function mistakesIn(results: readonly (Result | undefined)[]): Mistake[] {
  return results.flatMap((before, ply) => {
    const reply = results[ply + 1]?.outcome;
    if (before?.outcome !== "win" && before?.outcome !== "draw") return [];
    const isWorse = reply === "win" || (reply === "draw" && before.outcome === "win");
    return isWorse ? [{ ply, player: before.toMove, threwAway: before.outcome, better: before.bestMove }] : [];
  });
}
