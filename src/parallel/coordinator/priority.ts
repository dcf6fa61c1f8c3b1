// Which node to hand out next: the one most likely to be searched by a lone thread anyway.

import type { Branch, SplitNode } from "./split-node.js";
import { FIRST_MOVE_CHANCE, JOINING, LATER_MOVE_CHANCE } from "./tuning.js";

/** The chance that a branch reaches its parent's bound, for as long as the graph does not change. */
function cutOffChances(): (branch: Branch, place: number) => number {
  const chances = new Map<SplitNode, number>();
  return function chanceOfCutOff({ to, turnPasses }: Branch, place: number): number {
    if (to.isDecided) return 0;
    if (!to.branches) {
      if (to.chance === undefined) return place === 0 ? FIRST_MOVE_CHANCE : LATER_MOVE_CHANCE / place;
      return turnPasses ? 1 - to.chance : to.chance;
    }
    let allFail = chances.get(to);
    if (allFail === undefined) {
      allFail = to.branches.reduce((chance, branch, index) => chance * (1 - chanceOfCutOff(branch, index)), 1);
      chances.set(to, allFail);
    }
    return turnPasses ? allFail : 1 - allFail;
  };
}

/** The node whose answer is likeliest to be needed, if there is one. Unless `mayJoin`, it is an idle one. */
export function mostNeeded(root: SplitNode, mayJoin: boolean, leastNeed = 0): SplitNode | undefined {
  const chanceOfCutOff = cutOffChances();
  let best: SplitNode | undefined;
  let bestNeed = leastNeed > 0 ? leastNeed : -1;
  const visited = new Map<SplitNode, number>();

  // A branch is needed if its parent is, and no elder branch gives a cut-off.
  function visit(node: SplitNode, need: number): void {
    if (need <= bestNeed || node.isDecided || need <= (visited.get(node) ?? -1)) return;
    visited.set(node, need);
    if (node.shouldDescend) {
      let left = need;
      for (const [place, branch] of node.branches?.entries() ?? []) {
        visit(branch.to, left);
        left *= 1 - chanceOfCutOff(branch, place);
      }
    } else if (node.isIdle || mayJoin) {
      const worth = node.isIdle ? need : need * JOINING;
      if (worth <= bestNeed) return;
      best = node;
      bestNeed = worth;
    }
  }

  visit(root, 1);
  return best;
}
