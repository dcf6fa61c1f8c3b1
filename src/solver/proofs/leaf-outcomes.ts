// What an outline may claim of a leaf, and what a check of that may find.

import type { Outcome } from "../../rules/values/outcome.js";
import type { LeafOutcome } from "../../verifier/outline-check.js";

export type FoundOutcome = Outcome | LeafOutcome;

/** The null-window searches that prove each claim. */
export const BOUNDS_TO_SEARCH: Record<LeafOutcome, readonly number[]> = {
  win: [1],
  draw: [0, 1],
  "draw-or-win": [0],
};

function outcomesWithin(outcome: FoundOutcome): string[] {
  if (outcome === "unknown") return ["win", "draw", "loss"];
  return outcome === "draw-or-win" ? ["draw", "win"] : [outcome];
}

export function compareOutcomes(assumed: LeafOutcome, found: FoundOutcome): "agreed" | "wrong" | "unfinished" {
  const isAllowed = (outcome: string): boolean => outcomesWithin(assumed).includes(outcome);
  if (outcomesWithin(found).every(isAllowed)) return "agreed";
  return outcomesWithin(found).some(isAllowed) ? "unfinished" : "wrong";
}
