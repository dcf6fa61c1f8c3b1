import { NO_NODES } from "../../engines/budget.js";
import type { Engine } from "../../engines/engine.js";
import { testPosition } from "../../engines/quick-solve.js";
import { type Game, passesTurn, type State, stateAfter } from "../../rules/games/game.js";
import { symmetricKeyOf } from "../../rules/games/identity.js";
import {
  type Bounds,
  bestOf,
  boundAfterMove,
  boundsOfMove,
  decides,
  reconcile,
  UNKNOWN,
} from "../../rules/values/value.js";
import type { Books } from "./books.js";

export interface TreeContext {
  readonly game: Game;
  /** The main thread's own engine. Here it orders moves and uses the table, but never searches. */
  readonly engine: Engine;
  readonly books?: Books;
}

export interface Branch {
  readonly move: number;
  readonly turnPasses: boolean;
  readonly to: Subtree;
}

/** One question in the AND/OR tree: is this position worth at least this bound? */
export class Subtree {
  bounds = UNKNOWN;
  /** Whether it was decided from the start, by a rule, the table or a book. */
  wasKnown = false;
  /** The engine's guesses, if it has any: at the chance that the position reaches the bound, and at the work. */
  chance?: number;
  expectedNodes?: number;
  /** Its moves, once it has been split. */
  branches?: Branch[];
  readonly parents = new Set<Subtree>();
  /** What stops each task that is searching it. */
  readonly tasks = new Set<() => void>();
  /** The nodes spent on it that no lasting record in the books accounts for. */
  nodes = 0;

  constructor(
    readonly state: State,
    readonly bound: number,
    readonly key: string,
  ) {}

  get isDecided(): boolean {
    return decides(this.bounds, this.bound);
  }

  stopTasks(): void {
    for (const stop of this.tasks) stop();
  }
}

export function boundsOfBranch({ to, turnPasses }: Branch): Bounds {
  return boundsOfMove(to.bounds, turnPasses);
}

/**
 * The top of the AND/OR tree for one test. It holds only the subtrees that still matter and their
 * settled siblings, and each of them once, however many paths lead there.
 */
export class SplitTree {
  readonly root: Subtree;
  private readonly subtrees = new Map<string, Subtree>();

  constructor(
    private readonly context: TreeContext,
    state: State,
    bound: number,
  ) {
    // The root takes nothing from the table, so that its minimum always comes with a move.
    this.root = new Subtree(state, bound, "");
    this.split(this.root);
  }

  /** Whether a subtree's answer can still change the root's. */
  needs(subtree: Subtree): boolean {
    return !subtree.isDecided && subtree.parents.size > 0;
  }

  split(subtree: Subtree): void {
    const { game, engine, books } = this.context;
    const { state, bound } = subtree;
    subtree.branches = [];
    for (const move of engine.orderedMoves(state, bound)) {
      const next = stateAfter(game, state, move);
      const turnPasses = passesTurn(game, state, next);
      const to = this.subtreeFor(next, boundAfterMove(bound, turnPasses));
      if (to.parents.has(subtree)) continue;
      to.parents.add(subtree);
      subtree.branches.push({ move, turnPasses, to });
    }
    // Moves that are nearly as good as each other may be ordered otherwise on a rerun, which would waste what it has recorded.
    if (books?.isRecording)
      subtree.branches.sort((a, b) => books.bookmarkRank(a.to.state) - books.bookmarkRank(b.to.state));
    this.merge(subtree);
  }

  /** Takes in what other searches have left in the table, and says if that settles the subtree. */
  refresh(subtree: Subtree): boolean {
    this.learn(subtree, this.probe(subtree));
    return subtree.isDecided;
  }

  /** Takes in proven bounds, and passes an answer up towards the root. */
  learn(subtree: Subtree, bounds: Bounds): void {
    if (subtree.isDecided) return;
    subtree.bounds = reconcile(subtree.bounds, bounds);
    if (!subtree.isDecided) return;

    const { engine, books } = this.context;
    // A cluster's workers have tables of their own, so their answers are news to this one too.
    engine.remember(subtree.state, subtree.bounds);
    const isRecorded = books?.offer(subtree.state, subtree.bounds, subtree.nodes);
    this.prune(subtree);
    for (const parent of [...subtree.parents]) {
      if (!isRecorded) parent.nodes += subtree.nodes;
      this.merge(parent);
    }
    if (isRecorded) this.bookmarkAbove(subtree);
  }

  private bookmarkAbove({ parents }: Subtree): void {
    const above = new Set(parents);
    for (const subtree of above) {
      if (!this.needs(subtree)) continue;
      this.context.books?.bookmark(subtree.state);
      for (const parent of subtree.parents) above.add(parent);
    }
  }

  private merge(subtree: Subtree): void {
    if (subtree.branches) this.learn(subtree, bestOf(subtree.branches.map(boundsOfBranch)));
  }

  /** Stops and forgets all that was wanted only for this subtree's sake. */
  private prune(subtree: Subtree): void {
    subtree.stopTasks();
    for (const { to } of subtree.branches ?? []) {
      to.parents.delete(subtree);
      if (to.parents.size > 0) continue;
      this.subtrees.delete(to.key);
      this.context.books?.release(to.state);
      this.prune(to);
    }
    if (subtree !== this.root) subtree.branches = undefined;
  }

  private subtreeFor(state: State, bound: number): Subtree {
    const key = `${bound} ${symmetricKeyOf(this.context.game, state)}`;
    let subtree = this.subtrees.get(key);
    if (!subtree) {
      subtree = new Subtree(state, bound, key);
      subtree.bounds = reconcile(this.probe(subtree), this.context.books?.lookUp(state) ?? UNKNOWN);
      subtree.wasKnown = subtree.isDecided;
      if (!subtree.isDecided) {
        subtree.chance = this.context.engine.chanceOfPassing?.(state, bound);
        subtree.expectedNodes = this.context.engine.expectedNodes?.(state, bound);
      }
      this.subtrees.set(key, subtree);
    }
    return subtree;
  }

  private probe({ state, bound }: Subtree): Bounds {
    return testPosition(this.context.game, this.context.engine, state, bound, NO_NODES);
  }
}
