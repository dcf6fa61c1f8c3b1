// Which subtree to hand out next: the one most likely to be searched by a lone thread anyway.

import type { Branch, Subtree } from "./split-tree.js";

/** The chance that a move not yet looked into reaches its bound, by its place in the move order. */
function priorChance(rank: number): number {
  return rank === 0 ? 0.5 : 0.15 / rank;
}

/** Joining another thread repeats a little of its work, so it counts as this much less needed. */
const JOINING = 0.9;

/** The chance that a branch reaches its parent's bound, for as long as the tree does not change. */
export function cutOffChances(): (branch: Branch, rank: number) => number {
  const chances = new Map<Subtree, number>();
  return function chanceOfCutOff({ to, turnPasses }: Branch, rank: number): number {
    if (to.isDecided) return 0;
    if (!to.branches) {
      if (to.chance === undefined) return priorChance(rank);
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

/** The subtree whose answer is likeliest to be needed, if there is one. Unless `mayJoin`, it is an idle one. */
export function mostNeeded(root: Subtree, mayJoin: boolean): Subtree | undefined {
  const chanceOfCutOff = cutOffChances();
  let best: Subtree | undefined;
  let bestNeed = -1;
  const visited = new Map<Subtree, number>();

  // A branch is needed if its parent is, and no elder branch gives a cut-off.
  function visit(subtree: Subtree, need: number): void {
    if (need <= bestNeed || subtree.isDecided || need <= (visited.get(subtree) ?? -1)) return;
    visited.set(subtree, need);
    if (subtree.branches) {
      let left = need;
      for (const [rank, branch] of subtree.branches.entries()) {
        visit(branch.to, left);
        left *= 1 - chanceOfCutOff(branch, rank);
      }
    } else if (subtree.tasks.size === 0 || mayJoin) {
      const worth = subtree.tasks.size === 0 ? need : need * JOINING;
      if (worth > bestNeed) [best, bestNeed] = [subtree, worth];
    }
  }

  visit(root, 1);
  return best;
}
