// How much work a solve has left: sketch the top of its proof, search a random sample of the leaves, and scale that up.
// docs/long-solves.md says how good it is.

import type { Limits } from "../../engines/budget.js";
import { isOutcomeKnown, nextBound } from "../../engines/next-bound.js";
import { approachTo } from "../../engines/quick-solve.js";
import type { Search } from "../../parallel/coordinator/search.js";
import { Seeded } from "../../rules/games/seeded.js";
import type { Bounds } from "../../rules/values/value.js";
import type { Result } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { type Measurement, Sample } from "./sample.js";
import { type Leaf, sketchProof } from "./sketch.js";

/** By these shares of the limits, the solve itself has had its turn, and the sketch is drawn. The sample has the rest. */
export const SOLVED_BY = 1 / 4;
const SKETCHED_BY = 1 / 2;
/** Leaves find much of each other's work in the table, so the cost of many grows only as this power of their number. */
const SHARING_EXPONENT = 0.9;
/** The exact score costs about this many times the outcome. */
const EXACTNESS = 2;
/** The range that is given runs this many times either way. */
const ROUGHNESS = 4;
/** A sample tells nothing if it has fewer leaves, or if such shares of its nodes were cut short or went against the sketch. */
const TRUST = { fewestLeaves: 30, mostCutShort: 1 / 2, mostContrary: 1 / 3 };

export type Estimate = Pick<Result, "secondsLeft" | "secondsLeftRange" | "nodesLeft" | "reason">;
type Searched = Leaf & Measurement;

export function shareOf({ nodes, milliseconds }: Limits, share: number): Limits {
  return { nodes: nodes && Math.ceil(share * nodes), milliseconds: milliseconds && share * milliseconds };
}

function totalOf<Name extends string>(name: Name, items: readonly Record<Name, number>[]): number {
  return items.reduce((total, item) => total + item[name], 0);
}

function doubtAbout(searched: Searched[], leaves: Leaf[]): string | undefined {
  const share = (isCounted: (one: Searched) => boolean): number =>
    totalOf("nodes", searched.filter(isCounted)) / totalOf("nodes", searched);
  if (searched.length < TRUST.fewestLeaves || share(({ isFinished }) => !isFinished) > TRUST.mostCutShort)
    return "its parts are too large to sample in this time";
  if (
    share(({ isFinished, bounds, bound, passes }) => isFinished && bounds.min >= bound !== passes) > TRUST.mostContrary
  )
    return "too many parts of the proof came out otherwise than was foreseen";
  return searched.length === leaves.length
    ? "the parts that were foreseen are small, but did not finish it"
    : undefined;
}

/** Goes on with a search that has had its share of the limits, and has proven `bounds`. */
export async function estimateRest(
  session: Session,
  search: Search,
  bounds: Bounds,
  settings: Settings,
): Promise<Estimate> {
  const { game, engine, threads } = session;
  const { subject: state, nodes: mostALeaf } = search;
  const { limits, weak } = settings;
  if (!engine.predictor) return { reason: "there is no estimate: only a game with a predictor has one" };

  const bound = nextBound(game, bounds, weak, approachTo(engine, state)) as number;
  const root = { state, bound, guess: engine.predictor.expectedNodes(state, bound) };
  const leaves = await session.run(search, shareOf(limits, SKETCHED_BY), settings, () =>
    sketchProof(session, search, root),
  );

  const sample = new Sample(session, settings, search);
  const waiting = new Seeded(1).shuffled(leaves);
  const searched: Searched[] = [];
  const searchLeaves = async (): Promise<void> => {
    while (waiting.length > 0 && !search.isStopped && search.allowance(1) > 0) {
      const leaf = waiting.pop() as Leaf;
      searched.push({ ...leaf, ...(await sample.measure(leaf, mostALeaf)) });
    }
  };
  await session.run(search, limits, settings, () => Promise.all(Array.from({ length: threads }, searchLeaves)));
  const doubt = doubtAbout(searched, leaves);
  if (doubt) return { reason: `it is too early to tell how long this would take: ${doubt}` };

  const whole = sample.nodes * (totalOf("guess", leaves) / totalOf("guess", searched)) ** SHARING_EXPONENT;
  const nodesLeft = Math.ceil(whole * (weak || isOutcomeKnown(bounds) ? 1 : EXACTNESS) - sample.nodes);
  const secondsLeft = (nodesLeft * search.seconds) / search.nodes;
  // It is the whole that may be so many times larger, so what is left may be more so.
  const max = ROUGHNESS * (search.seconds + secondsLeft) - search.seconds;
  return { nodesLeft, secondsLeft, secondsLeftRange: { min: secondsLeft / ROUGHNESS, max } };
}
