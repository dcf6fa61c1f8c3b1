// When a proof does not come within the limits, what is left of them goes to finding a move.

import type { Tally } from "../coordinator/effort.js";
import { type Suggestion, soundMoves } from "../engines/look-ahead.js";
import { Meter } from "../engines/meter.js";
import { MAX_DEEPENING } from "../engines/strategy.js";
import type { State } from "../games/game.js";
import type { Plan } from "./options.js";
import type { Session } from "./session.js";

const GRACE_MILLISECONDS = 100;
/** A node with an evaluation costs as much as dozens of the kernel's. */
const MAX_UNASKED_NODES = 10_000;

function millisecondsToSuggest(limit: number): number {
  return Math.min(0.6 * limit, 100 + limit / 20, 5000);
}

function nodesToSuggest(limit: number, depth: number | undefined): number {
  return Math.floor(depth === undefined ? Math.min(limit / 10, MAX_UNASKED_NODES) : limit / 2);
}

/** A plan for the proof alone, which leaves some of each limit for a suggestion. */
export function proofPlan(plan: Plan): Plan {
  const { milliseconds, nodes, depth } = plan;
  return {
    ...plan,
    milliseconds: milliseconds && milliseconds - millisecondsToSuggest(milliseconds),
    nodes: nodes && nodes - nodesToSuggest(nodes, depth),
  };
}

/** With a depth and no other limit, there is no time set aside for a long proof. */
export function triesOnlyBriefly({ depth, milliseconds, nodes }: Plan): boolean {
  return depth !== undefined && milliseconds === undefined && nodes === undefined;
}

function lookAheadWithin(session: Session, state: State, plan: Plan, tally: Tally): Promise<Suggestion | undefined> {
  const nodes = plan.nodes === undefined ? Infinity : nodesToSuggest(plan.nodes, plan.depth);
  // The task keeps its own time. The limit here only ends a wait for a lane that others hold.
  const milliseconds = plan.milliseconds && plan.milliseconds + GRACE_MILLISECONDS;
  const lenient = { ...plan, milliseconds, nodes: undefined, onProgress: undefined };
  return session.within(lenient, tally, state, ({ effort }) =>
    effort.runOne(session.dispatcher, Infinity, () => {
      const left = (plan.milliseconds ?? Infinity) - tally.seconds * 1000;
      return { kind: "lookAhead", input: { state, depth: plan.depth ?? MAX_DEEPENING, milliseconds: left, nodes } };
    }),
  );
}

export async function suggest(session: Session, state: State, plan: Plan, tally: Tally): Promise<Suggestion> {
  const hasLimit = [plan.milliseconds, plan.nodes, plan.depth].some((limit) => limit !== undefined);
  const searched = hasLimit ? await lookAheadWithin(session, state, plan, tally) : undefined;
  return searched ?? { move: soundMoves(session.game, session.engine, state, new Meter())[0], depth: 0 };
}
