import { ArbreError } from "../../errors.js";
import { Search } from "../../parallel/coordinator/search.js";
import { runAlone } from "../../parallel/coordinator/whole-task.js";
import type { RowInput, RowReport } from "../../parallel/pool/tasks.js";
import type { State } from "../../rules/games/game.js";
import { notationOf, Position } from "../../rules/notation/position.js";
import type { Analysis, BadRow, Result } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { throughputOf, valuationOf } from "../session/valuation.js";
import { analyzePosition } from "./analyze.js";
import { type ChunkSolver, solveInOrder } from "./in-order.js";
import { resultOf } from "./solve.js";
import { proofLimits, proveOrSuggest } from "./suggest.js";

export type Positions = Iterable<Position | string> | AsyncIterable<Position | string>;

/** No game reads this, so it keeps the place of a row that is bad before it is read. */
export const UNREADABLE = "\0";

function quickResult({ game, threads, tableBytes }: Session, report: RowReport, weak: boolean): Result {
  const [position, toMove, isOver, empties, min, max, bestMove, nodes, seconds] = report;
  const { outcome, exact, plies, score, bounds, margin } = valuationOf(game, empties, isOver, { min, max }, weak);
  const { nodesPerSecond } = throughputOf(nodes, seconds);
  // Spelt out, since spreading objects would cost more than an endgame's search.
  const result: Result = {
    position,
    toMove,
    outcome,
    exact,
    plies,
    score,
    bounds,
    bestMove,
    suggestedMove: bestMove,
    depth: null,
    fromBook: false,
    nodes,
    seconds,
    nodesPerSecond,
    threads,
    tableBytes,
  };
  if (game.isForMargin) result.margin = margin;
  return result;
}

async function finishRow(session: Session, input: RowInput, report: RowReport, settings: Settings): Promise<Result> {
  const [text, , , , min, max, , nodes, seconds, state] = report;
  const { game } = notationOf(session.game, typeof input === "string" ? settings.read.columnsFrom : input.columnsFrom);
  const search = new Search(state as State, settings.token, seconds);
  search.count(0, nodes);
  const attempt = { bounds: { min, max } };
  const answer = await proveOrSuggest(session, search, settings, async (isBrief) =>
    isBrief ? attempt : session.coordinator.complete(search.subject, attempt, settings.goal, search),
  );
  return resultOf(session, { game, text }, answer, settings.weak, search);
}

function badRow(input: Position | string, error: unknown): BadRow {
  if (error instanceof ArbreError && error.code === "BAD_POSITION")
    return { input: String(input), error: error.message };
  throw error;
}

/** Text is left for the workers to parse, many rows at a time. */
function inputOf({ game }: Session, row: Position | string, { read }: Settings): RowInput | BadRow {
  if (typeof row === "string") return row;
  try {
    const position = Position.of(game, row, read);
    return { state: position.state, text: position.text, columnsFrom: position.game.firstColumn ?? 1 };
  } catch (error) {
    return badRow(row, error);
  }
}

/** Easy rows are solved whole in the workers, many to a task. A hard one goes on to the coordinator. */
function solverOfChunks(session: Session, settings: Settings): ChunkSolver<Position | string, Result | BadRow> {
  const { read, weak, goal, token } = settings;
  const { nodes = Infinity, milliseconds } = proofLimits(settings);
  const rowLimits = { nodes: Math.min(session.engine.taskNodes, nodes), milliseconds };
  const wantsStates = !session.books.isEmpty;
  return async (chunk, release) => {
    const inputs = chunk.map((row) => inputOf(session, row, settings));
    const rows = inputs.map((input) => (typeof input !== "string" && "error" in input ? UNREADABLE : input));
    const task = { kind: "rows", input: { rows, read, weak: goal.weak, rowLimits, wantsStates }, limits: {} } as const;
    const search = new Search(session.game.start(), token);
    const reports = (await search.within({}, () => runAlone(session.dispatcher, search, task))) ?? [];
    release(reports.length);
    const results = [];
    for (const [index, report] of reports.entries()) {
      if (typeof report === "string") {
        results.push(
          rows[index] === inputs[index] ? { input: String(chunk[index]), error: report } : (inputs[index] as BadRow),
        );
        continue;
      }
      const [, , isOver, , , , bestMove, , , state] = report;
      const result =
        isOver || bestMove !== null
          ? quickResult(session, report, weak)
          : await finishRow(session, rows[index], report, settings);
      result.fromBook = state !== null && session.isInBook(state, weak);
      results.push(result);
    }
    return results;
  };
}

export function solveAll(
  session: Session,
  positions: Positions,
  settings: Settings,
): AsyncGenerator<(Result | BadRow)[]> {
  return solveInOrder(positions, session.threads, solverOfChunks(session, settings), settings.token);
}

export function analyzeAll(
  session: Session,
  positions: Positions,
  settings: Settings,
): AsyncGenerator<(Analysis | BadRow)[]> {
  const analyzeFirst: ChunkSolver<Position | string, Analysis | BadRow> = async ([row], release) => {
    release(1);
    try {
      return [await analyzePosition(session, Position.of(session.game, row, settings.read), settings)];
    } catch (error) {
      return [badRow(row, error)];
    }
  };
  // With a limit on time, rows that ran side by side would eat into each other's.
  const width = settings.limits.milliseconds === undefined ? session.threads : 1;
  return solveInOrder(positions, width, analyzeFirst, settings.token);
}
