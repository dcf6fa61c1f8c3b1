import { approachTo, type Finding, nodesForOutcome } from "../../engines/quick-solve.js";
import type { State } from "../../rules/games/game.js";
import { boundForBestMove, isSolved, nextBound, targetOf } from "../../rules/values/next-bound.js";
import { type Bounds, exactly, finalValue, reconcile, UNKNOWN } from "../../rules/values/value.js";
import type { Dispatcher } from "../pool/dispatcher.js";
import { better, NO_MOVE } from "./books.js";
import { huntForWins } from "./hunts.js";
import { Outlook } from "./outlook.js";
import { ParallelTest } from "./parallel-test.js";
import type { Search } from "./search.js";
import { boundsOfBranch, SplitTree, type Subtree, type TreeContext } from "./split-tree.js";
import { runAlone, runTogether } from "./whole-task.js";

export const SPLITS = ["adaptive", "root"] as const;
export type Split = (typeof SPLITS)[number];

/**
 * On a large board a short win is far cheaper to find by iterative deepening than by asking who wins.
 * So a search first spends this share of its expected nodes on deepening, up to a limit.
 */
const DEEPENING_SHARE = 0.005;
const MAX_DEEPENING_NODES = 1e7;
/** One test may take this many times that allowance. A resumed solve begins as deep as the last got, where one could take hours. */
const DEEPENING_OVERRUN = 5;
/** An outcome that should cost less than the deepening is tried before it, for this many times the guess. */
const HEAD_START = 4;

const TASKS_PER_THREAD = 64;
/** An attempt may keep the other threads waiting, so it is short. */
const ATTEMPT_SIZE = 0.25;

/** What is wanted of a position. */
export interface Goal {
  readonly weak: boolean;
  readonly split: Split;
  /** Whether the caller can do without a best move. */
  readonly valueOnly?: boolean;
  /** Hears what is proven, before each test. */
  readonly onBounds?: (bounds: Bounds) => void;
}

/** Finds values and best moves, as a series of null-window tests that are each split over the threads. */
export class Coordinator {
  constructor(
    private readonly context: TreeContext,
    /** This machine's threads. */
    private readonly local: Dispatcher,
    /** Where subtrees go: the same threads, or a cluster. */
    private readonly dispatcher: Dispatcher<"test"> = local,
  ) {}

  get threads(): number {
    return this.dispatcher.pool.threads;
  }

  async solve(state: State, goal: Goal, search: Search): Promise<Finding> {
    return this.complete(state, await this.attempt(state, goal, search), goal, search);
  }

  /** A short try with no split, which is all that most positions need. */
  async attempt(state: State, goal: Goal, search: Search): Promise<Finding> {
    const { game, books } = this.context;
    const final = finalValue(game, state);
    if (final !== undefined) return { bounds: exactly(final) };
    const recorded = books?.lookUp(state) ?? UNKNOWN;
    const answer = books?.answerFor(state, goal.weak);
    if (isSolved(recorded, goal.weak)) return answer ?? { bounds: recorded };
    const finding = answer ?? (await this.tryWhole(state, goal, search, ATTEMPT_SIZE)) ?? { bounds: recorded };
    // Whether an attempt is enough depends on the threads' timing, and a finished checkpoint must have the value either way.
    if (isSolved(finding.bounds, goal.weak)) books?.keep(state, finding, goal.weak);
    return finding;
  }

  /** Goes on from an attempt until the position is solved or the search is stopped. */
  async complete(state: State, attempt: Finding, goal: Goal, search: Search): Promise<Finding> {
    const { game } = this.context;
    if (attempt.move !== undefined || game.result(state) !== undefined) return attempt;
    // A split costs a round trip to this thread for each test. So where no thread would be idle without one, a second
    // and longer attempt comes first. Positions that call for deepening or colouring go straight on to `narrow`.
    const triesAgain =
      this.needsNoSplit(goal) &&
      !game.cycles &&
      this.deepeningNodes(state) <= 0 &&
      !isSolved(attempt.bounds, goal.weak);
    const again = triesAgain ? await this.tryWhole(state, goal, search, this.local.pool.taskSizes.max) : undefined;
    if (again?.move !== undefined) return again;
    return this.narrow(state, reconcile(attempt.bounds, again?.bounds ?? UNKNOWN), goal, search);
  }

  /** Whether a thread may enter a subtree that another is in. */
  private mayJoin({ split }: Goal): boolean {
    return this.dispatcher === this.local && split === "adaptive" && this.context.engine.sharesWork === true;
  }

  /** Whether every thread has work without a split, and no checkpoint waits for its parts. */
  private needsNoSplit(goal: Goal): boolean {
    const isAlone = this.dispatcher === this.local && this.threads === 1;
    return (isAlone || this.mayJoin(goal)) && !this.context.books?.isRecording;
  }

  /** Threads that share work all take part, and go from each test to the next without waiting to be told. */
  private async tryWhole(state: State, goal: Goal, search: Search, size: number): Promise<Finding | undefined> {
    const limits = { nodes: this.context.engine.taskNodes * size };
    const task = { kind: "quickSolve", input: { state, weak: goal.weak }, limits } as const;
    const findings = await runTogether(this.local, search, task, this.mayJoin(goal) ? this.threads : 1);
    const bounds = findings.map((finding) => finding.bounds).reduce(reconcile, UNKNOWN);
    return findings.length === 0 ? undefined : (findings.find(({ move }) => move !== undefined) ?? { bounds });
  }

