// A guess at the work that a solve has left. docs/long-solves.md says how good it is.

import type { State } from "../../rules/games/game.js";
import { isOutcomeKnown } from "../../rules/values/next-bound.js";
import { type Bounds, UNKNOWN } from "../../rules/values/value.js";
import type { ParallelTest } from "./parallel-test.js";
import { cutOffChances } from "./priority.js";
import type { Estimate, Search } from "./search.js";
import type { Subtree } from "./split-tree.js";

/** What is left of a move's cost for each move before it, which has left much of its work in the table. */
const LATER_MOVE = 0.5;
/** What a second test of the outcome costs, as a share of the first, for the same reason. */
const SECOND_TEST = 0.4;

/** A test's progress is sampled each time that its nodes have grown by this factor. */
const SAMPLE_GROWTH = 1.1;
/** There is no estimate while the recent pace and the whole test's differ by more than this factor. */
const AGREEMENT = 10;
/** How many times too high or too low a pace, or the guess at the later tests, commonly is. */
const ROUGHNESS = 3;

/** The share of a test that is done. Each move that took a search counts by its expected work, and the chance that it is needed. */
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
      const cost = weight * (branch.to.expectedNodes ?? 1);
      all += cost;
      done += cost * shareOf(branch.to);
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

/** What the tests after the present one will cost, as a multiple of all the nodes spent by its end. */
function laterTests(known: Bounds, root: Subtree, weak: boolean): number {
  if (!weak) return isOutcomeKnown(known) ? 0.1 : isWideOpen(known) ? 1 : SECOND_TEST;
  if (!isWideOpen(known)) return 0;
  // The outcome takes a second test only if there is no win, or if there is a draw at least.
  const passes = cutOffChances()({ move: 0, turnPasses: false, to: root }, 0);
  return SECOND_TEST * (root.bound > 0 ? 1 - passes : passes);
}

/** Follows the tests of one position, and tells its search how long the rest may take. */
export class Outlook {
  private nodesBefore = 0;
  private known = UNKNOWN;
  private test?: ParallelTest;
  private samples: { nodes: number; share: number }[] = [];

  constructor(
    private readonly search: Search,
    private readonly state: State,
    private readonly weak: boolean,
  ) {
    search.outlooks.set(state, () => this.timeLeft);
  }

  /** Hears of each test that bears on the outcome or the distance, and of what was known before it. */
  follow(test: ParallelTest, known: Bounds): void {
    this.nodesBefore += this.test?.nodes ?? 0;
    [this.test, this.known, this.samples] = [test, known, []];
    test.onTaskEnd = () => {
      if (test.nodes > SAMPLE_GROWTH * (this.samples.at(-1)?.nodes ?? 0))
        this.samples.push({ nodes: test.nodes, share: shareDone(test.tree.root) });
    };
  }

  /** An unsolved position keeps its last estimate. */
  end(isSolved: boolean): void {
    const left = isSolved ? { min: 0, likely: 0, max: 0 } : this.timeLeft;
    this.search.outlooks.set(this.state, () => left);
  }

  /** A share counts as evidence only if it has grown, over the last half of the test, roughly as fast as over all of it. */
  private get timeLeft(): Estimate | undefined {
    const { test, search } = this;
    const halfway = test && this.samples.findLast(({ nodes }) => nodes <= test.nodes / 2);
    if (!test || !halfway) return undefined;
    const share = shareDone(test.tree.root);
    const paces = [share / test.nodes, (share - halfway.share) / (test.nodes - halfway.nodes)];
    const [slow, fast] = [Math.min(...paces), Math.max(...paces)];
    if (!(slow > 0 && fast < AGREEMENT * slow)) return undefined;

    const secondsAt = (pace: number, laterShare: number): number => {
      const rest = (1 - share) / pace;
      return ((rest + laterShare * (this.nodesBefore + test.nodes + rest)) * search.seconds) / search.nodes;
    };
    const later = laterTests(this.known, test.tree.root, this.weak);
    return {
      min: secondsAt(fast * ROUGHNESS, 0),
      likely: secondsAt(Math.sqrt(slow * fast), later),
      max: secondsAt(slow / ROUGHNESS, later * ROUGHNESS),
    };
  }
}
