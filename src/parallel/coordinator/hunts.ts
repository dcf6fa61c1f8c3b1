import type { State } from "../../rules/games/game.js";
import { type Bounds, decides, reconcile, UNKNOWN } from "../../rules/values/value.js";
import type { Dispatcher } from "../pool/dispatcher.js";
import type { Context } from "./graph.js";
import type { Search } from "./search.js";
import { runAlone } from "./whole-task.js";

/** The share of a position's expected nodes that goes to hunts. */
const HUNTING_SHARE = 0.01;

/**
 * Hunts for a win for each side, in ever longer rounds, and gives what is known afterwards. A hunt is not split:
 * the top of a split tree keeps to a move until it is refuted, and a hunt gains by leaving it.
 */
export async function huntForWins(
  { game, engine }: Context,
  dispatcher: Dispatcher,
  search: Search,
  state: State,
  known: Bounds,
): Promise<Bounds> {
  const { taskNodes } = engine;
  let nodesLeft = engine.hunts ? HUNTING_SHARE * (game.expectedNodes?.(state) ?? 0) : 0;
  let bounds = known;
  for (let nodes = taskNodes / 4; nodesLeft >= nodes && !search.isStopped; ) {
    const hunts = [1, 0].filter((bound) => !decides(bounds, bound)).map((bound) => ({ state, bound }));
    if (hunts.length === 0) break;
    const found = await Promise.all(hunts.map((input) => runAlone(dispatcher, search, "hunt", input, { nodes })));
    bounds = found.reduce<Bounds>((all, one) => reconcile(all, one ?? UNKNOWN), bounds);
    nodesLeft -= hunts.length * nodes;
    nodes = Math.min(2 * nodes, dispatcher.pool.taskSizes.max * taskNodes);
  }
  return bounds;
}
