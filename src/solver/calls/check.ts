import { type Outcome, outcomeOf, REVERSED } from "../values/outcome.js";
import type { Label, Row } from "./row.js";

/** The part of a result that a label speaks of. */
interface Checked {
  readonly toMove: string;
  readonly outcome: Outcome;
  readonly score: number | null;
  readonly margin?: number | null;
}

/** How a result differs from what its row says, or undefined if they agree. */
export function differenceFrom(label: Label | undefined, result: Checked, weak: boolean): string | undefined {
  if (!label) return "the row carries no score or outcome to check";
  if (result.outcome === "unknown") return "the search was stopped before it had an answer";
  const { score, outcome, isForFirst } = label;
  const found = result.margin ?? result.score;
  if (score !== undefined && !weak && found !== score) {
    return `expected ${score}, found ${found ?? `a ${result.outcome} with no score`}`;
  }
  const stated = outcome && isForFirst && result.toMove === "second" ? REVERSED[outcome] : outcome;
  const implied = score === undefined ? undefined : outcomeOf({ min: score, max: score });
  const other = [stated, implied].find((expected) => expected && expected !== result.outcome);
  return other && `expected a ${other}, found a ${result.outcome}`;
}

/** The same, with what a column that is not named as a score may have meant. */
export function failedCheck({ label, labelName = "score" }: Row, result: Checked, weak: boolean): string | undefined {
  const difference = differenceFrom(label, result, weak);
  if (!difference || label?.score === undefined || /score|margin/i.test(labelName)) return difference;
  return `${difference} (the column ${labelName} was read as a score: if it codes outcomes, write win, draw or loss)`;
}
