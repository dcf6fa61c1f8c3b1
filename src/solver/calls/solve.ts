import { Budget, type Limits } from "../../engines/budget.js";
import { isSolved } from "../../engines/next-bound.js";
import { type Finding, quickSolve } from "../../engines/quick-solve.js";
import { messageOf, option, refusePosition } from "../../errors.js";
import type { Goal } from "../../parallel/coordinator/coordinator.js";
import { Search } from "../../parallel/coordinator/search.js";
import { type Game, moveText, passesTurn, type State, stateAfter } from "../../rules/games/game.js";
import { keyOf } from "../../rules/games/identity.js";
import { LineGame } from "../../rules/games/line-game.js";
import { splitMoves, wordsOf } from "../../rules/notation/move-list.js";
import { formatMoves } from "../../rules/notation/notation.js";
import type { Position } from "../../rules/notation/position.js";
import { exactly, reconcile, valueAfterMove } from "../../rules/values/value.js";
import { type Estimate, estimateRest, SOLVED_BY, shareOf } from "../estimates/estimate.js";
import type { SolveOptions } from "../session/options.js";
import type { Result, SolveResult } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { throughputOf } from "../session/valuation.js";
import { positionsAlong } from "./positions-along.js";
import { type Conclusion, proofLimits, proveOrSuggest } from "./suggest.js";

const NOTHING_LEFT = { secondsLeft: 0, secondsLeftRange: { min: 0, max: 0 }, nodesLeft: 0 };
const ENDGAME_NODES = 4096;
/** A position that may need more nodes than this is no endgame. */
const MAX_ENDGAME_ESTIMATE = 1e5;

export function resultOf(
  session: Session,
  { game, text }: { game: Game; text: string },
  answer: Conclusion,
  weak: boolean,
  search: Search,
): Result {
  const state = search.subject;
  const suggestion = answer.move === undefined ? answer.suggestion : undefined;
  const bestMove = answer.move === undefined ? null : moveText(game, state, answer.move);
  return {
    position: text,
    toMove: game.toMove(state),
    ...session.valuation(state, answer.bounds, weak),
    bestMove,
    suggestedMove: suggestion ? moveText(game, state, suggestion.move) : bestMove,
    depth: suggestion?.depth ?? null,
    fromBook: false,
    ...throughputOf(search.nodes, search.seconds),
    ...session.resourcesOf(search),
    ...(search.reason && !isSolved(answer.bounds, weak) && { reason: search.reason }),
  };
}

/** An endgame takes less time to solve than the threads take to start, so until they have, the main thread tries it. */
function tryWithoutThreads(
  { game, engine, pool, books, usesKernel }: Session,
  search: Search,
  settings: Settings,
): Finding | undefined {
  const state = search.subject;
  const isEndgame = usesKernel && !game.cycles && (game.expectedNodes?.(state) ?? 0) <= MAX_ENDGAME_ESTIMATE;
  if (pool.hasStarted || books.isRecording || !isEndgame) return undefined;
  const budget = new Budget({ nodes: Math.min(proofLimits(settings).nodes ?? Infinity, ENDGAME_NODES) });
  const finding = quickSolve(game, engine, state, settings.goal.weak, budget);
  search.count(0, budget.nodes);
  return finding.move !== undefined || game.result(state) !== undefined ? finding : undefined;
}

async function bestLine({ game, coordinator }: Session, first: Finding, goal: Goal, search: Search): Promise<number[]> {
  const line = [];
  const seen = new Set<string>();
  let state: State = search.subject;
  let finding = first;
  while (finding.move !== undefined && isSolved(finding.bounds, goal.weak) && !seen.has(keyOf(game, state))) {
    const { bounds, move } = finding;
    if (finding.line) return [...line, ...finding.line];
    seen.add(keyOf(game, state));
    line.push(move);
    const next = stateAfter(game, state, move);
    const known = exactly(valueAfterMove(bounds.min, passesTurn(game, state, next)));
    finding = await coordinator.solve(next, goal, search, bounds.min === bounds.max ? known : undefined);
    state = next;
  }
  return line;
}

/** The positions on a line of play, which is written as a position is. */
function statesAlong(position: Position, line: string): State[] {
  const { game, cellsFrom } = position.notation;
  const text = String(line).trim();
  try {
    const moves = game instanceof LineGame ? splitMoves(text, { ...game.rules, cellsFrom }) : wordsOf(text);
    const [, ...later] = positionsAlong(position, moves);
    return later.map(({ state }) => state);
  } catch (error) {
    return refusePosition(`${option("try", String(line).slice(0, 60))}: ${messageOf(error)}`);
  }
}

export async function solvePosition(
  session: Session,
  position: Position,
  settings: Settings,
  { pv: wantsLine, estimate: wantsEstimate, onTask, try: lines = [] }: SolveOptions = {},
): Promise<SolveResult> {
  const { coordinator, books } = session;
  const { game, state } = position;
  const { weak } = settings;
  const goal = { ...settings.goal, tried: [lines].flat().flatMap((line) => statesAlong(position, line)) };
  const search = new Search(state, settings.token);
  search.onTask = onTask;
  const fromBook = session.isInBook(state, weak);
  const recorded = position.result ? undefined : books.answerFor(state, goal.weak);
  const known = wantsLine ? undefined : (recorded ?? tryWithoutThreads(session, search, settings));
  if (!known) await search.excluding(session.pool.whenReady());
  const solveWithin = (limits: Limits): Promise<Conclusion> =>
    proveOrSuggest(session, search, { ...settings, limits }, async (isBrief) => {
      const finding = known ?? (await coordinator.solve(state, { ...goal, isBrief }, search));
      return { ...finding, line: wantsLine ? await bestLine(session, finding, goal, search) : undefined };
    });
  const canSample = wantsEstimate && session.engine.predictor !== undefined;
  let answer = await solveWithin(canSample ? shareOf(settings.limits, SOLVED_BY) : settings.limits);
  let estimate: Estimate | undefined;
  if (wantsEstimate && !isSolved(answer.bounds, weak))
    estimate = await estimateRest(session, search, answer.bounds, settings);
  // A sample that has ended early leaves time in which the solve may finish.
  const left = search.leftOf(1 - SOLVED_BY);
  if (canSample && estimate && left.nodes > 0 && left.milliseconds > 0) {
    const later = await solveWithin(settings.limits);
    answer = { ...later, bounds: reconcile(answer.bounds, later.bounds) };
  }
  if (wantsEstimate && isSolved(answer.bounds, weak)) estimate = NOTHING_LEFT;
  const result = resultOf(session, position, answer, weak, search);
  const threads = Math.max(result.threads, search.nodesByThread.length);
  return {
    ...estimate,
    ...result,
    fromBook,
    perThread: Array.from({ length: session.cluster ? search.nodesByThread.length : threads }, (_, thread) =>
      throughputOf(search.nodesByThread[thread] ?? 0, result.seconds),
    ),
    ...(answer.line && { pv: formatMoves(game, state, answer.line) }),
  };
}
