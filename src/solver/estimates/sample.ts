// Real searches of some positions, to set beside the predictor's guesses at them. The guesses alone can be a thousand
// times too low on a tall board. `--estimate` and an outline's leaves are both judged by such a sample.

import { isOutcomeKnown } from "../../engines/next-bound.js";
import { Search } from "../../parallel/coordinator/search.js";
import { runAlone } from "../../parallel/coordinator/unsplit-task.js";
import type { State } from "../../rules/games/game.js";
import { type Bounds, decides, UNKNOWN } from "../../rules/values/value.js";
import type { Session } from "../session/session.js";
import { outcomeGoal, type Settings } from "../session/settings.js";

/** A position to search: for one bound, or else for its outcome. */
export interface Subject {
  readonly state: State;
  readonly bound?: number;
}

export interface Measurement {
  readonly nodes: number;
  readonly bounds: Bounds;
  /** False if it was cut short, so that it would take more than its `nodes`. */
  readonly isFinished: boolean;
}

export class Sample {
  size = 0;
  nodes = 0;

  /** @param search the call's own, which is charged with the work, and whose stop ends it */
  constructor(
    private readonly session: Session,
    private readonly settings: Settings,
    private readonly search: Search,
  ) {}

  async measure({ state, bound }: Subject, maxNodes: number): Promise<Measurement> {
    const { session, settings, search } = this;
    const own = new Search(state, settings.token);
    const goal = outcomeGoal(session.game, { ...settings.goal, valueOnly: true });
    const run = (): Promise<{ bounds: Bounds } | undefined> =>
      bound === undefined
        ? session.coordinator.solve(state, goal, own)
        : runAlone(session.dispatcher, own, "search", { state, bound });
    const stopListening = search.onStop(own.stop);
    const { bounds = UNKNOWN } =
      (await own.within({ nodes: search.allowance(maxNodes) }, run).finally(stopListening)) ?? {};
    for (const [thread, nodes = 0] of own.nodesByThread.entries()) search.count(thread, nodes);

    const isFinished = bound === undefined ? isOutcomeKnown(bounds) : decides(bounds, bound);
    this.size++;
    this.nodes += own.nodes;
    return { nodes: own.nodes, bounds, isFinished };
  }
}
