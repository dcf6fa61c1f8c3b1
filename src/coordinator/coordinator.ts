import { expectedNodes } from "../games/difficulty.js";
import { passesTurn, type State, stateAfter } from "../games/game.js";
import type { Dispatcher } from "../pool/dispatcher.js";
import type { Finding } from "../search/quick-solve.js";
import { boundFromTheEnds, isDrawAmidCycles, isSolved, nextBound, targetOf } from "../values/next-bound.js";
import { type Bounds, boundsOfMove, exactly, finalValue, reconcile, UNKNOWN, valueAfterMove } from "../values/value.js";
import { ParallelTest } from "./parallel-test.js";
import type { Effort } from "./search.js";
import { boundsOfBranch, SplitTree, type Subtree, type TreeContext } from "./split-tree.js";

export const SPLITS = ["adaptive", "root"] as const;
export type Split = (typeof SPLITS)[number];

/**
 * On a large board a short win is far cheaper to find by iterative deepening than by asking who wins.
 * So a search first spends this share of its expected nodes on deepening, up to a limit.
 */
const DEEPENING_SHARE = 0.005;
const MAX_DEEPENING_NODES = 1e7;

const MAX_TASK_SIZE = 16;
const TASKS_PER_THREAD = 64;
/** An attempt keeps the other threads waiting, so it is short. */
const ATTEMPT_SIZE = 0.25;

export interface Request {
  readonly weak: boolean;
  readonly split: Split;
  readonly effort: Effort;
  /** Whether the caller can do without a best move. */
  readonly valueOnly?: boolean;
  readonly onBounds?: (bounds: Bounds, of: State) => void;
}

/** A move, and the least that it is proven to be worth. */
interface Candidate {
  readonly move?: number;
  readonly worth: number;
}

const NO_MOVE: Candidate = { worth: -Infinity };

function better(a: Candidate, b: Candidate): Candidate {
  return b.worth > a.worth ? b : a;
}

/** Finds values and best moves, as a series of null-window tests that are each split over the threads. */
export class Coordinator {
  constructor(
    private readonly context: TreeContext,
    /** This machine's threads. */
    private readonly local: Dispatcher,
    /** Where subtrees go: the same threads, or a cluster. */
    private readonly dispatcher: Dispatcher = local,
  ) {}

  get threads(): number {
    return this.dispatcher.pool.threads;
  }

  async solve(state: State, request: Request): Promise<Finding> {
    const attempt = await this.attempt(state, request);
    return this.complete(state, attempt, request);
  }

  /** A short try on one thread, which is all that most positions need. */
  async attempt(state: State, { weak, effort }: Request, size = ATTEMPT_SIZE): Promise<Finding> {
    const { game, engine, books } = this.context;
    const final = finalValue(game, state);
    if (final !== undefined) return { bounds: exactly(final) };
    const recorded = books?.lookUp(state) ?? UNKNOWN;
    if (isSolved(recorded, weak)) return { bounds: recorded };
    const finding = await effort.runOne(this.local, engine.taskNodes * size, (nodes) => ({
      kind: "quickSolve",
      input: { state, weak, nodes },
    }));
    return finding ?? { bounds: recorded };
  }

  /** Goes on from an attempt until the position is solved or the effort is stopped. */
  async complete(state: State, attempt: Finding, request: Request): Promise<Finding> {
    const { game } = this.context;
    if (attempt.move !== undefined || game.result(state) !== undefined) return attempt;
    // A lone thread gains nothing from splitting, so it gets a longer try first.
    const triesAgain =
      this.isAlone && !game.cycles && this.deepeningNodes(state) <= 0 && !isSolved(attempt.bounds, request.weak);
    const again = triesAgain ? await this.attempt(state, request, MAX_TASK_SIZE) : attempt;
    return again.move === undefined ? this.narrow(state, reconcile(attempt.bounds, again.bounds), request) : again;
  }

  private get isAlone(): boolean {
    return this.dispatcher === this.local && this.threads === 1 && !this.context.books?.isRecording;
  }

