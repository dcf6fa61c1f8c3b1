import type { Limits } from "../../engines/budget.js";
import type { Engine } from "../../engines/engine.js";
import { isSolved } from "../../engines/next-bound.js";
import { hasOwnAnalysis } from "../../engines/retrograde/analysis.js";
import {
  buildFor,
  clearTables,
  loadWeights,
  openEngine,
  planEngine,
  type SharedEngine,
  shareEngine,
  weightsFor,
} from "../../engines/shared-engine.js";
import { Coordinator } from "../../parallel/coordinator/coordinator.js";
import { Search } from "../../parallel/coordinator/search.js";
import { Dispatcher } from "../../parallel/pool/dispatcher.js";
import { Lockstep } from "../../parallel/pool/lockstep.js";
import type { WorkerSetup, Workers } from "../../parallel/pool/tasks.js";
import { ThreadPool } from "../../parallel/pool/thread-pool.js";
import type { Game, State } from "../../rules/games/game.js";
import { emptyCellsOf } from "../../rules/games/line-game.js";
import { specOf } from "../../rules/games/load.js";
import type { Bounds } from "../../rules/values/value.js";
import type { StopToken } from "../../waiting.js";
import { BookSet } from "../books/book-set.js";
import { CheckpointListener } from "../books/checkpoint-listener.js";
import { type ClusterLink, host } from "./host.js";
import type { SolverOptions } from "./options.js";
import { watch } from "./outlook.js";
import { progressOf } from "./progress.js";
import { defaultTableBytes, graphBytes, sharedGraphBytes, tableBytesOf, threadCount } from "./resources.js";
import type { Result, Valuation } from "./result.js";
import type { Settings } from "./settings.js";
import { valuationOf } from "./valuation.js";

export type Resources = Pick<Result, "threads" | "tableBytes">;

const PROGRESS_MILLISECONDS = 100;
/** The main thread's table, where it cannot share the worker's. It holds little but the top of the tree. */
const OWN_TABLE_BYTES = 4 * 2 ** 20;

/** A game with its table, its threads and its books: what every kind of call works with. */
export class Session {
  /** The main thread's engine. */
  readonly engine: Engine;
  readonly pool: ThreadPool;
  readonly dispatcher: Dispatcher;
  readonly coordinator: Coordinator;
  private readonly shared: SharedEngine;
  /** Loaded when the first threads start, and not again for later ones. */
  private weights?: Uint8Array;

  private constructor(
    readonly game: Game,
    readonly threads: number,
    readonly tableBytes: number,
    readonly books: BookSet,
    readonly cluster?: ClusterLink,
    { isSimulated, tunedFor = threads, isWorker }: SolverOptions = {},
  ) {
    const isInCluster = isWorker || cluster !== undefined;
    const plan = planEngine(host.kernels, game, Math.max(threads, tunedFor) + 1, tableBytes, isInCluster);
    this.shared = shareEngine(host.sharesMemory ? plan : planEngine(host.kernels, game, threads + 1, OWN_TABLE_BYTES));
    this.engine = openEngine(game, this.shared, threads);
    const setup = { spec: specOf(game), engine: host.sharesMemory ? this.shared : plan, graphBytes: graphBytes() };
    const lockstep = isSimulated ? Lockstep.forThreads(threads, this.engine.taskNodes) : undefined;
    this.pool = new ThreadPool((...start) => this.startWorkers(...start), setup, threads, lockstep);
    this.dispatcher = new Dispatcher(this.pool);
    const context = {
      game,
      engine: this.engine,
      books,
      graphBytes: host.sharesMemory && !hasOwnAnalysis(game) ? sharedGraphBytes() : undefined,
    };
    this.coordinator = new Coordinator(context, this.dispatcher, cluster?.parts, (graph, search) => [
      watch(graph, search),
      ...(books.isRecording ? [new CheckpointListener(books, graph)] : []),
    ]);
    if (cluster) cluster.journal = this.engine.journal;
    books.teach(this.engine);
  }

