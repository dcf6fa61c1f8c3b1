// A guess at the work that a solve has left. docs/long-solves.md says how good it is.

import type { State } from "../games/game.js";
import { isOutcomeKnown } from "../values/next-bound.js";
import { type Bounds, UNKNOWN } from "../values/value.js";
import type { ParallelTest } from "./parallel-test.js";
import { cutOffChances } from "./priority.js";
import type { Search } from "./search.js";
import type { Subtree } from "./split-tree.js";

/** What a move costs against the one before it, which has left much of its work in the table. */
const LATER_MOVE = 0.5;

/** The share of a test that is done. Each move that took a search counts by the chance that it is needed. */
function shareDone(root: Subtree): number {
  const chanceOfCutOff = cutOffChances();
  const shares = new Map<Subtree, number>();

  function shareOf(subtree: Subtree): number {
    if (subtree.isDecided || !subtree.branches) return Number(subtree.isDecided);
    const known = shares.get(subtree);
    if (known !== undefined) return known;
    let [weight, done, all] = [1, 0, 0];
    for (const [rank, branch] of subtree.branches.entries()) {
      if (branch.to.wasKnown) continue;
      all += weight;
      done += weight * shareOf(branch.to);
      weight *= LATER_MOVE * (1 - chanceOfCutOff(branch, rank));
    }
    shares.set(subtree, done / all);
    return done / all;
  }

  return shareOf(root);
}

function isWideOpen({ min, max }: Bounds): boolean {
  return min < 0 && max > 0;
}

/** What the tests after the present one will cost, against all up to its end. */
function laterTests(known: Bounds): number {
  if (isOutcomeKnown(known)) return 0.1;
  return isWideOpen(known) ? 1 : 0.4;
}

/** Follows the tests of one position, and tells its search how long the rest may take. */
export class Outlook {
  private nodesBefore = 0;
  private known = UNKNOWN;
  private test?: ParallelTest;

  /** @param expectedNodes what the game expects of the whole solve */
  constructor(
    private readonly search: Search,
    private readonly state: State,
    private readonly expectedNodes = 0,
  ) {
    search.outlooks.set(state, () => this.secondsLeft);
  }

  /** Hears of each test that bears on the outcome or the distance, and of what was known before it. */
  follow(test: ParallelTest, known: Bounds): void {
    this.nodesBefore += this.test?.nodes ?? 0;
    this.test = test;
    this.known = known;
  }

  /** An unsolved position keeps its last estimate. */
  end(isSolved: boolean): void {
    const seconds = isSolved ? 0 : this.secondsLeft;
    this.search.outlooks.set(this.state, () => seconds);
  }

  private get nodesLeft(): number {
    const { test, known } = this;
    const spent = this.nodesBefore + (test?.nodes ?? 0);
    const share = test ? shareDone(test.tree.root) : 0;
    if (!test || !(share > 0)) return Math.max(isWideOpen(known) ? this.expectedNodes : 0, spent / 2);
    const rest = (test.nodes * (1 - share)) / share;
    return rest + laterTests(known) * (spent + rest);
  }

  private get secondsLeft(): number {
    return (this.nodesLeft * this.search.seconds) / this.search.nodes;
  }
}
