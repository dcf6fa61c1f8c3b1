import type { Label, Row } from "../../rules/datasets/row.js";
import { type Outcome, outcomeOf, REVERSED } from "../../rules/values/outcome.js";

/** The part of a result that a label speaks of. */
interface Checked {
  readonly toMove: string;
  readonly outcome: Outcome;
  readonly exact?: boolean;
  readonly score: number | null;
  readonly margin?: number | null;
}

export const UNFINISHED = "the search was stopped before it had an answer";

/** How a result differs from what its row says, or undefined if they agree. */
export function differenceFrom(label: Label | undefined, result: Checked, weak: boolean): string | undefined {
  if (!label) return "the row carries no score or outcome to check";
  if (result.outcome === "unknown") return UNFINISHED;
  if (label.outcome === "draw-or-win" && result.outcome === "loss") return "expected a draw-or-win, found a loss";
  const { score, isForFirst } = label;
  const outcome = label.outcome === "draw-or-win" ? undefined : label.outcome;
  const found = result.margin ?? result.score;
  const isScoreWanted = score !== undefined && !weak;
  if (isScoreWanted && found !== score && result.exact !== false)
    return `expected ${score}, found ${found ?? `a ${result.outcome} with no score`}`;
  const stated = outcome && isForFirst && result.toMove === "second" ? REVERSED[outcome] : outcome;
  const implied = score === undefined ? undefined : outcomeOf({ min: score, max: score });
  const other = [stated, implied].find((expected) => expected && expected !== result.outcome);
  if (other) return `expected a ${other}, found a ${result.outcome}`;
  return isScoreWanted && found !== score ? UNFINISHED : undefined;
}

/** The same, with what a column that is not named as a score may have meant. */
export function failedCheck({ label, labelName = "score" }: Row, result: Checked, weak: boolean): string | undefined {
  const difference = differenceFrom(label, result, weak);
  if (!difference || difference === UNFINISHED || label?.score === undefined || /score|margin/i.test(labelName))
    return difference;
  return `${difference} (the column ${labelName} was read as a score: if it codes outcomes, write win, draw or loss)`;
}
