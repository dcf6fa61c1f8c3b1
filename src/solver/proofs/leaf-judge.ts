// Judges which positions are small enough to be leaves of an outline. No value depends on its verdicts.

import type { State } from "../../rules/games/game.js";
import type { LeafOutcome } from "../../verifier/outline-check.js";
import { Sample } from "../estimates/sample.js";
import { Session } from "../session/session.js";
import { BOUNDS_TO_SEARCH } from "./leaf-outcomes.js";
import type { Proving } from "./subject.js";

/** The sample's table is cleared for each position, so it is no larger than their nodes need. */
const SAMPLE_TABLE = { bytesANode: 8, min: 2 ** 20, max: 2 ** 28 };
/** The sample grows from the least positions to the most while it is under this share of the work. Each has an overhead, in nodes. */
const SAMPLE = { least: 50, most: 100, share: 1 / 3, overhead: 10_000 };
/** The factors by which each of them adjusts the largest guess that a leaf may have. It settles where one in five is too large. */
const CALIBRATION = { afterSmall: 2 ** 0.25, afterLarge: 0.5 };

/**
 * To search every leaf could cost more than the solve. So where there is a predictor it judges most of them, and a sample
 * of real searches finds out how far its guesses can be trusted.
 */
export class LeafJudge {
  /** The solver's own table would make every position look cheap, so the sample has a second solver. */
  private second?: { session: Session; sample: Sample };
  private largestGuess: number;

  constructor(
    private readonly proving: Proving,
    private readonly leafNodes: number,
  ) {
    this.largestGuess = leafNodes;
  }

  async isSmall(state: State, claim: LeafOutcome): Promise<boolean> {
    const { game, engine } = this.proving.session;
    const { predictor } = engine;
    if (predictor) {
      const guess = BOUNDS_TO_SEARCH[claim].reduce((total, bound) => total + predictor.expectedNodes(state, bound), 0);
      if (guess > this.largestGuess) return false;
      if (!this.affordsSearch) return true;
    }
    this.second ??= await this.openSecond();
    await this.second.session.clear();
    // The search is the one that a check of the leaf would make: for one bound, or else for the outcome.
    const bound = claim === "draw-or-win" && !game.cycles ? 0 : undefined;
    const { isFinished } = await this.second.sample.measure({ state, bound }, this.leafNodes);
    const factor = isFinished ? CALIBRATION.afterSmall : CALIBRATION.afterLarge;
    this.largestGuess = Math.min(this.largestGuess * factor, this.leafNodes);
    return isFinished;
  }

  close(): Promise<void> | undefined {
    return this.second?.session.close();
  }

  private get affordsSearch(): boolean {
    const { size = 0, nodes = 0 } = this.second?.sample ?? {};
    const isCheap = nodes + size * SAMPLE.overhead < SAMPLE.share * this.proving.search.nodes;
    return size < (isCheap ? SAMPLE.most : SAMPLE.least);
  }

  private async openSecond(): Promise<{ session: Session; sample: Sample }> {
    const { session: first, settings, search } = this.proving;
    const table = Math.min(Math.max(SAMPLE_TABLE.bytesANode * this.leafNodes, SAMPLE_TABLE.min), SAMPLE_TABLE.max);
    const session = await Session.open(first.game, { threads: first.threads, table });
    return { session, sample: new Sample(session, settings, search) };
  }
}
