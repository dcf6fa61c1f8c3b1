import type { Finding } from "../engines/quick-solve.js";
import { boundFromTheEnds, isSolved, nextBound, targetOf } from "../engines/strategy.js";
import { type Bounds, exactly, finalValue, intersect, UNKNOWN, WIN } from "../engines/value.js";
import { expectedNodes } from "../games/difficulty.js";
import type { State } from "../games/game.js";
import type { Dispatcher } from "../pool/dispatcher.js";
import type { Effort } from "./effort.js";
import { ParallelTest } from "./parallel-test.js";
import { boundsOfBranch, SplitTree, type TreeContext } from "./split-tree.js";

export const SPLITS = ["adaptive", "root"] as const;
export type Split = (typeof SPLITS)[number];

/**
 * On a large board a short win is far cheaper to find by iterative deepening than by asking who wins.
 * So a search first spends this share of its expected nodes on deepening, up to a limit.
 */
const DEEPENING_SHARE = 0.005;
const MAX_DEEPENING_NODES = 1e7;

const MOST_SLICES = 16;
const TASKS_PER_LANE = 64;
/** An attempt keeps the other threads waiting, so it is short. */
const ATTEMPT_SLICES = 0.25;

export interface Request {
  readonly weak: boolean;
  readonly split: Split;
  readonly effort: Effort;
  /** Whether the caller can do without a best move. */
  readonly valueOnly?: boolean;
  readonly onBounds?: (bounds: Bounds, of: State) => void;
}

/** Finds values and best moves, as a series of null-window tests that are each split over the lanes. */
export class Coordinator {
  constructor(
    private readonly context: TreeContext,
    /** This machine's threads. */
    private readonly local: Dispatcher,
    /** Where subtrees go: the same threads, or a cluster. */
    private readonly dispatcher: Dispatcher = local,
  ) {}

  get lanes(): number {
    return this.dispatcher.workforce.lanes;
  }

  async solve(state: State, request: Request): Promise<Finding> {
    const attempt = await this.attempt(state, request);
    return this.complete(state, attempt, request);
  }

  /** A short try on one thread, which is all that most positions need. */
  async attempt(state: State, { weak, effort }: Request): Promise<Finding> {
    const { game, engine, ledger } = this.context;
    const final = finalValue(game, state);
    if (final !== undefined) return { bounds: exactly(final) };
    const recorded = ledger?.lookUp(state) ?? UNKNOWN;
    if (isSolved(recorded, weak)) return { bounds: recorded };
    const finding = await effort.runOne(this.local, engine.sliceNodes * ATTEMPT_SLICES, (nodes) => ({
      kind: "quickSolve",
      input: { state, weak, nodes },
    }));
    return finding ?? { bounds: recorded };
  }

  /** Goes on from an attempt until the position is solved or the effort is stopped. */
  async complete(state: State, attempt: Finding, request: Request): Promise<Finding> {
    const { game, engine, ledger } = this.context;
    if (attempt.move !== undefined || game.result(state) !== undefined) return attempt;

    const { weak, effort } = request;
    let bounds = intersect(attempt.bounds, ledger?.lookUp(state) ?? UNKNOWN);
    let best = { move: undefined as number | undefined, worth: -WIN - 1 };
    let colourAt = 0;
    const deepenUntil =
      effort.tally.nodes +
      Math.min(DEEPENING_SHARE * expectedNodes(game, state), MAX_DEEPENING_NODES) -
      engine.sliceNodes * ATTEMPT_SLICES;
    const hasBestMove = (): boolean => isSolved(bounds, weak) && best.worth >= targetOf(bounds, weak);

    while (!(request.valueOnly ? isSolved(bounds, weak) : hasBestMove()) && !effort.isStopped) {
      request.onBounds?.(bounds, state);
      const bound = isSolved(bounds, weak)
        ? targetOf(bounds, weak)
        : ((effort.tally.nodes < deepenUntil ? boundFromTheEnds(bounds) : undefined) ?? nextBound(bounds, game.cycles));
      if (game.cycles && (bound === undefined || effort.tally.nodes >= colourAt)) {
        // Colouring and deepening take turns, so that neither can hold up an answer that the other has.
        const coloured = await this.colour(state, bound === undefined ? Infinity : effort.tally.nodes / 8, effort);
        if (coloured) {
          ledger?.offer(state, coloured.bounds, Infinity);
          return coloured;
        }
        colourAt = 4 * effort.tally.nodes;
      }
      if (bound === undefined) break;
      const tree = new SplitTree(this.context, state, bound);
      await new ParallelTest(tree, this.dispatcher, effort, () => this.budget(request)).run();
      bounds = intersect(bounds, tree.root.bounds);
      for (const branch of tree.root.branches ?? []) {
        const worth = boundsOfBranch(branch).min;
        if (worth > best.worth) best = { move: branch.move, worth };
        ledger?.offer(branch.to.state, branch.to.bounds, Infinity);
      }
      ledger?.offer(state, bounds, Infinity);
    }
    // A search stopped between the outcome and the distance still has a move that keeps the outcome.
    const keepsOutcome = !isSolved(bounds, weak) && best.worth > 0;
    return { bounds, move: hasBestMove() || keepsOutcome ? best.move : undefined };
  }

  private colour(state: State, positions: number, effort: Effort): Promise<Finding | null | undefined> {
    return effort.runOne(this.local, Math.ceil(positions) + 1, (nodes) => ({
      kind: "colour",
      input: { state, nodes },
    }));
  }

  /** The nodes after which a subtree is split again. They grow with the search, so a long one has few tasks for its length. */
  private budget({ split, effort }: Request): number {
    if (split === "root") return Infinity;
    const { engine, ledger } = this.context;
    const { lanes, fewestSlices } = this.dispatcher.workforce;
    const isAlone = this.dispatcher === this.local && lanes === 1 && !ledger?.isRecording;
    const slices = isAlone ? MOST_SLICES : effort.tally.nodes / engine.sliceNodes / lanes / TASKS_PER_LANE;
    return Math.ceil(engine.sliceNodes * Math.min(Math.max(slices, fewestSlices), MOST_SLICES));
  }
}
