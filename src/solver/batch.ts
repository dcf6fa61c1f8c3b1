import { Tally } from "../coordinator/search.js";
import { ArbreError } from "../errors.js";
import { parsePosition } from "../notation/parse.js";
import type { RowReport } from "../pool/tasks.js";
import { type Analysis, analyzePosition } from "./analyze.js";
import { type ChunkSolver, solveInOrder } from "./in-order.js";
import type { Plan } from "./options.js";
import { type Result, throughputOf, valuationOf } from "./result.js";
import type { Session } from "./session.js";
import { resultOf } from "./solve.js";
import { proofPlan, proveOrSuggest } from "./suggest.js";

export interface BadRow {
  input: string;
  error: string;
}

export type Positions = Iterable<string> | AsyncIterable<string>;

function quickResult({ game, threads, tableBytes }: Session, report: RowReport, weak: boolean): Result {
  const [position, toMove, isOver, empties, min, max, bestMove, nodes, seconds] = report;
  const { outcome, exact, plies, score, bounds } = valuationOf(game, empties, isOver, { min, max }, weak);
  const { nodesPerSecond } = throughputOf(nodes, seconds);
  // Spelt out, since spreading objects would cost more than an endgame's search.
  return {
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
}

async function finishRow(session: Session, row: string, report: RowReport, plan: Plan): Promise<Result> {
  const [, , , , min, max, , nodes, seconds] = report;
  const position = parsePosition(session.game, row, plan.read);
  const tally = new Tally(seconds);
  tally.count(0, nodes);
  const attempt = { bounds: { min, max } };
  const answer = await proveOrSuggest(session, position.state, plan, tally, async (request, isBrief) =>
    isBrief ? attempt : session.coordinator.complete(position.state, attempt, request),
  );
  return resultOf(session, position, answer, plan, tally);
}

/** Easy rows are solved whole in the workers, many to a task. A hard one goes on to the coordinator. */
function solverOfChunks(session: Session, plan: Plan): ChunkSolver<string, Result | BadRow> {
  const nodes = Math.min(session.engine.taskNodes, proofPlan(plan).nodes ?? Infinity);
  const milliseconds = proofPlan(plan).milliseconds ?? Infinity;
  const unlimited = { ...plan, milliseconds: undefined, nodes: undefined, onProgress: undefined };
  return async (rows, release) => {
    const reports =
      (await session.within(unlimited, new Tally(), session.game.start(), ({ effort, weak }) =>
        effort.runOne(session.dispatcher, Infinity, () => ({
          kind: "rows",
          input: { rows, read: plan.read, weak, nodes, milliseconds },
        })),
      )) ?? [];
    release(reports.length);
    const results = [];
    for (const [index, report] of reports.entries()) {
      if (typeof report === "string") results.push({ input: rows[index], error: report });
      else {
        const isFinished = report[2] || report[6] !== null;
        const result = isFinished
          ? quickResult(session, report, plan.weak)
          : await finishRow(session, rows[index], report, plan);
        result.fromBook =
          !session.books.isEmpty &&
          session.isInBook(parsePosition(session.game, rows[index], plan.read).state, plan.weak);
        results.push(result);
      }
    }
    return results;
  };
}

export function solveAll(session: Session, positions: Positions, plan: Plan): AsyncGenerator<Result | BadRow> {
  return solveInOrder(positions, session.threads, solverOfChunks(session, plan), plan.signal);
}

export function analyzeAll(session: Session, positions: Positions, plan: Plan): AsyncGenerator<Analysis | BadRow> {
  const analyzeFirst: ChunkSolver<string, Analysis | BadRow> = async ([row], release) => {
    release(1);
    try {
      return [await analyzePosition(session, parsePosition(session.game, row, plan.read), plan)];
    } catch (error) {
      if (error instanceof ArbreError && error.code === "BAD_POSITION") return [{ input: row, error: error.message }];
      throw error;
    }
  };
  // With a limit on time, rows that ran side by side would eat into each other's.
  return solveInOrder(positions, plan.milliseconds === undefined ? session.threads : 1, analyzeFirst, plan.signal);
}
