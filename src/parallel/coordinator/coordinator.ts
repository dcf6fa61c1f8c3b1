import { isSolved, targetOf } from "../../engines/next-bound.js";
import type { Finding } from "../../engines/quick-solve.js";
import type { State } from "../../rules/games/game.js";
import { type Bounds, exactly, finalValue, reconcile, UNKNOWN } from "../../rules/values/value.js";
import type { Dispatcher } from "../pool/dispatcher.js";
import { Agenda, ATTEMPT_SIZE } from "./agenda.js";
import { better, NO_MOVE } from "./books.js";
import { Colourer, type ColouringTurns } from "./colouring-turns.js";
import { type Context, Graph } from "./graph.js";
import { huntForWins } from "./hunts.js";
import { outlookOf } from "./outlook.js";
import { ParallelTest, type Tactics } from "./parallel-test.js";
import type { Search } from "./search.js";
import { SHARINGS, type Split } from "./splits.js";
import { runTogether } from "./whole-task.js";

/** A task is sized so that each thread has had about this many so far. */
const TASKS_PER_THREAD = 64;

/** What is wanted of a position. */
export interface Goal {
  readonly weak: boolean;
  readonly split: Split;
  /** Whether the caller can do without a best move. */
  readonly valueOnly?: boolean;
  /** The positions on the lines that are to be searched first, in that order. */
  readonly tried?: readonly State[];
  /** Hears what is proven, before each test. */
  readonly onBounds?: (bounds: Bounds) => void;
}

/** Finds values and best moves, as a series of null-window tests that are each split over the threads. */
export class Coordinator {
  readonly colourer: Colourer;

  constructor(
    private readonly context: Context,
    /** This machine's threads. */
    private readonly local: Dispatcher,
    /** Where subtrees go: the same threads, or a cluster. */
    private readonly dispatcher: Dispatcher<"test"> = local,
  ) {
    this.colourer = new Colourer(context, local);
  }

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
    const { game, books } = this.context;
    if (attempt.move !== undefined || game.result(state) !== undefined) return attempt;
    // A split costs a round trip to this thread for each test. So where no thread would be idle without one, a second
    // and longer attempt comes first.
    const agenda = new Agenda(this.context, state, goal.weak);
    const triesAgain =
      this.needsNoSplit(goal) && agenda.isShort && !goal.tried?.length && !isSolved(attempt.bounds, goal.weak);
    const again = triesAgain ? await this.tryWhole(state, goal, search, this.local.pool.taskSizes.max) : undefined;
    if (again?.move !== undefined) return again;

    for (const bounds of [attempt.bounds, again?.bounds, books?.lookUp(state)]) agenda.learn(bounds ?? UNKNOWN);
    agenda.learn(await huntForWins(this.context, this.local, search, state, agenda.bounds));
    const graph = new Graph(this.context, state, goal.tried);
    search.outlooks.set(state, outlookOf(graph, agenda, search));
    const colouring = game.cycles ? this.colourer.turnsFor(state, search) : undefined;
    return this.narrow(graph, agenda, goal, search, colouring).finally(() => colouring?.end?.());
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

  /** Runs the tests that the agenda names, until the bounds meet and a move is known to achieve them. */
  private async narrow(
    graph: Graph,
    agenda: Agenda,
    goal: Goal,
    search: Search,
    colouring?: ColouringTurns,
  ): Promise<Finding> {
    const { books } = this.context;
    const { state } = graph;
    const { weak, valueOnly } = goal;
    let best = books?.bestMove(state) ?? NO_MOVE;
    const hasBestMove = (): boolean => agenda.isSolved && best.worth >= targetOf(agenda.bounds, weak);

    while (!(valueOnly ? agenda.isSolved : hasBestMove()) && !search.isStopped) {
      if (state === search.subject) search.bounds = agenda.bounds;
      goal.onBounds?.(agenda.bounds);
      const test = agenda.next(graph);
      const coloured = await colouring?.take(test === undefined);
      if (coloured) {
        books?.keep(state, coloured, false);
        return coloured;
      }
      const maxNodes = Math.min(test?.maxNodes ?? 0, colouring?.nodesToDeepen() ?? Infinity);
      if (!test || maxNodes === 0) break;

      await new ParallelTest(graph, test.root, this.dispatcher, search, this.tacticsFor(goal, search, maxNodes)).run();
      agenda.learn(test.root.bounds);
      books?.offer(state, agenda.bounds, Infinity);
      best = better(best, graph.bestMove);
      graph.dropRootsWithin(agenda.bounds);
    }
    // A search stopped between the outcome and the distance still has a move that keeps the outcome.
    const keepsOutcome = !agenda.isSolved && best.worth > 0;
    return { bounds: agenda.bounds, move: hasBestMove() || keepsOutcome ? best.move : undefined };
  }

  private tacticsFor(goal: Goal, search: Search, maxNodes: number): Tactics {
    const { engine } = this.context;
    const ranker = engine.predicts && this.dispatcher === this.local ? this.local.pool : undefined;
    return {
      sharing: SHARINGS[goal.split],
      taskNodes: () => this.taskNodes(goal, search),
      mayJoin: this.mayJoin(goal),
      maxNodes,
      engine,
      ranker,
    };
  }

  /** The nodes after which a subtree is split again. They grow with the search, to keep the tasks few. */
  private taskNodes(goal: Goal, search: Search): number {
    const { grain } = SHARINGS[goal.split];
    const { taskNodes } = this.context.engine;
    const { threads, taskSizes } = this.dispatcher.pool;
    if (grain < Infinity && this.needsNoSplit(goal)) return Math.ceil(taskNodes * taskSizes.max);
    const size = search.nodes / taskNodes / threads / TASKS_PER_THREAD;
    return Math.ceil(grain * taskNodes * Math.min(Math.max(size, taskSizes.min), taskSizes.max));
  }
}
