// Shares a call's limits between a proof and, should that not come, a move to play.

import { type Limits, NO_NODES } from "../../engines/budget.js";
import { MAX_DEEPENING } from "../../engines/next-bound.js";
import type { Finding } from "../../engines/quick-solve.js";
import { type Suggestion, soundMoves, tacticalWorths } from "../../engines/suggestions/suggestion.js";
import type { Search } from "../../parallel/coordinator/search.js";
import { runAlone } from "../../parallel/coordinator/unsplit-task.js";
import { reconcile } from "../../rules/values/value.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";

const GRACE_MILLISECONDS = 100;
/** A node with an evaluation costs as much as dozens of the kernel's. */
const MAX_SUGGESTION_NODES = 10_000;

export interface Conclusion extends Finding {
  /** Present if the game goes on and no move is proven, or if the moves need ranking. */
  readonly suggestion?: Suggestion;
  /** Whether there are moves of unknown value to rank, though a best one may be proven. */
  readonly needsRanking?: boolean;
}

function millisecondsToSuggest(limit: number): number {
  return Math.min(0.6 * limit, 100 + limit / 20, 5000);
}

function nodesToSuggest(limit: number): number {
  return Math.floor(Math.min(limit / 10, MAX_SUGGESTION_NODES));
}

/** The limits of the proof alone, which leave some of each for a suggestion. */
export function proofLimits({ limits, suggests }: Settings): Limits {
  const { milliseconds, nodes } = limits;
  if (!suggests) return limits;
  return {
    milliseconds: milliseconds && milliseconds - millisecondsToSuggest(milliseconds),
    nodes: nodes && nodes - nodesToSuggest(nodes),
  };
}

function look(
  method: "best" | "atDepth",
  session: Session,
  search: Search,
  settings: Settings,
  ranksAll?: boolean,
): Promise<Suggestion | undefined> {
  const { depth, limits } = settings;
  const nodesLeft = Math.max(1, (limits.nodes ?? Infinity) - search.nodes);
  const nodes =
    limits.nodes === undefined || depth !== undefined ? nodesLeft : Math.max(1, nodesToSuggest(limits.nodes));
  const input = { state: search.subject, depth: depth ?? MAX_DEEPENING, ranksAll, method };
  // The task keeps its own time. The limit here only ends a wait for a thread that others hold.
  const milliseconds = limits.milliseconds && limits.milliseconds + GRACE_MILLISECONDS;
  return session.run(search, { milliseconds }, settings, () =>
    runAlone(session.dispatcher, search, "suggest", input, { ...limits, nodes }),
  );
}

/** Runs a stage, and begins it again if a part of a book that has its position arrives meanwhile. */
async function runWithLateBook<Out>(
  session: Session,
  ...stage: [Search, Limits, Settings, () => Promise<Out>]
): Promise<Out> {
  const [search] = stage;
  let isRunning = true;
  let isOvertaken = false;
  session.books.reach(search.subject)?.then(() => {
    isOvertaken = isRunning && session.isInBook(search.subject, false);
    if (isOvertaken) search.stop();
  });
  const found = await session.run(...stage);
  isRunning = false;
  return isOvertaken ? session.run(...stage) : found;
}

/**
 * A depth that was asked for comes before a long proof, which gets whatever is left of a limit.
 * @param prove looks for a proof until the search stops, or if `isBrief` with one short try
 */
export async function proveOrSuggest<Found extends Conclusion>(
  session: Session,
  search: Search,
  settings: Settings,
  prove: (isBrief: boolean) => Promise<Found>,
): Promise<Found> {
  const { game, engine } = session;
  const { depth, limits, suggests } = settings;
  const isLimited = suggests && (limits.milliseconds ?? limits.nodes) !== undefined;
  const isSettled = ({ move, needsRanking }: Conclusion): boolean =>
    (move !== undefined && !needsRanking) || game.result(search.subject) !== undefined;

  const firstLimits =
    depth === undefined
      ? proofLimits(settings)
      : { ...proofLimits(settings), nodes: limits.nodes && Math.ceil(limits.nodes / 2) };
  let found = await runWithLateBook(session, search, firstLimits, settings, () => prove(depth !== undefined));
  if (isSettled(found)) return found;
  const asked = depth === undefined ? undefined : await look("atDepth", session, search, settings, found.needsRanking);
  if (depth !== undefined && isLimited) {
    const longer = await session.run(search, proofLimits(settings), settings, () => prove(false));
    found = { ...longer, bounds: reconcile(found.bounds, longer.bounds) };
    if (isSettled(found)) return found;
  }

  const sound = soundMoves(tacticalWorths(game, engine, search.subject, NO_NODES));
  const kept = asked && (!isLimited || sound.includes(asked.move)) ? asked : undefined;
  const looksAgain = isLimited && (kept === undefined || kept.depth !== depth);
  const searched = looksAgain ? await look("best", session, search, settings, found.needsRanking) : undefined;
  const deeper = kept && kept.depth >= (searched?.depth ?? 0) ? kept : searched;
  return { ...found, suggestion: deeper ?? { move: sound[0], depth: 0 } };
}
