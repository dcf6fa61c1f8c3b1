import type { Request } from "../coordinator/coordinator.js";
import { Tally } from "../coordinator/search.js";
import { moveText, passesTurn, type State, stateAfter } from "../games/game.js";
import { keyOf } from "../games/identity.js";
import { formatMoves, type Position } from "../notation/position.js";
import type { Finding } from "../search/quick-solve.js";
import { isSolved } from "../values/next-bound.js";
import { exactly, valueAfterMove } from "../values/value.js";
import type { Plan } from "./options.js";
import { type Result, type Throughput, throughputOf } from "./result.js";
import type { Session } from "./session.js";
import { type Answer, proofPlan, proveOrSuggest } from "./suggest.js";

export interface SolveResult extends Result {
  perThread: Throughput[];
  /** The best line, if it was asked for. It ends early if the search was stopped or play repeats. */
  pv?: string[];
}

export function resultOf(
  session: Session,
  { game, state, text }: Position,
  { bounds, move, suggestion }: Answer,
  plan: Plan,
  tally: Tally,
): Result {
  const { threads, tableBytes } = session;
  const bestMove = move === undefined ? null : moveText(game, state, move);
  return {
    position: text,
    toMove: game.toMove(state),
    ...session.valuation(state, bounds, plan.weak),
    bestMove,
    suggestedMove: suggestion ? moveText(game, state, suggestion.move) : bestMove,
    depth: suggestion?.depth ?? null,
    fromBook: false,
    ...throughputOf(tally.nodes, tally.seconds),
    threads,
    tableBytes,
  };
}

async function bestLine(
  { game, coordinator }: Session,
  from: State,
  first: Finding,
  request: Request,
): Promise<number[]> {
  const line = [];
  const seen = new Set<string>();
  let state = from;
  let finding = first;
  while (finding.move !== undefined && isSolved(finding.bounds, request.weak) && !seen.has(keyOf(game, state))) {
    const { bounds, move } = finding;
    if (finding.line) return [...line, ...finding.line];
    seen.add(keyOf(game, state));
    line.push(move);
    const next = stateAfter(game, state, move);
    const known = exactly(valueAfterMove(bounds.min, passesTurn(game, state, next)));
    finding = await (bounds.min === bounds.max
      ? coordinator.complete(next, { bounds: known }, request)
      : coordinator.solve(next, request));
    state = next;
  }
  return line;
}

export function perThread({ threads }: Session, { nodesByThread }: Tally, seconds: number): Throughput[] {
  const length = Math.max(threads, nodesByThread.length);
  return Array.from({ length }, (_, thread) => throughputOf(nodesByThread[thread] ?? 0, seconds));
}

export async function solvePosition(
  session: Session,
  position: Position,
  plan: Plan,
  wantsLine = false,
): Promise<SolveResult> {
  const { coordinator } = session;
  const { game, state } = position;
  const tally = new Tally();
  const fromBook = session.isInBook(state, plan.weak);
  const endgame = wantsLine ? undefined : session.tryWithoutThreads(state, proofPlan(plan), tally);
  if (!endgame) await tally.excluding(session.pool.whenReady(plan.signal));
  const { pv: line, ...answer } = await proveOrSuggest(session, state, plan, tally, async (request, isBrief) => {
    const finding =
      endgame ?? (await (isBrief ? coordinator.attempt(state, request) : coordinator.solve(state, request)));
    return { ...finding, pv: wantsLine ? await bestLine(session, state, finding, request) : undefined };
  });
  const result = resultOf(session, position, answer, plan, tally);
  return {
    ...result,
    fromBook,
    perThread: perThread(session, tally, result.seconds),
    ...(line && { pv: formatMoves(game, state, line) }),
  };
}
