// A solve, on one page. It is a series of null-window searches, each of which asks whether the position is worth at least
// some bound: choose a bound, search it, learn. graph.ts splits each search and merges its parts, parallel-search.ts
// hands the parts to threads, and splits.ts chooses which part a free thread gets.
//
// There is a second kind of sharing, below all this. Several threads may be given the same node, and the engine then keeps
// them on different moves (engines/kernel/sharing.ts). That is enough for a solve of under a million nodes or so, which ends
// in `attempt` and is never split.

import { boundForBestMove, isSolved, nextBound, targetOf } from "../../engines/next-bound.js";
import { approachTo, type Finding } from "../../engines/quick-solve.js";
import type { State } from "../../rules/games/game.js";
import { type Bounds, decides, exactly, finalValue, reconcile, UNKNOWN } from "../../rules/values/value.js";
import type { Dispatcher } from "../pool/dispatcher.js";
import type { ClusterKind } from "../pool/tasks.js";
import { better, NO_MOVE } from "./books.js";
import type { Context } from "./context.js";
import { Graph, type GraphListener } from "./graph.js";
import { searchBound } from "./parallel-search.js";
import type { Search } from "./search.js";
import { SideSearches } from "./side-searches/side-searches.js";
import { SPLIT_METHODS, type Split } from "./splits.js";
import { Team } from "./team.js";
import { ATTEMPT_TASKS } from "./tuning.js";
import { runAlone, runTogether } from "./unsplit-task.js";

/** What is wanted of a position. */
export interface Goal {
  readonly weak: boolean;
  readonly split: Split;
  /** Whether the caller can do without a best move. */
  readonly valueOnly?: boolean;
  /** Whether to give up after a short attempt, with the root unsplit. */
  readonly isBrief?: boolean;
  /** The positions on the lines that are to be searched first, in that order. */
  readonly tried?: readonly State[];
  /** Hears what is proven, as that grows. */
  readonly onBounds?: (bounds: Bounds) => void;
}

export class Coordinator {
  readonly sideSearches: SideSearches;

  constructor(
    private readonly context: Context,
    /** This machine's threads. */
    private readonly local: Dispatcher,
    /** Those that search the parts of a split root: the same, or a cluster's. */
    private readonly searchers: Dispatcher<ClusterKind> = local,
    private readonly listenersFor: (graph: Graph, search: Search) => GraphListener[] = () => [],
  ) {
    this.sideSearches = new SideSearches(context, local);
  }

  /**
   * Finds the value of a position and a best move, or as much as is proven when the search is stopped.
   * @param attempted bounds that the caller has already. It then gets no short attempt, as it has had the like.
   */
  async solve(state: State, goal: Goal, search: Search, attempted?: Bounds): Promise<Finding> {
    const team = new Team(this.context, SPLIT_METHODS[goal.split], this.local, this.searchers);
    const attempt = await this.attempt(state, goal, team, search, attempted);
    if (goal.isBrief || attempt.move !== undefined || this.context.game.result(state) !== undefined) return attempt;

    const graph = this.graphOf(state, goal, search);
    graph.narrow(attempt.bounds);
    const sides = this.sideSearches.begin({ graph, team, search, weak: goal.weak });
    try {
      let nodes = 0;
      while (!search.isStopped && !this.isDone(graph, goal)) {
        const isStuck = this.chooseBound(graph, goal) === undefined;
        const answer = await (isStuck ? sides.runToEnd() : sides.catchUp(nodes));
        if (answer) return answer;
        // A side search may have moved the bounds.
        const bound = this.chooseBound(graph, goal);
        if (bound === undefined || this.isDone(graph, goal)) break;
        nodes += await searchBound(graph, team, search, bound, sides.nextTurnAfter(nodes));
      }
      return this.findingOf(graph, goal);
    } finally {
      sides.end();
    }
  }

