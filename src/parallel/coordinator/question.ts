import type { State } from "../../rules/games/game.js";
import { type Bounds, boundsOfMove, decides, UNKNOWN } from "../../rules/values/value.js";

export interface Branch {
  readonly move: number;
  readonly turnPasses: boolean;
  readonly to: Question;
}

/** A node of the graph: is this position worth at least this bound? */
export class Question {
  bounds = UNKNOWN;
  /** The engine's guesses, if it has any: at the chance that the answer is yes, and at the work. */
  chance?: number;
  expectedNodes?: number;
  /** The nodes spent on it and beneath it, and those of them that no lasting record in the books accounts for. */
  nodes = 0;
  unrecordedNodes = 0;
  /** Its moves in the order to try them, once it has been split. */
  branches?: Branch[];
  /** Its moves are to be ranked, for the first time or again, once it has cost this many nodes. */
  rankAt = Infinity;
  readonly parents = new Set<Question>();
  /** What stops each task that is working on it. */
  readonly tasks = new Set<() => void>();

  constructor(
    readonly state: State,
    readonly bound: number,
    readonly key: string,
  ) {}

  get isDecided(): boolean {
    return decides(this.bounds, this.bound);
  }

  get needsRanking(): boolean {
    return this.nodes >= this.rankAt;
  }

  get openBranches(): Branch[] {
    return this.branches?.filter(({ to }) => !to.isDecided) ?? [];
  }

  stopTasks(): void {
    for (const stop of this.tasks) stop();
  }
}

/** What a move is proven to be worth. */
export function worthOf({ to, turnPasses }: Branch): Bounds {
  return boundsOfMove(to.bounds, turnPasses);
}
