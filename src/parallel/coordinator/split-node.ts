import type { State } from "../../rules/games/game.js";
import { type Bounds, boundsOfMove, decides, UNKNOWN } from "../../rules/values/value.js";

export interface Branch {
  readonly move: number;
  /** Other moves that lead to the same position, or to its mirror image. */
  readonly twins: number[];
  readonly turnPasses: boolean;
  readonly to: SplitNode;
}

/**
 * A node at the top of the tree, where work is shared out. It asks one question: is this position worth at least this bound?
 * It is either whole, and a thread searches it, or split into its `branches`, and their answers give its own.
 *
 *   whole --outgrows its task--> awaiting a split --moves ordered--> split <--> awaiting a new order
 */
export class SplitNode {
  /** What is proven of the position. The question is `bound`, and these answer it once they lie on one side of that. */
  bounds = UNKNOWN;
  /** The predictor's guesses, if there is one: at the chance that the answer is yes, and at the work. */
  chance?: number;
  expectedNodes?: number;
  /** Its cost so far: the nodes that threads have searched in it and beneath it. */
  nodes = 0;
  /** Its moves in the order to try them, once it has been split. */
  branches?: Branch[];
  /** It is not to be searched whole: it is too large, or a root, or its first move has been chosen. */
  mustSplit = false;
  /** Once it is split, the cost at which its moves are to be ordered again. */
  reorderAt = Infinity;
  readonly parents = new Set<SplitNode>();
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

  /** Whether no thread is working on the node itself. */
  get isIdle(): boolean {
    return this.tasks.size === 0;
  }

  /** Whether a thread that is given this node will order its moves, and not search it. */
  get needsOrdering(): boolean {
    return this.branches ? this.nodes >= this.reorderAt : this.mustSplit;
  }

  /**
   * Whether a free thread should look among its branches, and not take the node itself. That is so once it is split, except
   * while its moves are due for a new order and no thread has begun on that.
   */
  get shouldDescend(): boolean {
    return this.branches !== undefined && !(this.needsOrdering && this.isIdle);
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
