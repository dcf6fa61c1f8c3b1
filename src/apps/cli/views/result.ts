import bytes from "bytes";
import type { Result } from "../../../index.js";
import { counted, formatEstimate, formatNodesLeft, formatScore, formatWork } from "../../views/words.js";

type Field = [label: string, text: string | undefined];

export function valueFields(result: Result): Field[] {
  const { bestMove, suggestedMove, depth, toMove, exact } = result;
  const left = [formatEstimate(result), formatNodesLeft(result)].filter(Boolean).join(", and ");
  const score = formatScore(result);
  const scale = result.score !== null && !exact ? " (the outcome alone)" : "";
  const basis = depth ? `looked ${counted(depth, "ply", "plies")} ahead` : "not searched";
  const isGuess = bestMove === null && suggestedMove !== null;
  return [
    ["Score", score && `${score} for the ${toMove} player${scale}`],
    [exact || result.outcome !== "win" ? "Best move" : "Winning move", bestMove ?? undefined],
    ["Source", result.fromBook ? "from the book" : undefined],
    ["Suggested move", isGuess ? `${suggestedMove} (unproven: ${basis})` : undefined],
    ["Why", result.reason],
    ["To finish", left ? `at a guess, ${left}` : undefined],
  ];
}

export function workField(result: Result): Field {
  return ["Search", `${formatWork(result)} (${counted(result.threads, "thread")}, ${bytes(result.tableBytes)} table)`];
}
