// Judges which positions are small enough to be leaves of an outline. No value depends on its verdicts.

import { isOutcomeKnown } from "../../engines/next-bound.js";
import { Search } from "../../parallel/coordinator/search.js";
import type { State } from "../../rules/games/game.js";
import { Session } from "../session/session.js";
import type { Proving } from "./subject.js";

/** A trial's table is cleared each time, so it is no larger than its nodes need. */
const TRIAL_TABLE = { bytesANode: 8, min: 2 ** 20, max: 2 ** 28 };
/** There are at least so many trials, and more while they are under this share of the work. In nodes, each has an overhead. */
const TRIALS = { least: 50, share: 1 / 3, overhead: 10_000 };
/** The factors by which a trial adjusts the largest guess that a leaf may have. It settles where one in five fails. */
const CALIBRATION = { afterPass: 2 ** 0.25, afterFailure: 0.5 };

/**
 * The solver's own table would make every position look cheap, so a trial starts from an empty one. A trial for every
 * leaf can cost more than the solve, so the predictor judges the rest where it serves. On a tall board its guesses can be a
 * thousand times too low, and the trials find out by how much.
 */
export class LeafJudge {
  /** A second solver, which knows nothing of the first one's work. */
  private stranger?: Session;
  private largestGuess: number;
  private trials = 0;
  private trialNodes = 0;

  constructor(
    private readonly proving: Proving,
    private readonly leafNodes: number,
  ) {
    this.largestGuess = leafNodes;
  }

  async isSmall(state: State, mustWin: boolean): Promise<boolean> {
    const guesses = (mustWin ? [1] : [0, 1]).map((bound) => this.proving.session.engine.expectedNodes?.(state, bound));
    if (guesses.every((guess) => guess !== undefined)) {
      if (guesses.reduce((a, b) => a + b) > this.largestGuess) return false;
      if (!this.affordsTrial) return true;
    }
    const passes = await this.passesTrial(state);
    const factor = passes ? CALIBRATION.afterPass : CALIBRATION.afterFailure;
    this.largestGuess = Math.min(this.largestGuess * factor, this.leafNodes);
    this.trials++;
    return passes;
  }

  close(): Promise<void> | undefined {
    return this.stranger?.close();
  }

  private get affordsTrial(): boolean {
    return this.trials < TRIALS.least || this.trialNodes < TRIALS.share * this.proving.search.nodes;
  }

  private async passesTrial(state: State): Promise<boolean> {
    const { session, settings, search } = this.proving;
    const { game, threads } = session;
    const table = Math.min(Math.max(TRIAL_TABLE.bytesANode * this.leafNodes, TRIAL_TABLE.min), TRIAL_TABLE.max);
    this.stranger ??= await Session.open(game, { threads, table });
    const { stranger } = this;
    await stranger.clear();
    const trial = new Search(state, settings.token);
    const stopListening = search.onStop(trial.stop);
    const goal = { ...settings.goal, weak: !game.cycles, valueOnly: true };
    const { bounds } = await trial
      .within({ nodes: search.allowance(this.leafNodes) }, () => stranger.coordinator.solve(state, goal, trial))
      .finally(stopListening);
    search.count(0, trial.nodes);
    this.trialNodes += TRIALS.overhead + trial.nodes;
    return isOutcomeKnown(bounds);
  }
}