  /**
   * Finds only whether an unfinished position is worth at least `bound`, and unless `valueOnly` a move that reaches it.
   * Where play can cycle, a search for a draw would have no horizon, so that takes a whole solve.
   */
  async solveBound(state: State, bound: number, goal: Goal, search: Search): Promise<Finding> {
    const { context, local, searchers } = this;
    if (context.game.cycles) return this.solve(state, goal, search);
    const inBooks = context.books?.bestMove(state) ?? NO_MOVE;
    if (inBooks.worth >= bound) return { bounds: { ...UNKNOWN, min: inBooks.worth }, move: inBooks.move };
    if (goal.valueOnly) {
      const limits = { nodes: searchers.pool.taskSizes.max * context.engine.taskNodes };
      const attempt = await runAlone(searchers, search, "search", { state, bound }, limits);
      if (attempt && decides(attempt.bounds, bound)) return attempt;
    }
    const graph = this.graphOf(state, goal, search);
    await searchBound(graph, new Team(context, SPLIT_METHODS[goal.split], local, searchers), search, bound, Infinity);
    const { move, worth } = graph.bestMove;
    return { bounds: graph.bounds, move: worth >= bound ? move : undefined };
  }

  private graphOf(state: State, goal: Goal, search: Search): Graph {
    const graph = new Graph(this.context, state, goal.tried);
    graph.listeners.push({ onBounds: goal.onBounds }, ...this.listenersFor(graph, search));
    return graph;
  }

  /** The outcome first, then ever quicker wins or losses, and last a move that achieves the value. */
  private chooseBound({ state, bounds }: Graph, { weak }: Goal): number | undefined {
    const { game, engine } = this.context;
    if (isSolved(bounds, weak)) return boundForBestMove(game, bounds, weak);
    return nextBound(game, bounds, weak, approachTo(engine, state));
  }

  private isDone(graph: Graph, goal: Goal): boolean {
    return isSolved(graph.bounds, goal.weak) && (goal.valueOnly || this.findingOf(graph, goal).move !== undefined);
  }

  /** A search that was stopped between the outcome and the distance still has a move that keeps the win. */
  private findingOf({ state, bounds, bestMove }: Graph, { weak }: Goal): Finding {
    const { move, worth } = better(this.context.books?.bestMove(state) ?? NO_MOVE, bestMove);
    const isGoodEnough = isSolved(bounds, weak) ? worth >= targetOf(bounds, weak) : worth > 0;
    return { bounds, move: isGoodEnough ? move : undefined };
  }

  /** The root before it is split: the books' answer, or what threads find by themselves in a little while. */
  private async attempt(state: State, goal: Goal, team: Team, search: Search, attempted?: Bounds): Promise<Finding> {
    const { game, books } = this.context;
    const final = finalValue(game, state);
    if (final !== undefined) return { bounds: exactly(final) };
    const inBooks = books?.lookUp(state) ?? UNKNOWN;
    const known = reconcile(inBooks, attempted ?? UNKNOWN);
    const isOpen = !isSolved(known, goal.weak);
    const finding =
      books?.answerFor(state, goal.weak) ??
      (isOpen ? await this.solveWhole(state, goal, team, search, attempted !== undefined) : { bounds: UNKNOWN });
    const found = { ...finding, bounds: reconcile(finding.bounds, known) };
    if (isSolved(found.bounds, goal.weak) && !isSolved(inBooks, goal.weak)) books?.keep(state, found, goal.weak);
    return found;
  }

  /**
   * The threads go from each bound to the next without a round trip to this thread. The attempt is short if anything is
   * waiting for it to end, and otherwise as long as any task. A cluster gives the long one to a single worker, since a
   * solve that it settles is too small to gain by more.
   */
  private async solveWhole(
    state: State,
    goal: Goal,
    team: Team,
    search: Search,
    hasHadShortOne: boolean,
  ): Promise<Finding> {
    const { context, local, searchers } = this;
    const isSplitWaiting = team.isLocal ? team.needsSplits : context.books?.isRecording;
    const mayBeLong = !(goal.isBrief || isSplitWaiting || goal.tried?.length || this.sideSearches.areWanted(state));
    const findings: Finding[] = [];
    const attemptOn = async (dispatcher: Dispatcher<"solve">, tasks: number): Promise<void> => {
      if (findings.some(({ move }) => move !== undefined)) return;
      const limits = { nodes: tasks * context.engine.taskNodes };
      const task = { kind: "solve", input: { state, weak: goal.weak }, limits } as const;
      findings.push(...(await runTogether(dispatcher, search, task, team.mayJoin ? local.pool.threads : 1)));
    };
    if (!hasHadShortOne && !(mayBeLong && team.isLocal)) await attemptOn(local, ATTEMPT_TASKS);
    if (mayBeLong) await attemptOn(searchers, searchers.pool.taskSizes.max);
    const bounds = findings.map((one) => one.bounds).reduce(reconcile, UNKNOWN);
    return findings.find(({ move }) => move !== undefined) ?? { bounds };
  }
}