  private async narrow(state: State, known: Bounds, request: Request): Promise<Finding> {
    const { game, books } = this.context;
    const { weak, effort } = request;
    const deepenUntil = effort.tally.nodes + this.deepeningNodes(state);
    let bounds = reconcile(known, books?.lookUp(state) ?? UNKNOWN);
    let best = this.bestOnRecord(state);
    let colourAt = 0;
    const hasBestMove = (): boolean => isSolved(bounds, weak) && best.worth >= targetOf(bounds, weak);
    const chooseBound = (): number | undefined => {
      if (isSolved(bounds, weak)) return isDrawAmidCycles(game, bounds) ? undefined : targetOf(bounds, weak);
      return (
        (effort.tally.nodes < deepenUntil ? boundFromTheEnds(bounds) : undefined) ?? nextBound(bounds, game.cycles)
      );
    };

    while (!(request.valueOnly ? isSolved(bounds, weak) : hasBestMove()) && !effort.isStopped) {
      request.onBounds?.(bounds, state);
      const bound = chooseBound();
      if (game.cycles && (bound === undefined || effort.tally.nodes >= colourAt)) {
        // Colouring and deepening take turns, so that neither can hold up an answer that the other has.
        const coloured = await this.colour(state, bound === undefined ? Infinity : effort.tally.nodes / 8, effort);
        if (coloured) return coloured;
        colourAt = 4 * effort.tally.nodes;
      }
      if (bound === undefined) break;
      const root = await this.test(state, bound, request);
      bounds = reconcile(bounds, root.bounds);
      books?.offer(state, bounds, Infinity);
      best = (root.branches ?? [])
        .map((branch) => ({ move: branch.move, worth: boundsOfBranch(branch).min }))
        .reduce(better, best);
    }
    // A search stopped between the outcome and the distance still has a move that keeps the outcome.
    const keepsOutcome = !isSolved(bounds, weak) && best.worth > 0;
    return { bounds, move: hasBestMove() || keepsOutcome ? best.move : undefined };
  }

  private async test(state: State, bound: number, request: Request): Promise<Subtree> {
    const tree = new SplitTree(this.context, state, bound);
    await new ParallelTest(tree, this.dispatcher, request.effort, () => this.budget(request)).run();
    // However cheap they were, these are what a finished checkpoint needs to name a best move.
    for (const { to } of tree.root.branches ?? []) this.context.books?.offer(to.state, to.bounds, Infinity);
    return tree.root;
  }

  private async colour(state: State, positions: number, effort: Effort): Promise<Finding | undefined> {
    const { game, books } = this.context;
    const finding = await effort.runOne(this.local, Math.ceil(positions) + 1, (nodes) => ({
      kind: "colour",
      input: { state, nodes },
    }));
    if (finding?.move === undefined) return undefined;
    const next = stateAfter(game, state, finding.move);
    books?.offer(next, exactly(valueAfterMove(finding.bounds.min, passesTurn(game, state, next))), Infinity);
    books?.offer(state, finding.bounds, Infinity);
    return finding;
  }

  private bestOnRecord(state: State): Candidate {
    const { game, books } = this.context;
    const candidates = game.moves(state).map((move) => {
      const next = stateAfter(game, state, move);
      const final = finalValue(game, next);
      const after = final === undefined ? (books?.lookUp(next) ?? UNKNOWN) : exactly(final);
      return { move, worth: boundsOfMove(after, passesTurn(game, state, next)).min };
    });
    return candidates.reduce(better, NO_MOVE);
  }

  /** The attempt has done some deepening already. */
  private deepeningNodes(state: State): number {
    const { game, engine } = this.context;
    return (
      Math.min(DEEPENING_SHARE * expectedNodes(game, state), MAX_DEEPENING_NODES) - engine.taskNodes * ATTEMPT_SIZE
    );
  }

  /** The nodes after which a subtree is split again. They grow with the search, to keep the tasks few. */
  private budget({ split, effort }: Request): number {
    if (split === "root") return Infinity;
    const { engine } = this.context;
    const { threads, minTaskSize } = this.dispatcher.pool;
    const size = this.isAlone ? MAX_TASK_SIZE : effort.tally.nodes / engine.taskNodes / threads / TASKS_PER_THREAD;
    return Math.ceil(engine.taskNodes * Math.min(Math.max(size, minTaskSize), MAX_TASK_SIZE));
  }
}
