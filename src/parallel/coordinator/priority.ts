// Which question to hand out next: the one most likely to be searched by a lone thread anyway.

import type { Branch, Question } from "./question.js";

/** The chance that a move not yet looked into reaches its bound, by its place in the move order. */
function priorChance(rank: number): number {
  return rank === 0 ? 0.5 : 0.15 / rank;
}

/** Joining another thread repeats a little of its work, so it counts as this much less needed. */
const JOINING = 0.9;

/** The chance that a branch reaches its parent's bound, for as long as the graph does not change. */
export function cutOffChances(): (branch: Branch, rank: number) => number {
  const chances = new Map<Question, number>();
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

/** The question whose answer is likeliest to be needed, if there is one. Unless `mayJoin`, it is an idle one. */
export function mostNeeded(root: Question, mayJoin: boolean): Question | undefined {
  const chanceOfCutOff = cutOffChances();
  let best: Question | undefined;
  let bestNeed = -1;
  const visited = new Map<Question, number>();

  // A branch is needed if its parent is, and no elder branch gives a cut-off.
  function visit(question: Question, need: number): void {
    if (need <= bestNeed || question.isDecided || need <= (visited.get(question) ?? -1)) return;
    visited.set(question, need);
    const isFree = question.tasks.size === 0;
    // A question that is being ranked again does not hold up the work beneath it.
    if (question.branches && !(question.needsRanking && isFree)) {
      let left = need;
      for (const [rank, branch] of question.branches.entries()) {
        visit(branch.to, left);
        left *= 1 - chanceOfCutOff(branch, rank);
      }
    } else if (isFree || mayJoin) {
      const worth = isFree ? need : need * JOINING;
      if (worth > bestNeed) [best, bestNeed] = [question, worth];
    }
  }

  visit(root, 1);
  return best;
}
