// A batch whose rows come from a file, and carry more than a position.

import Denque from "denque";
import { failedCheck } from "../../rules/datasets/check.js";
import { withHint } from "../../rules/datasets/hints.js";
import { labelledByMargin, type Row } from "../../rules/datasets/row.js";
import { otherGameCheck, otherMover } from "../../rules/datasets/stated-rules.js";
import type { Game } from "../../rules/games/game.js";
import type { Analysis, BadRow, Result, RowResult } from "../session/result.js";
import { UNREADABLE } from "./batch.js";

/** @param solveAll gives one answer for each position, in order */
export async function* solveRows(
  game: Game,
  rows: Iterable<Row> | AsyncIterable<Row>,
  { check, weak = false }: { check?: boolean; weak?: boolean },
  solveAll: (positions: AsyncIterable<string>) => AsyncIterable<(Result | Analysis | BadRow)[]>,
): AsyncGenerator<RowResult[]> {
  const otherGame = otherGameCheck(game);
  const unanswered = new Denque<Row>();
  async function* positions(): AsyncGenerator<string> {
    for await (const given of rows) {
      const row = game.isForMargin ? labelledByMargin(given) : given;
      const error = row.error ?? ((row.carried ?? row.rules) && otherGame(row));
      unanswered.push(error ? { ...row, error } : row);
      yield error ? UNREADABLE : row.position;
    }
  }
  function beside(answer: Result | BadRow): RowResult {
    const row = unanswered.shift() as Row;
    const error = "error" in answer ? (row.error ?? withHint(answer.error, row)) : otherMover(game, row, answer.toMove);
    const result = answer as Result;
    return error ? { row, error } : { row, result, difference: check ? failedCheck(row, result, weak) : undefined };
  }
  for await (const answers of solveAll(positions())) yield answers.map(beside);
}