  /** Runs split tests, one after another, until the bounds meet and a move is known to achieve them. */
  private async narrow(state: State, known: Bounds, goal: Goal, search: Search): Promise<Finding> {
    const { game, engine, books } = this.context;
    const { weak, valueOnly } = goal;
    const approach = approachTo(engine, state);
    let bounds = await huntForWins(
      this.context,
      this.local,
      search,
      state,
      reconcile(known, books?.lookUp(state) ?? UNKNOWN),
    );
    const deepenFrom = search.nodes + (weak ? this.headStart(state) : 0);
    const deepenUntil = deepenFrom + this.deepeningNodes(state);
    let best = books?.bestMove(state) ?? NO_MOVE;
    let colourAt = 0;
    // Nothing tells how deep a game with cycles must be searched.
    const outlook = game.cycles ? undefined : new Outlook(search, state, weak);
    const hasBestMove = (): boolean => isSolved(bounds, weak) && best.worth >= targetOf(bounds, weak);

    while (!(valueOnly ? isSolved(bounds, weak) : hasBestMove()) && !search.isStopped) {
      if (state === search.subject) search.bounds = bounds;
      goal.onBounds?.(bounds);
      const headStart = deepenFrom - search.nodes;
      const deepens = headStart <= 0 && search.nodes < deepenUntil;
      const bound = isSolved(bounds, weak)
        ? boundForBestMove(game, bounds, weak)
        : nextBound(game, bounds, weak, deepens ? "deepening" : approach);
      if (game.cycles && (bound === undefined || search.nodes >= colourAt)) {
        // Colouring and deepening take turns, so that neither can hold up an answer that the other has.
        const coloured = await this.colour(state, bound === undefined ? Infinity : search.nodes / 8, search);
        if (coloured) return coloured;
        colourAt = 4 * search.nodes;
      }
      if (bound === undefined) break;
      const maxNodes = deepens ? Math.ceil(DEEPENING_OVERRUN * this.deepeningNodes(state)) : Infinity;
      const test = this.testOf(state, bound, goal, search, headStart > 0 ? headStart : maxNodes);
      if (!deepens) outlook?.follow(test, bounds);
      const root = await this.run(test);
      bounds = reconcile(bounds, root.bounds);
      books?.offer(state, bounds, Infinity);
      best = (root.branches ?? [])
        .map((branch) => ({ move: branch.move, worth: boundsOfBranch(branch).min }))
        .reduce(better, best);
    }
    outlook?.end(isSolved(bounds, weak));
    // A search stopped between the outcome and the distance still has a move that keeps the outcome.
    const keepsOutcome = !isSolved(bounds, weak) && best.worth > 0;
    return { bounds, move: hasBestMove() || keepsOutcome ? best.move : undefined };
  }

  private testOf(state: State, bound: number, goal: Goal, search: Search, maxNodes: number): ParallelTest {
    const tactics = { taskNodes: () => this.taskNodes(goal, search), mayJoin: this.mayJoin(goal), maxNodes };
    return new ParallelTest(new SplitTree(this.context, state, bound), this.dispatcher, search, tactics);
  }

  private async run(test: ParallelTest): Promise<Subtree> {
    const { tree } = test;
    await test.run();
    // However cheap they were, these are what a finished checkpoint needs to name a best move.
    for (const { to } of tree.root.branches ?? []) this.context.books?.offer(to.state, to.bounds, Infinity);
    return tree.root;
  }

  private async colour(state: State, positions: number, search: Search): Promise<Finding | undefined> {
    const finding = await runAlone(this.local, search, {
      kind: "colour",
      input: { state },
      limits: { nodes: Math.ceil(positions) + 1 },
    });
    if (finding?.move === undefined) return undefined;
    this.context.books?.keep(state, finding, false);
    return finding;
  }

  /** The nodes that iterative deepening still deserves, beyond what the attempt spent on it. */
  private deepeningNodes(state: State): number {
    const { game, engine } = this.context;
    return (
      Math.min(DEEPENING_SHARE * (game.expectedNodes?.(state) ?? 0), MAX_DEEPENING_NODES) -
      engine.taskNodes * ATTEMPT_SIZE
    );
  }

  /** The nodes that the outcome gets before any deepening. They are limited, since the guess may be far too low. */
  private headStart(state: State): number {
    const guess = nodesForOutcome(this.context.game, this.context.engine, state);
    return guess < this.deepeningNodes(state) ? Math.ceil(HEAD_START * guess) : 0;
  }

  /** The nodes after which a subtree is split again. They grow with the search, to keep the tasks few. */
  private taskNodes(goal: Goal, search: Search): number {
    if (goal.split === "root") return Infinity;
    const { taskNodes } = this.context.engine;
    const { threads, taskSizes } = this.dispatcher.pool;
    const size = this.needsNoSplit(goal) ? taskSizes.max : search.nodes / taskNodes / threads / TASKS_PER_THREAD;
    return Math.ceil(taskNodes * Math.min(Math.max(size, taskSizes.min), taskSizes.max));
  }
}
