// The predictor has a set of weights for each family of rules. One set serves boards of any size.

import type { LineRules } from "../../rules/games/grid.js";

export const FAMILIES = ["plain", "cylinder", "five", "misere"] as const;
export type Family = (typeof FAMILIES)[number];

/** Rules that mix variants go by the one that changes play the most. */
export function familyOf({ gravity, misere, cylinder, popout, line, slices }: LineRules): Family | undefined {
  if (!gravity || slices || popout || (line !== 4 && line !== 5)) return undefined;
  if (misere) return "misere";
  if (line === 5) return "five";
  return cylinder ? "cylinder" : "plain";
}

export function isPredicted(rules: LineRules): boolean {
  return familyOf(rules) !== undefined;
}
