import type { Bounds } from "./value.js";

export type Outcome = "win" | "draw" | "loss" | "unknown";

/** The same for the other side. */
export const REVERSED: Record<Outcome, Outcome> = { win: "loss", draw: "draw", loss: "win", unknown: "unknown" };

export function outcomeOf({ min, max }: Bounds): Outcome {
  if (min > 0) return "win";
  if (max < 0) return "loss";
  return min === max ? "draw" : "unknown";
}
