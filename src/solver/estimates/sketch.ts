// The top of a proof, as the predictor would have it: one move where a side is to reach its bound, and every move where it
// is to fail. Nothing here is proven. Its leaves are what a solve would have to search.

import { NO_NODES } from "../../engines/budget.js";
import type { OrderedMove } from "../../engines/engine.js";
import { searchPosition } from "../../engines/quick-solve.js";
import type { Search } from "../../parallel/coordinator/search.js";
import { runAlone } from "../../parallel/coordinator/unsplit-task.js";
import { type State, stateAfter } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import { boundAfterMove, decides } from "../../rules/values/value.js";
import type { Session } from "../session/session.js";

/** More leaves would be no more like the real proof, and smaller ones would cost more to hand out than to search. */
const MOST_LEAVES = 20_000;
const SMALLEST_GUESS = 10_000;
/** Choosing a position's move gets this share of the nodes that it is expected to take, up to a limit. Such nodes are slow. */
const ORDERING = { share: 1e-4, most: 2000 };

export interface Leaf {
  readonly state: State;
  readonly bound: number;
  readonly guess: number;
  /** Whether the sketch has it reach its bound. The root leaves that to the predictor. */
  readonly passes?: boolean;
}

/** Splits the largest leaves again and again, until they are many or small, or the search is stopped. */
export async function sketchProof(session: Session, search: Search, root: Leaf): Promise<Leaf[]> {
  const { game, engine, dispatcher } = session;
  const seen = new Set<string>();

  /** Every move passes the turn in the games that the predictor serves. */
  function leafAfter(parent: Leaf, { move, nodes: guess = 0 }: OrderedMove, passes: boolean): Leaf[] {
    const state = stateAfter(game, parent.state, move);
    const bound = boundAfterMove(parent.bound, true);
    const key = `${bound} ${symmetricKeyOf(game, state)}`;
    if (seen.has(key) || decides(searchPosition(game, engine, state, bound, NO_NODES), bound)) return [];
    seen.add(key);
    return [{ state, bound, guess: guess || (engine.predictor?.expectedNodes(state, bound) ?? 0), passes }];
  }

  async function split(leaf: Leaf): Promise<Leaf[]> {
    const { state, bound, guess } = leaf;
    const thought = leaf.passes === false ? 0 : Math.min(ORDERING.share * guess, ORDERING.most);
    const patience = { nodes: 1 + thought };
    const order = await runAlone(dispatcher, search, "order", { state, bound, leastNodes: 0, patience }, patience);
    if (!order) return [leaf];
    const passes = leaf.passes ?? (order[0].chance ?? 1) > 0.5;
    return (passes ? order.slice(0, 1) : order).flatMap((move) => leafAfter(leaf, move, !passes));
  }

  let leaves = [root];
  while (leaves.length > 0 && leaves.length < MOST_LEAVES && !search.isStopped) {
    leaves.sort((a, b) => b.guess - a.guess);
    const least = Math.max(leaves[0].guess / 2, SMALLEST_GUESS);
    // The dispatcher looks at every waiting task each time that a thread comes free, so they must be few.
    const large = leaves.slice(0, 256).filter(({ guess }) => guess >= least);
    if (large.length === 0) break;
    leaves = [...(await Promise.all(large.map(split))).flat(), ...leaves.slice(large.length)];
  }
  return leaves;
}
