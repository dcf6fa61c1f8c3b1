// Shares a request's limits between a proof and, should that not come, a move to play.

import type { Request } from "../coordinator/coordinator.js";
import type { Tally } from "../coordinator/search.js";
import { Budget } from "../engines/budget.js";
import type { State } from "../games/game.js";
import { type Suggestion, soundMoves } from "../search/look-ahead.js";
import type { Finding } from "../search/quick-solve.js";
import { MAX_DEEPENING } from "../values/next-bound.js";
import { reconcile } from "../values/value.js";
import type { Plan } from "./options.js";
import type { Session } from "./session.js";

const GRACE_MILLISECONDS = 100;
/** A node with an evaluation costs as much as dozens of the kernel's. */
const MAX_SUGGESTION_NODES = 10_000;

export interface Answer extends Finding {
  /** Present if the game goes on and no move is proven. */
  readonly suggestion?: Suggestion;
}

/** Looks for a proof within a request's limits, or if `isBrief` with one short try. */
export type Prover<Found> = (request: Request, isBrief: boolean) => Promise<Found>;

function millisecondsToSuggest(limit: number): number {
  return Math.min(0.6 * limit, 100 + limit / 20, 5000);
}

function nodesToSuggest(limit: number): number {
  return Math.floor(Math.min(limit / 10, MAX_SUGGESTION_NODES));
}

/** A plan for the proof alone, which leaves some of each limit for a suggestion. */
export function proofPlan(plan: Plan): Plan {
  const { milliseconds, nodes } = plan;
  return {
    ...plan,
    milliseconds: milliseconds && milliseconds - millisecondsToSuggest(milliseconds),
    nodes: nodes && nodes - nodesToSuggest(nodes),
  };
}

function look(
  kind: "lookAhead" | "lookToDepth",
  session: Session,
  state: State,
  plan: Plan,
  tally: Tally,
): Promise<Suggestion | undefined> {
  const nodesLeft = Math.max(0, (plan.nodes ?? Infinity) - tally.nodes);
  const nodes = plan.nodes === undefined || plan.depth !== undefined ? nodesLeft : nodesToSuggest(plan.nodes);
  // The task keeps its own time. The limit here only ends a wait for a thread that others hold.
  const milliseconds = plan.milliseconds && plan.milliseconds + GRACE_MILLISECONDS;
  const lenient = { ...plan, milliseconds, nodes: undefined, onProgress: undefined };
  return session.within(lenient, tally, state, ({ effort }) =>
    effort.runOne(session.dispatcher, Infinity, () => {
      const left = (plan.milliseconds ?? Infinity) - tally.seconds * 1000;
      return { kind, input: { state, depth: plan.depth ?? MAX_DEEPENING, milliseconds: left, nodes } };
    }),
  );
}

/** A depth that was asked for comes before a long proof, which gets whatever is left of a limit. */
export async function proveOrSuggest<Found extends Finding>(
  session: Session,
  state: State,
  plan: Plan,
  tally: Tally,
  prover: Prover<Found>,
): Promise<Found & Answer> {
  const { game, engine } = session;
  const prove = (within: Plan, isBrief: boolean): Promise<Found> =>
    session.within(proofPlan(within), tally, state, (request) => prover(request, isBrief));
  const isSettled = ({ move }: Finding): boolean => move !== undefined || game.result(state) !== undefined;
  const isLimited = plan.milliseconds !== undefined || plan.nodes !== undefined;
  const hasDepth = plan.depth !== undefined;

  let finding = await prove(hasDepth ? { ...plan, nodes: plan.nodes && Math.ceil(plan.nodes / 2) } : plan, hasDepth);
  if (isSettled(finding)) return finding;
  const asked = hasDepth ? await look("lookToDepth", session, state, plan, tally) : undefined;
  if (hasDepth && isLimited) {
    const longer = await prove(plan, false);
    finding = { ...longer, bounds: reconcile(finding.bounds, longer.bounds) };
  }
  if (isSettled(finding)) return finding;

  const sound = soundMoves(game, engine, state, new Budget());
  const kept = asked && (!isLimited || sound.includes(asked.move)) ? asked : undefined;
  const searched =
    isLimited && kept?.depth !== (plan.depth ?? 0) ? await look("lookAhead", session, state, plan, tally) : undefined;
  const deeper = kept && kept.depth >= (searched?.depth ?? 0) ? kept : searched;
  return { ...finding, suggestion: deeper ?? { move: sound[0], depth: 0 } };
}
