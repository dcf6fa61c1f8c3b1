// Ways to share one position among threads. They differ only in which node a free thread gets, and when one is split.
// To add your own, add an entry to `BY_NAME`. The command, the library, the benchmark and the tests all take it from there.
// With `joins`, or on one thread, a small solve is never split, and so never calls `choose`. Try yours on 6x7 or larger.

import { mostNeeded } from "./priority.js";
import type { SplitNode } from "./split-node.js";
import { ELDEST_BROTHER_GRAIN } from "./tuning.js";

export interface SplitMethod {
  /**
   * The node for a free thread: `root` or one beneath it, which is not decided and not `shouldDescend`. At first the
   * root has no branches: return it, and it will be split.
   * Undefined leaves the thread idle until a task ends, so there must be a node whenever no task is running.
   * @param mayJoin whether several threads in one node divide its work. A node that is not idle is always allowed, but
   * without this its threads mostly repeat each other.
   * @param leastNeed the chance of being needed below which a node is not worth a thread. It is 0 when no task is running.
   */
  choose(root: SplitNode, mayJoin: boolean, leastNeed: number): SplitNode | undefined;
  /**
   * A node is split once it outgrows so many times the usual task. With Infinity, only the root ever is. Where no thread
   * would be idle without splits (see `Team.needsSplits`), any finite grain gives the largest task.
   */
  readonly grain: number;
  /** Whether threads may join each other, in a node or in an attempt at the whole position. */
  readonly joins?: boolean;
  /** Whether each thread searches in an order of its own, and takes no notice of the others. */
  readonly varies?: boolean;
}

/** Lazy SMP: every thread searches the same move of the root, whole. They help each other only through the table. */
function sameForAll(node: SplitNode): SplitNode | undefined {
  if (node.shouldDescend) return sameForAll(node.openBranches[0].to);
  // These threads do not divide their work, so a second one would only order the same moves again.
  return node.needsOrdering && !node.isIdle ? undefined : node;
}

/**
 * Young Brothers Wait (Feldmann et al. 1989). A position's first move usually makes the others needless, so they wait until
 * it is settled. If it has failed they will usually all be needed, and may all be handed out.
 */
function eldestFirst(node: SplitNode): SplitNode | undefined {
  if (!node.shouldDescend) return node.isIdle ? node : undefined;
  const hasFailed = node.branches?.some(({ to }) => to.isDecided && to.nodes > 0);
  for (const { to } of hasFailed ? node.openBranches : node.openBranches.slice(0, 1)) {
    const idle = eldestFirst(to);
    if (idle) return idle;
  }
  return undefined;
}

const BY_NAME = {
  adaptive: { choose: mostNeeded, grain: 1, joins: true },
  root: { choose: mostNeeded, grain: Infinity },
  lazy: { choose: sameForAll, grain: Infinity, varies: true },
  ybw: { choose: eldestFirst, grain: ELDEST_BROTHER_GRAIN },
} satisfies Record<string, SplitMethod>;

export type Split = keyof typeof BY_NAME;
export const SPLIT_METHODS: Record<Split, SplitMethod> = BY_NAME;
/** The names that the option `split` takes. */
export const SPLITS = Object.keys(BY_NAME) as readonly Split[];