  /** Its threads start when they are first needed. */
  static async open(game: Game, options: SolverOptions): Promise<Session> {
    const { table, redis, onNotice = () => {} } = options;
    const threads = threadCount(options.threads);
    if (threads < (options.threads ?? 1)) onNotice("the page is not cross-origin isolated, so there is one thread");
    const tableBytes = table === undefined ? defaultTableBytes(game) : tableBytesOf(table);
    const build = buildFor(game);
    if (build) await host.fetchKernel?.(build);
    const cluster = redis === undefined ? undefined : await (await host.loadCluster()).connect(redis, game, onNotice);
    let books: BookSet | undefined;
    try {
      books = await BookSet.open(host.storage, game, options, onNotice);
      return new Session(game, threads, tableBytes, books, cluster, options);
    } catch (error) {
      await Promise.all([cluster?.close(), books?.close()]);
      throw error;
    }
  }

  /** The threads that solve a batch's rows. */
  get rowSolvers(): Dispatcher<"rows"> {
    return this.cluster?.rows ?? this.dispatcher;
  }

  get usesKernel(): boolean {
    return this.shared.kind === "kernel";
  }

  /** What a search ran on: a cluster's workers if they took part, and otherwise this machine. */
  resourcesOf({ pools }: Search): Resources {
    const { cluster, pool, threads, tableBytes } = this;
    if (!cluster || [...pools].every((used) => used === pool)) return { threads, tableBytes };
    return { threads: Math.max(1, cluster.total("threads")), tableBytes: cluster.total("tableBytes") };
  }

  /** Whether the books alone have the value of a position. */
  isInBook(state: State, weak: boolean): boolean {
    return isSolved(this.books.lookUp(state), weak);
  }

  valuation(state: State, bounds: Bounds, weak: boolean): Valuation {
    const { game } = this;
    return valuationOf(game, emptyCellsOf(game, state), game.result(state) !== undefined, bounds, weak);
  }

  /** A search whose clock starts once the threads are up. */
  async begin(state: State, token: StopToken): Promise<Search> {
    await token.race(this.pool.whenReady());
    return new Search(state, token);
  }

  /** Runs one stage of a search, with progress reports. A report that throws ends it. */
  async run<Out>(
    search: Search,
    limits: Limits,
    { onProgress, read, weak }: Settings,
    work: () => Promise<Out>,
  ): Promise<Out> {
    const thrown: unknown[] = [];
    const report = (): void => {
      try {
        onProgress?.(progressOf(this.game.numberedFrom?.(read.columnsFrom ?? 1) ?? this.game, search, weak));
      } catch (error) {
        thrown.push(error);
        search.stop();
      }
    };
    const timer = onProgress && setInterval(report, PROGRESS_MILLISECONDS);
    return search.within(limits, work).finally(() => {
      clearInterval(timer);
      if (thrown.length > 0) throw thrown[0];
    });
  }

  /** Forgets all that searches have found. The memory holds the threads' stacks too, so none may be searching. */
  async clear(): Promise<void> {
    await this.pool.whenIdle(() => {
      clearTables(this.shared);
      this.coordinator.sideSearches.clear();
      this.books.teach(this.engine);
      return host.sharesMemory ? undefined : this.pool.restart();
    });
  }

  /** Weights that must be downloaded are not waited for: the search does without them until they come. */
  private async startWorkers(setup: WorkerSetup, count: number): Promise<Workers> {
    const take = (packed: Uint8Array): void => {
      this.weights = packed;
      loadWeights(this.shared, packed);
    };
    const family = weightsFor(this.game);
    const loading = family && !this.weights ? host.loadWeights(family) : undefined;
    if (loading instanceof Promise) loading.then(take, () => {});
    else if (loading) take(loading);
    const workers = await host.startWorkers(setup, count);
    if (host.sharesMemory) return workers;
    return {
      run: (thread, task, signal) => workers.run(thread, { ...task, weights: this.weights }, signal),
      close: () => workers.close(),
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.pool.close(), this.cluster?.close()]);
    await this.books.close();
  }
}
