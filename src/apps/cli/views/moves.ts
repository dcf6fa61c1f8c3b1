// The value of each move, beside the board.

import colours from "yoctocolors";
import type { MoveValue, Outcome } from "../../../index.js";
import { moveWords } from "../../views/words.js";
import { usesColour } from "../terminal.js";

const PAINT: Record<Outcome, (text: string) => string> = {
  win: colours.green,
  draw: colours.yellow,
  loss: colours.red,
  unknown: colours.dim,
};

export function painted(outcome: Outcome, text: string): string {
  return usesColour() ? PAINT[outcome](text) : text;
}

export function formatMoveValues(moves: readonly MoveValue[]): string[] {
  const moveWidth = Math.max(4, ...moves.map(({ move }) => move.length));
  const valueWidth = Math.max(5, ...moves.map((move) => moveWords(move).length));
  const hasScores = moves.some(({ score }) => score !== null);
  const row = (move: string, value: string, score: string): string =>
    `${move.padEnd(moveWidth)}  ${value.padEnd(valueWidth)}${hasScores ? score.padStart(7) : ""}`;
  return [
    row("move", "value", "score").trimEnd(),
    ...moves.map((value) => {
      const text = row(value.move, moveWords(value), String(value.score ?? ""));
      const guess = value.outcome === "unknown" ? `  estimate ${value.estimate?.toFixed(2).padStart(5)}` : "";
      return painted(value.outcome, `${text}${value.best ? "  * best" : guess}`.trimEnd());
    }),
  ];
}

export function sideBySide(left: readonly string[], right: readonly string[]): string {
  const width = Math.max(...left.map((line) => line.length)) + 5;
  const length = Math.max(left.length, right.length);
  return Array.from({ length }, (_, index) =>
    ((left[index] ?? "").padEnd(width) + (right[index] ?? "")).trimEnd(),
  ).join("\n");
}
