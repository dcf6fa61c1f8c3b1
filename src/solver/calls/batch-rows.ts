// A batch whose rows come from a file, and carry more than a position.

import Denque from "denque";
import { ArbreError } from "../../errors.js";
import { failedCheck } from "../../rules/datasets/check.js";
import { withHint } from "../../rules/datasets/hints.js";
import { levelIn, unmetRequest, withMove } from "../../rules/datasets/requests.js";
import { labelledByMargin, type Row } from "../../rules/datasets/row.js";
import { otherGameCheck, otherMover } from "../../rules/datasets/stated-rules.js";
import { moveText } from "../../rules/games/game.js";
import { emptyCellsOf, isScored } from "../../rules/games/line-game.js";
import { notationOf, Position } from "../../rules/notation/position.js";
import type { BatchRowsOptions } from "../session/options.js";
import type { Analysis, BadRow, Judgement, Result, RowResult } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { answerAll, UNREADABLE } from "./batch.js";
import { choiceOf, chooseMove } from "./choose-move.js";
import { verdictOn } from "./verdict.js";

function judge({ game, state, line, result }: Position, text: string, analysis: Analysis, weak: boolean): Judgement {
  const ply = line?.length ?? (isScored(game) ? game.cells - emptyCellsOf(game, state) : null);
  const reading = result ? undefined : notationOf(game).readMove(state, text);
  if (typeof reading !== "number") return { move: text, verdict: "illegal", ply };
  const move = moveText(game, state, reading);
  const value = analysis.moves.find((one) => one.move === move) as Analysis["moves"][number];
  return { move, verdict: value.best ? "best" : verdictOn(value, analysis, weak), ply };
}

export async function* solveRows(
  session: Session,
  rows: Iterable<Row> | AsyncIterable<Row>,
  settings: Settings,
  options: BatchRowsOptions,
): AsyncGenerator<RowResult[]> {
  const { game } = session;
  const { check, judge: judges, review, analyze, takesRequests = true } = options;
  const { weak, read } = settings;
  const otherGame = otherGameCheck(game);
  const switches = { ...options };
  const unanswered = new Denque<Row>();

  function faultOf(row: Row): string | undefined {
    if (row.error || !(row.carried ?? row.rules)) return row.error;
    return otherGame(row) ?? (takesRequests ? unmetRequest(row, switches) : undefined);
  }

  async function* positions(): AsyncGenerator<string> {
    for await (const given of rows) {
      const labelled = game.isForMargin ? labelledByMargin(given) : given;
      const row = judges ? withMove(labelled) : labelled;
      const error = faultOf(row);
      unanswered.push(error ? { ...row, error } : row);
      yield error ? UNREADABLE : row.position;
    }
  }

  function beside(answer: Result | BadRow): RowResult {
    const row = unanswered.shift() as Row;
    const error = "error" in answer ? (row.error ?? withHint(answer.error, row)) : otherMover(game, row, answer.toMove);
    if (error) return { row, error };
    const result = answer as Analysis;
    const difference = check ? failedCheck(row, result, weak) : undefined;
    if (row.move === undefined) return { row, result, difference };
    const judgement = judge(Position.of(game, row.position, read), row.move, result, weak);
    return { row, result: { ...result, moves: analyze ? result.moves : undefined, ...judgement }, difference };
  }

  /** Has a row's level choose the suggested move. */
  async function withLevel(answered: RowResult): Promise<RowResult> {
    const { row, result } = answered;
    const { level, seed = 1 } = levelIn(row) ?? {};
    try {
      const choice = choiceOf(level, seed);
      const position = Position.of(game, row.position, read);
      if (result && !position.result)
        result.suggestedMove = (await chooseMove(session, position, settings, choice)).move;
      return answered;
    } catch (error) {
      if (error instanceof ArbreError && error.code === "BAD_OPTION") return { row, error: error.message };
      throw error;
    }
  }

  for await (const answers of answerAll(session, positions(), settings, { analyze: analyze || judges, review })) {
    const results = answers.map(beside);
    for (const [index, { row, result }] of results.entries())
      if (takesRequests && result && row.carried && levelIn(row)) results[index] = await withLevel(results[index]);
    yield results;
  }
}
