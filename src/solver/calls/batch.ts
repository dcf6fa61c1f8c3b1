import { ArbreError } from "../../errors.js";
import { Search } from "../../parallel/coordinator/search.js";
import { runAlone } from "../../parallel/coordinator/unsplit-task.js";
import type { RowInput, RowReport } from "../../parallel/pool/tasks.js";
import { moveNamed, moveText, type State } from "../../rules/games/game.js";
import { notationOf, Position } from "../../rules/notation/position.js";
import type { BadRow, Result } from "../session/result.js";
import type { Resources, Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { throughputOf, valuationOf } from "../session/valuation.js";
import { analyzePosition } from "./analyze.js";
import { type ChunkSolver, rowByRow, solveInOrder } from "./in-order.js";
import { reviewRow } from "./review.js";
import { resultOf } from "./solve.js";
import { proofLimits, proveOrSuggest } from "./suggest.js";

export type Positions = Iterable<Position | string> | AsyncIterable<Position | string>;

/** Hears of each row that a search has ended, at once and so in any order. */
type ResultListener = (row: Position | string, result: Result) => void;

const UNSHARED_TASKS = 64;
/** A cluster's job has so many tasks' worth of rows, so that the round trip does not count. */
const CLUSTER_TASKS = 4;

/** No game reads this, so it keeps the place of a row that is bad before it is read. */
export const UNREADABLE = "\0";

function quickResult({ game }: Session, { threads, tableBytes }: Resources, report: RowReport, weak: boolean): Result {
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

async function finishRow(
  session: Session,
  row: Position | string,
  report: RowReport,
  settings: Settings,
): Promise<Result> {
  const [text, , , , min, max, , nodes, seconds, state] = report;
  const { game } = typeof row === "string" ? notationOf(session.game, settings.read) : row;
  const search = new Search(state as State, settings.token, seconds);
  search.count(0, nodes);
  const bounds = { min, max };
  const answer = await proveOrSuggest(session, search, settings, async (isBrief) =>
    isBrief ? { bounds } : session.coordinator.solve(search.subject, settings.goal, search, bounds),
  );
  return resultOf(session, { game, text }, answer, settings.weak, search);
}

function badRow(input: Position | string, error: unknown): BadRow {
  if (error instanceof ArbreError && error.code === "BAD_POSITION")
    return { input: String(input), error: error.message };
  throw error;
}

/** Text is left for the workers to parse, many rows at a time, unless there are books to look it up in. */
function readRow({ game, books }: Session, row: Position | string, { read }: Settings): Position | string | BadRow {
  try {
    return typeof row === "string" && books.isEmpty ? row : Position.of(game, row, read);
  } catch (error) {
    return badRow(row, error);
  }
}

function inputOf(row: Position | string): RowInput {
  return typeof row === "string" ? row : { state: row.state, text: row.text, columnsFrom: row.game.firstColumn ?? 1 };
}

function resultFromBooks(session: Session, row: Position, { goal, weak, token }: Settings): Result | undefined {
  const answer = row.result ? undefined : session.books.answerFor(row.state, goal.weak);
  if (!answer) return undefined;
  const result = resultOf(session, row, answer, weak, new Search(row.state, token));
  result.fromBook = session.isInBook(row.state, weak);
  return result;
}

/** Puts a finished row in the checkpoint, and names the move that a rerun will. */
function record({ books }: Session, { game, state }: Position, report: RowReport, result: Result, weak: boolean): void {
  const [, , , , min, max, bestMove] = report;
  if (bestMove !== null) books.keep(state, { bounds: { min, max }, move: moveNamed(game, state, bestMove) }, weak);
  const move = books.answerFor(state, weak)?.move;
  if (move !== undefined) result.bestMove = result.suggestedMove = moveText(game, state, move);
}

async function resultOfRow(
  session: Session,
  row: Position | string,
  report: RowReport,
  settings: Settings,
  resources: Resources,
): Promise<Result> {
  const [, , isOver, , , , bestMove] = report;
  const fromBook = typeof row !== "string" && session.isInBook(row.state, settings.weak);
  const result =
    isOver || bestMove !== null
      ? quickResult(session, resources, report, settings.weak)
      : await finishRow(session, row, report, settings);
  result.fromBook = fromBook;
  if (session.books.isRecording && !isOver) record(session, row as Position, report, result, settings.goal.weak);
  return result;
}

/** Easy rows are solved whole in the workers, many to a task. One that outlasts `rowNodes` goes on to the coordinator. */
function solverOfChunks(
  session: Session,
  settings: Settings,
  rowNodes: number,
  onResult?: ResultListener,
): ChunkSolver<Position | string, Result | BadRow> {
  const { read, goal, token } = settings;
  const { nodes = Infinity, milliseconds } = proofLimits(settings);
  const rowLimits = { nodes: Math.min(rowNodes, nodes), milliseconds };

  const tasks = session.cluster ? CLUSTER_TASKS : 1;

  async function tryRows(rows: (Position | string)[], search: Search): Promise<(RowReport | string)[]> {
    if (rows.length === 0) return [];
    const input = { rows: rows.map(inputOf), read, weak: goal.weak, rowLimits, tasks };
    return (await search.within({}, () => runAlone(session.rowSolvers, search, "rows", input))) ?? [];
  }

  return async (chunk, release) => {
    const rows = chunk.map((row) => readRow(session, row, settings));
    for (const row of rows) if (row instanceof Position) session.books.reach(row.state);
    const results = rows.map((row) => {
      if (row instanceof Position) return resultFromBooks(session, row, settings);
      return typeof row === "string" ? undefined : row;
    });
    const open = [...results.keys()].filter((index) => !results[index]);
    const search = new Search(session.game.start(), token);
    const reports = await tryRows(
      open.map((index) => rows[index] as Position | string),
      search,
    );
    const resources = session.resourcesOf(search);
    // The rows from the first that the worker did not reach are left for another chunk.
    results.length = open[reports.length] ?? chunk.length;
    release(results.length);
    for (const [at, report] of reports.entries()) {
      const row = rows[open[at]] as Position | string;
      if (typeof report === "string") results[open[at]] = { input: String(row), error: report };
      else {
        const result = await resultOfRow(session, row, report, settings, resources);
        results[open[at]] = result;
        onResult?.(row, result);
      }
    }
    return results as (Result | BadRow)[];
  };
}

/** Where there are positions enough for every thread, one is shared out only if it takes more nodes than this. */
export function unsharedNodesOf(session: Session): number {
  return session.engine.taskNodes * UNSHARED_TASKS;
}

export function solveAll(
  session: Session,
  positions: Positions,
  settings: Settings,
  rowNodes = session.cluster ? unsharedNodesOf(session) : session.engine.taskNodes,
  onResult?: ResultListener,
): AsyncGenerator<(Result | BadRow)[]> {
  return solveInOrder(
    positions,
    () => session.rowSolvers.pool.threads,
    solverOfChunks(session, settings, rowNodes, onResult),
    settings.token,
  );
}

/** One result for each position, in order: its value, or with those options its moves' values or its review. */
export function answerAll(
  session: Session,
  positions: Positions,
  settings: Settings,
  { analyze, review }: { analyze?: boolean; review?: boolean },
): AsyncGenerator<(Result | BadRow)[]> {
  if (!analyze && !review) return solveAll(session, positions, settings);
  const answer = async (row: Position | string): Promise<Result | BadRow> => {
    try {
      if (review) return await reviewRow(session, row, settings);
      return await analyzePosition(session, Position.of(session.game, row, settings.read), settings);
    } catch (error) {
      return badRow(row, error);
    }
  };
  // With a limit on time, rows that ran side by side would eat into each other's.
  const width = (): number => (settings.limits.milliseconds === undefined ? session.rowSolvers.pool.threads : 1);
  return solveInOrder(positions, width, rowByRow(answer), settings.token);
}
