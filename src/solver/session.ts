import { BookSet } from "../books/book-set.js";
import type { Cluster } from "../cluster/cluster.js";
import { Coordinator, type Request } from "../coordinator/coordinator.js";
import { Effort, type Tally } from "../coordinator/search.js";
import { Budget } from "../engines/budget.js";
import type { Engine } from "../engines/engine.js";
import { clearTables, openEngine, type SharedEngine, shareEngine } from "../engines/shared-engine.js";
import { expectedNodes } from "../games/difficulty.js";
import type { Game, State } from "../games/game.js";
import { emptyCellsOf } from "../games/line-game.js";
import { type GameSpec, loadGame } from "../games/spec.js";
import { storedRulesOf } from "../games/stored-rules.js";
import { Dispatcher } from "../pool/dispatcher.js";
import { ThreadPool } from "../pool/thread-pool.js";
import { type Finding, quickSolve } from "../search/quick-solve.js";
import { isSolved } from "../values/next-bound.js";
import { type Bounds, UNKNOWN } from "../values/value.js";
import type { Plan, SolverOptions } from "./options.js";
import { defaultTableBytes, parseTableSize, threadCount } from "./resources.js";
import { throughputOf, type Valuation, valuationOf } from "./result.js";

const PROGRESS_MILLISECONDS = 100;
const ENDGAME_NODES = 4096;
/** A position that may need more nodes than this is no endgame. */
const MAX_ENDGAME_ESTIMATE = 1e5;

/** A game with its table, its threads and its books: what every kind of request works with. */
export class Session {
  /** The main thread's engine, in a thread of its own. */
  readonly engine: Engine;
  readonly threads: number;
  readonly tableBytes: number;
  readonly pool: ThreadPool;
  readonly dispatcher: Dispatcher;
  readonly coordinator: Coordinator;

  private constructor(
    readonly spec: GameSpec,
    readonly game: Game,
    { threads, tableBytes }: { threads: number; tableBytes: number },
    private readonly shared: SharedEngine,
    readonly books: BookSet,
    private readonly cluster?: Cluster,
  ) {
    this.threads = threads;
    this.tableBytes = tableBytes;
    this.engine = openEngine(game, shared, threads);
    this.pool = new ThreadPool(spec, shared, threads);
    this.dispatcher = new Dispatcher(this.pool);
    this.coordinator = new Coordinator(
      { game, engine: this.engine, books: books },
      this.dispatcher,
      cluster?.dispatcher,
    );
    books.teach(this.engine);
  }

  /** A session whose threads are up. */
  static async open(spec: GameSpec, options: SolverOptions, signal?: AbortSignal): Promise<Session> {
    const session = await Session.openWithoutThreads(spec, options);
    await session.pool.whenReady(signal).catch(async (error: unknown) => {
      await session.close();
      throw error;
    });
    return session;
  }

  static async openWithoutThreads(spec: GameSpec, options: SolverOptions): Promise<Session> {
    const { table, redis, onNotice = () => {} } = options;
    const game = await loadGame(spec);
    const threads = threadCount(options.threads);
    const tableBytes = table === undefined ? defaultTableBytes(game) : parseTableSize(table);
    const shared = shareEngine(game, threads + 1, tableBytes);
    const cluster =
      redis === undefined
        ? undefined
        : await (await import("../cluster/cluster.js")).Cluster.open(redis, game, storedRulesOf(spec), onNotice);
    const books = await BookSet.open(spec, game, options, onNotice).catch(async (error: unknown) => {
      await cluster?.close();
      throw error;
    });
    return new Session(spec, game, { threads, tableBytes }, shared, books, cluster);
  }

  /** An endgame takes less time to solve than the threads take to start, so until they have, the main thread tries it. */
  tryWithoutThreads(state: State, { weak, nodes = Infinity }: Plan, tally: Tally): Finding | undefined {
    const { game, engine, pool, shared } = this;
    if (pool.hasStarted || shared.kind !== "kernel" || expectedNodes(game, state) > MAX_ENDGAME_ESTIMATE)
      return undefined;
    const budget = new Budget();
    const finding = quickSolve(game, engine, state, weak, Math.min(nodes, ENDGAME_NODES), budget);
    tally.count(0, budget.nodes);
    return finding.move !== undefined || game.result(state) !== undefined ? finding : undefined;
  }

  /** Whether the books alone have the value of a position. */
  isInBook(state: State, weak: boolean): boolean {
    return isSolved(this.books.lookUp(state), weak);
  }

  valuation(state: State, bounds: Bounds, weak: boolean): Valuation {
    const { game } = this;
    return valuationOf(game, emptyCellsOf(game, state), game.result(state) !== undefined, bounds, weak);
  }

  /** Runs `search` under the plan's limits, with progress reports on `state`. */
  async within<Out>(plan: Plan, tally: Tally, state: State, search: (request: Request) => Promise<Out>): Promise<Out> {
    const effort = new Effort(plan, tally);
    const thrown: unknown[] = [];
    let known = UNKNOWN;
    const report = (): void => {
      const { bounds, outcome } = this.valuation(state, known, false);
      const { subtreesSettled, seconds } = tally;
      try {
        plan.onProgress?.({ bounds, outcome, subtreesSettled, ...throughputOf(effort.nodes, seconds) });
      } catch (error) {
        thrown.push(error);
        effort.stop();
      }
    };
    const timer = plan.onProgress && setInterval(report, PROGRESS_MILLISECONDS);
    const onBounds = (bounds: Bounds, of: State): void => {
      if (of === state) known = bounds;
    };
    try {
      // Where play can cycle, a move that merely keeps a win may never end the game.
      const found = await search({ weak: plan.weak && !this.game.cycles, split: plan.split, effort, onBounds });
      if (thrown.length > 0) throw thrown[0];
      return found;
    } finally {
      clearInterval(timer);
      effort.stop();
    }
  }

  /** Forgets all that searches have found. */
  clear(): void {
    clearTables(this.shared);
    this.books.teach(this.engine);
  }

  async close(): Promise<void> {
    await Promise.all([this.pool.close(), this.cluster?.close()]);
    await this.books.close();
  }
}
