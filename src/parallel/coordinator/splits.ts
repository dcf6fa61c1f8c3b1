// Four ways to share one position among threads. They differ only in which question a free thread gets, and when one is split.

import { mostNeeded } from "./priority.js";
import type { Question } from "./question.js";

export interface Sharing {
  /** @param mayJoin whether the engine's threads can divide one question among themselves */
  choose(root: Question, mayJoin: boolean): Question | undefined;
  /** A question is split once it outgrows so many times the usual task. The root always is. */
  readonly grain: number;
  /** Whether each thread searches in an order of its own, and takes no notice of the others. */
  readonly varies?: boolean;
}

/** Lazy SMP: every thread searches the same move of the root, whole. They help each other only through the table. */
function sameForAll(root: Question): Question | undefined {
  if (root.needsRanking && root.tasks.size === 0) return root;
  const question = root.openBranches.at(0)?.to;
  return question?.branches || (question?.needsRanking && question.tasks.size === 0) ? sameForAll(question) : question;
}

/**
 * Young Brothers Wait (Feldmann et al. 1989). A position's first move usually makes the others needless, so they wait until it is settled.
 * If it has failed they will usually all be needed, and may all be handed out.
 */
function eldestFirst(question: Question): Question | undefined {
  if (question.isDecided) return undefined;
  const isFree = question.tasks.size === 0;
  if (!question.branches || (question.needsRanking && isFree)) return isFree ? question : undefined;
  const open = question.openBranches;
  const hasFailed = question.branches.some(({ to }) => to.isDecided && to.nodes > 0);
  for (const { to } of hasFailed ? open : open.slice(0, 1)) {
    const free = eldestFirst(to);
    if (free) return free;
  }
  return undefined;
}

const BY_NAME = {
  adaptive: { choose: mostNeeded, grain: 1 },
  root: { choose: (root) => mostNeeded(root, false), grain: Infinity },
  lazy: { choose: sameForAll, grain: Infinity, varies: true },
  // Threads wait while an eldest brother is tried, so its task must be short.
  ybw: { choose: eldestFirst, grain: 1 / 16 },
} satisfies Record<string, Sharing>;

export type Split = keyof typeof BY_NAME;
export const SHARINGS: Record<Split, Sharing> = BY_NAME;
/** The names that the option `split` takes. */
export const SPLITS = Object.keys(BY_NAME) as readonly Split[];
