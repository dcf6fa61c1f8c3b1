// What textbook alpha-beta would not visit, in a tree whose values are known.

import type { Bounds } from "../../rules/values/value.js";
import type { Tree } from "./tree.js";

/**
 * Hands each node its window. A child's true value moves the window just as its search would have, so none is needed.
 * Where a value is unknown, only what is proven of it counts, and some moves that would be pruned go unmarked.
 * @param values for the side to move, on the scale that the search would use
 */
export function markPruned({ nodes }: Tree, values: readonly Bounds[]): void {
  const windows = [{ alpha: -Infinity, beta: Infinity }];
  for (const { id, toMove, moves } of nodes) {
    let { alpha, beta } = windows[id];
    for (const move of moves) {
      windows[move.to] = { alpha, beta };
      if (alpha >= beta) move.pruned = true;
      const { min, max } = values[move.to];
      const least = nodes[move.to].toMove === toMove ? min : -max;
      if (toMove === "first") alpha = Math.max(alpha, least);
      else beta = Math.min(beta, -least);
    }
  }
}
