import type { Label } from "../files/row.js";
import type { Outcome, Result } from "./result.js";

const OUTCOMES_BY_SIGN: Outcome[] = ["loss", "draw", "win"];

function reversed(outcome: Outcome): Outcome {
  return OUTCOMES_BY_SIGN[2 - OUTCOMES_BY_SIGN.indexOf(outcome)];
}

/** How a result differs from what its row says, or undefined if they agree. */
export function differenceFrom(label: Label | undefined, result: Result, weak: boolean): string | undefined {
  if (!label) return "the row carries no score or outcome to check";
  if (result.outcome === "unknown") return "the search was stopped before it had an answer";
  if ("score" in label && !weak) {
    if (result.score === label.score) return undefined;
    return `expected ${label.score}, found ${result.score ?? `a ${result.outcome} with no score`}`;
  }
  const stated = "score" in label ? OUTCOMES_BY_SIGN[Math.sign(label.score) + 1] : label.outcome;
  const isForRival = "isForFirst" in label && label.isForFirst && result.toMove === "second";
  const expected = isForRival ? reversed(stated) : stated;
  return expected === result.outcome ? undefined : `expected a ${expected}, found a ${result.outcome}`;
}
