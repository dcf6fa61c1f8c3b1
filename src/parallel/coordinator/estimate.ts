// A guess at the nodes that a test has left, from its graph. docs/long-solves.md says how good it is.

import { cutOffChances } from "./priority.js";
import type { Question } from "./question.js";

/** What is left of a move's cost for each move before it, which has left much of its work in the table. */
const LATER_MOVE = { share: 0.4, least: 0.15 };
/** Moves that look good fail more often than the predictor thinks, and that makes the work this many times greater. */
const SETBACKS = 2;

export function nodesLeftUnder(root: Question): number {
  const chanceOfCutOff = cutOffChances();
  const known = new Map<Question, number>();

  function nodesLeft(question: Question): number {
    if (question.isDecided) return 0;
    if (!question.branches) return Math.max(question.nodes, (question.expectedNodes ?? 0) - question.nodes);
    let left = known.get(question);
    if (left !== undefined) return left;
    let [need, discount, cost, guessed, unguessed] = [1, 1, 0, 0, 0];
    left = 0;
    for (const [rank, branch] of question.branches.entries()) {
      const { to } = branch;
      const guess = discount * (to.expectedNodes ?? 1);
      if (to.nodes > 0)
        [left, cost, guessed] = [left + need * nodesLeft(to), cost + to.nodes + nodesLeft(to), guessed + guess];
      else if (!to.isDecided) unguessed += need * guess;
      if (to.nodes > 0 || !to.isDecided) discount = Math.max(discount * LATER_MOVE.share, LATER_MOVE.least);
      need *= 1 - chanceOfCutOff(branch, rank);
    }
    left += guessed > 0 ? (unguessed * cost) / guessed : unguessed;
    known.set(question, left);
    return left;
  }

  return SETBACKS * nodesLeft(root);
}
