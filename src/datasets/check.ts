import type { Outcome, Result } from "../solver/result.js";
import type { Label } from "./row.js";

const OUTCOMES_BY_SIGN: Outcome[] = ["loss", "draw", "win"];

function reversed(outcome: Outcome): Outcome {
  return OUTCOMES_BY_SIGN[2 - OUTCOMES_BY_SIGN.indexOf(outcome)];
}

/** How a result differs from what its row says, or undefined if they agree. */
export function differenceFrom(label: Label | undefined, result: Result, weak: boolean): string | undefined {
  if (!label) return "the row carries no score or outcome to check";
  if (result.outcome === "unknown") return "the search was stopped before it had an answer";
  const { score, outcome, isForFirst } = label;
  if (score !== undefined && !weak && result.score !== score) {
    return `expected ${score}, found ${result.score ?? `a ${result.outcome} with no score`}`;
  }
  const stated = outcome && isForFirst && result.toMove === "second" ? reversed(outcome) : outcome;
  const implied = score === undefined ? undefined : OUTCOMES_BY_SIGN[Math.sign(score) + 1];
  const other = [stated, implied].find((expected) => expected && expected !== result.outcome);
  return other && `expected a ${other}, found a ${result.outcome}`;
}
