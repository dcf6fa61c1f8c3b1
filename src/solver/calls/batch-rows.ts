// A batch whose rows come from a file, and carry more than a position.

import Denque from "denque";
import { ArbreError, refuseOption } from "../../errors.js";
import { checked, type Schema } from "../../options.js";
import { FileReading, refuseFile, withHint } from "../../rules/datasets/file-reading.js";
import { withLastWordAsLabel } from "../../rules/datasets/line-formats.js";
import { labelledByMargin, type Row } from "../../rules/datasets/row.js";
import type { Game } from "../../rules/games/game.js";
import { LineGame } from "../../rules/games/line-game.js";
import { Position } from "../../rules/notation/position.js";
import { captionsOf, playerIn } from "../../rules/notation/turn-captions.js";
import { type BatchRowsOptions, CHOOSE_MOVE, type ChooseMoveOptions } from "../session/options.js";
import type { Analysis, BadRow, Result, RowResult } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { answerAll, UNREADABLE } from "./batch.js";
import { failedCheck, UNFINISHED } from "./check.js";
import { chooseMove } from "./choose-move.js";
import { judgeMove, MoveWatch } from "./judge.js";
import { levelIn, withMove } from "./requests.js";

/** A row, with its position as far as this thread has read it. */
interface Pending {
  readonly row: Row;
  readonly position: Position | string;
}

function isBadRow(error: unknown): error is ArbreError {
  return error instanceof ArbreError && (error.code === "BAD_POSITION" || error.code === "BAD_OPTION");
}

/** Why a row's fields name another side than it was solved for, if they do. A module's x is taken for the first player. */
function otherMover(game: Game, { carried }: Row, toMove: string): string | undefined {
  if (!carried || game.isImpartial) return undefined;
  const captions = captionsOf(carried).join("\n");
  const mark = game instanceof LineGame ? undefined : /^turn: ([xo])$/m.exec(captions)?.[1];
  const stated = playerIn(captions) ?? (mark && (mark === "x" ? "first" : "second"));
  if (!stated || stated === toMove) return undefined;
  return `the row has the ${stated} player on move, but its position has the ${toMove}`;
}

/** Numbers code the sides in any order. So where 1 is taken to have begun, a value that differs speaks against that. */
function requireFittingLabel({ row, position }: Pending, result: Result, weak: boolean): void {
  const { opening } = position as Partial<Position>;
  const isValue = row.label?.outcome !== undefined || /score/i.test(row.labelName ?? "");
  const difference = opening?.isAssumed && opening.mark === "1" && isValue && failedCheck(row, result, weak);
  if (difference && difference !== UNFINISHED) refuseFile(`line ${row.line}, if 1 began: ${difference}`);
}

/** @param anyCall has all the options that a row might ask for */
export async function* solveRows(
  session: Session,
  rows: Iterable<Row> | AsyncIterable<Row>,
  settings: Settings,
  options: BatchRowsOptions,
  anyCall: Schema,
): AsyncGenerator<RowResult[]> {
  const { game } = session;
  const { check, judge, review, analyze, takesRequests = true } = options;
  const { weak, read } = settings;
  const reading = new FileReading(game, { ...options, onNotice: undefined }, anyCall.entries);
  const moveWatch = new MoveWatch();
  const unanswered = new Denque<Pending>();
  /** Rows are read far ahead of their answers, so a fault of the whole file is mostly known before any is given. */
  let fileFault: unknown;

  function pendingFor(given: Row): Pending {
    if (typeof given?.position !== "string") refuseOption("batchRows takes the rows that readRows gives");
    let row = game instanceof LineGame ? withLastWordAsLabel(given, game.cells) : given;
    if (game.isForMargin) row = labelledByMargin(row);
    if (judge) row = withMove(row, game instanceof LineGame && game.rules.gravity && read.columnsFrom === undefined);
    try {
      const position = reading.read(row);
      if (row.move !== undefined) moveWatch.see(Position.of(game, position, read), row.move);
      return { row, position };
    } catch (error) {
      if (!isBadRow(error)) throw error;
      if (review && error.badMove) return { row, position: row.position };
      return { row: { ...row, error: row.error ?? withHint(error.message, row) }, position: UNREADABLE };
    }
  }

  async function* positions(): AsyncGenerator<Position | string> {
    try {
      for await (const row of rows) {
        const pending = pendingFor(row);
        unanswered.push(pending);
        yield pending.position;
      }
      moveWatch.requireMove();
    } catch (error) {
      if (error instanceof ArbreError && error.code === "BAD_FILE") fileFault = error;
      throw error;
    }
  }

  function beside(pending: Pending, answer: Result | BadRow): RowResult {
    const { row, position } = pending;
    const error = "error" in answer ? (row.error ?? withHint(answer.error, row)) : otherMover(game, row, answer.toMove);
    if (error) return { row, error };
    const result = answer as Analysis;
    if (!check) requireFittingLabel(pending, result, weak);
    const difference = check ? failedCheck(row, result, weak) : undefined;
    const verdict = { difference, ...(difference === UNFINISHED && { unfinished: true as const }) };
    if (row.move === undefined) return { row, result, ...verdict };
    const judgement = judgeMove(Position.of(game, position, read), row.move, result, weak);
    return { row, result: { ...result, moves: analyze ? result.moves : undefined, ...judgement }, ...verdict };
  }

  /** Has a row's level choose the suggested move. */
  async function withLevel({ row, position: given }: Pending, answered: RowResult): Promise<RowResult> {
    try {
      const { level = "perfect", seed = 1 } = checked(CHOOSE_MOVE, levelIn(row) as ChooseMoveOptions);
      const position = Position.of(game, given, read);
      if (answered.result && !position.result)
        answered.result.suggestedMove = (await chooseMove(session, position, settings, { level, seed })).move;
      return answered;
    } catch (error) {
      if (isBadRow(error)) return { row, error: error.message };
      throw error;
    }
  }

  for await (const answers of answerAll(session, positions(), settings, { analyze: analyze || judge, review })) {
    if (fileFault) throw fileFault;
    const results = [];
    for (const answer of answers) {
      const pending = unanswered.shift() as Pending;
      const answered = beside(pending, answer);
      const asksForMove = takesRequests && answered.result && pending.row.carried && levelIn(pending.row);
      results.push(asksForMove ? await withLevel(pending, answered) : answered);
    }
    yield results;
  }
}
