import { Budget } from "../../engines/budget.js";
import type { Engine, RankedMove } from "../../engines/engine.js";
import { UNKNOWN } from "../../rules/values/value.js";
import type { Client, Dispatcher } from "../pool/dispatcher.js";
import type { Pool, Task, Tasks } from "../pool/tasks.js";
import type { Graph } from "./graph.js";
import type { Question } from "./question.js";
import type { Search } from "./search.js";
import type { Sharing } from "./splits.js";

export interface Tactics {
  readonly sharing: Sharing;
  /** The nodes after which a question is split. */
  taskNodes(): number;
  /** Whether a thread may be given a question that another is in. */
  readonly mayJoin: boolean;
  /** The nodes after which the test is left off. */
  readonly maxNodes: number;
  /** The main thread's engine, and the pool that ranks moves in its place where that takes a search. */
  readonly engine: Engine;
  readonly ranker?: Pool;
}

/** Advice on a vast question could use up a limit. So after this share of one, a ranking gets no more than a task. */
const PATIENT_SHARE = 1 / 3;
/** A question that is expected to take this many tasks is split without being tried whole. */
const HOPELESS_TASKS = 16;

/** Hands out the questions under one root until it is decided, its nodes are spent or the search is stopped. */
export class ParallelTest implements Client {
  private nodes = 0;
  /** What stops each of its tasks. */
  private readonly running = new Set<() => void>();
  private failure?: { error: unknown };
  private finishIfIdle = (): void => {};

  constructor(
    private readonly graph: Graph,
    private readonly root: Question,
    private readonly dispatcher: Dispatcher<"test">,
    private readonly search: Search,
    private readonly tactics: Tactics,
  ) {}

  run(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.finishIfIdle = () => {
        if (this.running.size > 0 || !(this.root.isDecided || this.nodesLeft === 0 || this.search.isStopped)) return;
        stopListening();
        this.dispatcher.leave(this);
        if (this.failure) reject(this.failure.error);
        else resolve();
      };
      const stopListening = this.search.onStop(this.finishIfIdle);
      this.dispatcher.join(this);
      this.finishIfIdle();
    });
  }

  threadsHeld(): number {
    return this.search.threadsHeld;
  }

  offer(thread: number): Promise<void> | undefined {
    const { graph, root, tactics } = this;
    const allowance = (nodes: number): number => this.search.allowance(nodes, this.dispatcher.pool.threads);
    try {
      while (!root.isDecided && allowance(this.nodesLeft) > 0) {
        const question = tactics.sharing.choose(root, tactics.mayJoin);
        if (!question) break;
        if (graph.refresh(question)) continue;
        if (!question.branches && (question.expectedNodes ?? 0) > HOPELESS_TASKS * tactics.taskNodes())
          question.rankAt = 0;
        if (!question.needsRanking)
          return this.test(question, thread, allowance(Math.min(tactics.taskNodes(), this.nodesLeft)));
        // Advice is costly, and needless where the first move is chosen already.
        const { ranker } = tactics;
        if (ranker && (question.branches || !graph.isSteered(question)))
          return this.rank(question, thread, allowance(Infinity), ranker);
        graph.arrange(question, this.quickRanking(question));
      }
    } catch (error) {
      this.fail(error);
    }
    this.finishIfIdle();
    return undefined;
  }

  private get nodesLeft(): number {
    return Math.max(0, this.tactics.maxNodes - this.nodes);
  }

  private quickRanking({ state, bound, nodes }: Question): RankedMove[] {
    const { engine } = this.tactics;
    if (engine.predicts && engine.rankMoves)
      return engine.rankMoves(state, bound, nodes, new Budget({ nodes: engine.taskNodes }));
    return engine.orderedMoves(state, bound).map((move) => ({ move }));
  }

  /** A question that outgrows its task is split, and the table keeps the work already done. */
  private test(question: Question, thread: number, nodes: number): Promise<void> {
    const { state, bound } = question;
    const isWhole = nodes >= this.tactics.taskNodes();
    const task = {
      kind: "test",
      input: { state, bound, varies: this.tactics.sharing.varies },
      limits: { nodes },
    } as const;
    return this.handOut(question, this.dispatcher.pool, thread, task, (bounds = UNKNOWN, spent) => {
      this.graph.learn(question, bounds);
      if (question.isDecided) this.search.subtreesSettled++;
      else if (isWhole && spent >= nodes && !question.branches && !question.needsRanking) {
        question.stopTasks();
        question.rankAt = 0;
      }
    });
  }

  private rank(question: Question, thread: number, nodes: number, ranker: Pool): Promise<void> {
    const { state, bound } = question;
    const left = this.search.leftOf(PATIENT_SHARE);
    const patience = left.nodes > 0 && left.milliseconds > 0 ? left : { nodes: this.tactics.engine.taskNodes };
    const task = {
      kind: "rank",
      input: { state, bound, leastNodes: question.nodes, patience },
      limits: { nodes },
    } as const;
    return this.handOut<"rank">(question, ranker, thread, task, (ranking) => {
      if (!ranking || !question.needsRanking || !this.graph.needs(question)) return;
      question.stopTasks();
      this.graph.arrange(question, ranking);
    });
  }

  private async handOut<Kind extends "test" | "rank">(
    question: Question,
    pool: Pool<Kind>,
    thread: number,
    task: Task<Kind>,
    takeIn: (output: Tasks[Kind]["gives"] | undefined, nodes: number) => void,
  ): Promise<void> {
    const stop = (): void => pool.stop(thread);
    this.running.add(stop);
    question.tasks.add(stop);
    try {
      const { output, work } = await this.search.runOn(pool, thread, task).finally(() => question.tasks.delete(stop));
      this.nodes += work.nodes;
      this.graph.charge(question, work.nodes);
      takeIn(output, work.nodes);
    } catch (error) {
      this.fail(error);
    }
    this.running.delete(stop);
    // The other threads would have to wait for the last task, and the table keeps what it has done.
    if (this.nodesLeft === 0) for (const stopOther of this.running) stopOther();
    this.finishIfIdle();
  }

  private fail(error: unknown): void {
    this.failure ??= { error };
    this.search.stop();
  }
}
