import type { Request } from "../coordinator/coordinator.js";
import { Tally } from "../coordinator/effort.js";
import type { Suggestion } from "../engines/look-ahead.js";
import type { Finding } from "../engines/quick-solve.js";
import { isSolved, MAX_DEEPENING } from "../engines/strategy.js";
import { exactly, valueAfterMove } from "../engines/value.js";
import { moveText, type State, stateAfter } from "../games/game.js";
import { keyOf } from "../games/identity.js";
import { formatMoves, type Position } from "../notation/position.js";
import type { Plan } from "./options.js";
import { type Result, type Throughput, throughputOf } from "./result.js";
import type { Session } from "./session.js";

const GRACE_MILLISECONDS = 100;

export interface SolveResult extends Result {
  perThread: Throughput[];
  /** The best line, if it was asked for. It ends early if the search was stopped or play repeats. */
  pv?: string[];
}

/** A plan for the proof alone, which leaves some of the time for a suggestion in case it fails. */
export function proofPlan(plan: Plan): Plan {
  if (plan.milliseconds === undefined) return plan;
  const forSuggestion = Math.min(plan.milliseconds / 2, 100 + plan.milliseconds / 20, 5000);
  return { ...plan, milliseconds: plan.milliseconds - forSuggestion };
}

/** With a depth and no other limit, there is no time set aside for a long proof. */
export function triesOnlyBriefly({ depth, milliseconds, nodes }: Plan): boolean {
  return depth !== undefined && milliseconds === undefined && nodes === undefined;
}

async function suggest(session: Session, state: State, plan: Plan, tally: Tally): Promise<Suggestion> {
  const unsearched = { move: session.engine.orderedMoves(state, 1)[0], depth: 0 };
  if (plan.milliseconds === undefined && plan.depth === undefined) return unsearched;
  // The task keeps its own time. The limit here only ends a wait for a lane that others hold.
  const milliseconds = plan.milliseconds && plan.milliseconds + GRACE_MILLISECONDS;
  const lenient = { ...plan, milliseconds, nodes: undefined, onProgress: undefined };
  const suggestion = await session.within(lenient, tally, state, ({ effort }) =>
    effort.runOne(session.dispatcher, Infinity, () => {
      const left = (plan.milliseconds ?? Infinity) - tally.seconds * 1000;
      return { kind: "lookAhead", input: { state, depth: plan.depth ?? MAX_DEEPENING, milliseconds: left } };
    }),
  );
  return suggestion ?? unsearched;
}

export async function resultOf(
  session: Session,
  { state, text }: Position,
  { bounds, move }: Finding,
  plan: Plan,
  tally: Tally,
): Promise<Result> {
  const { game, threads, tableBytes } = session;
  const needsSuggestion = move === undefined && game.result(state) === undefined;
  const suggestion = needsSuggestion ? await suggest(session, state, plan, tally) : undefined;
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
  let { bounds, move } = first;
  while (move !== undefined && isSolved(bounds, request.weak) && !seen.has(keyOf(game, state))) {
    seen.add(keyOf(game, state));
    line.push(move);
    const next = stateAfter(game, state, move);
    const known = exactly(valueAfterMove(bounds.min, game.toMove(next) !== game.toMove(state)));
    const isKnown = bounds.min === bounds.max;
    ({ bounds, move } = await (isKnown
      ? coordinator.complete(next, { bounds: known }, request)
      : coordinator.solve(next, request)));
    state = next;
  }
  return line;
}

export function perThread({ threads }: Session, { nodesByLane }: Tally, seconds: number): Throughput[] {
  const length = Math.max(threads, nodesByLane.length);
  return Array.from({ length }, (_, lane) => throughputOf(nodesByLane[lane] ?? 0, seconds));
}

export async function solvePosition(
  session: Session,
  position: Position,
  plan: Plan,
  wantsLine = false,
): Promise<SolveResult> {
  const { game, coordinator } = session;
  const { state } = position;
  const tally = new Tally();
  const fromBook = session.isInBook(state, plan.weak);
  const endgame = wantsLine ? undefined : session.tryWithoutThreads(state, plan, tally);
  if (!endgame) await tally.excluding(session.pool.whenReady());
  const { finding, line } = await session.within(proofPlan(plan), tally, state, async (request) => {
    const finding =
      endgame ??
      (await (triesOnlyBriefly(plan) ? coordinator.attempt(state, request) : coordinator.solve(state, request)));
    return { finding, line: wantsLine ? await bestLine(session, state, finding, request) : undefined };
  });
  const result = await resultOf(session, position, finding, plan, tally);
  return {
    ...result,
    fromBook,
    perThread: perThread(session, tally, result.seconds),
    ...(line && { pv: formatMoves(game, state, line) }),
  };
}
