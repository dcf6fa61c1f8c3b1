import { Shelf } from "../books/shelf.js";
import type { Cluster } from "../cluster/cluster.js";
import { Coordinator, type Request } from "../coordinator/coordinator.js";
import { Effort, type Tally } from "../coordinator/effort.js";
import type { Engine } from "../engines/engine.js";
import { clearTables, openEngine, type SharedEngine, shareEngine } from "../engines/shared-engine.js";
import { isSolved } from "../engines/strategy.js";
import { type Bounds, UNKNOWN } from "../engines/value.js";
import type { Game, State } from "../games/game.js";
import { emptyCellsOf } from "../games/line-game.js";
import { type GameSpec, loadGame } from "../games/spec.js";
import { storedRulesOf } from "../games/stored-rules.js";
import { Dispatcher } from "../pool/dispatcher.js";
import { ThreadPool } from "../pool/thread-pool.js";
import type { Plan, SolverOptions } from "./options.js";
import { defaultTableBytes, parseTableSize, threadCount } from "./resources.js";
import { throughputOf, type Valuation, valuationOf } from "./result.js";

const PROGRESS_MILLISECONDS = 100;

/** A game with its table, its threads and its books: what every kind of request works with. */
export class Session {
  /** The main thread's engine, in a lane of its own. */
  readonly engine: Engine;
  readonly pool: ThreadPool;
  readonly dispatcher: Dispatcher;
  shelf = new Shelf();
  coordinator!: Coordinator;
  private cluster?: Cluster;
  private readonly shared: SharedEngine;

  private constructor(
    readonly spec: GameSpec,
    readonly game: Game,
    readonly threads: number,
    readonly tableBytes: number,
  ) {
    this.shared = shareEngine(game, threads + 1, tableBytes);
    this.pool = new ThreadPool(spec, this.shared, threads);
    this.engine = openEngine(game, this.shared, threads);
    this.dispatcher = new Dispatcher(this.pool);
  }

  static async open(spec: GameSpec, options: SolverOptions): Promise<Session> {
    const game = await loadGame(spec);
    const tableBytes = options.table === undefined ? defaultTableBytes(game) : parseTableSize(options.table);
    const session = new Session(spec, game, threadCount(options.threads), tableBytes);
    try {
      await session.start(options);
    } catch (error) {
      await session.close();
      throw error;
    }
    return session;
  }

  /** Whether the books alone have the value of a position. */
  isInBook(state: State, weak: boolean): boolean {
    return isSolved(this.shelf.lookUp(state), weak);
  }

  valuation(state: State, bounds: Bounds, weak: boolean): Valuation {
    const { game } = this;
    return valuationOf(game, emptyCellsOf(game, state), game.result(state) !== undefined, bounds, weak);
  }

  /** Runs `search` under the plan's limits, with progress reports on `state`. */
  async within<Out>(plan: Plan, tally: Tally, state: State, search: (request: Request) => Promise<Out>): Promise<Out> {
    const effort = new Effort(plan, tally);
    let known = UNKNOWN;
    const report = (): void => {
      const { bounds, outcome } = this.valuation(state, known, false);
      const { subtreesSettled, seconds } = tally;
      plan.onProgress?.({ bounds, outcome, subtreesSettled, ...throughputOf(effort.nodes, seconds) });
    };
    const timer = plan.onProgress && setInterval(report, PROGRESS_MILLISECONDS);
    const onBounds = (bounds: Bounds, of: State): void => {
      if (of === state) known = bounds;
    };
    try {
      // Where play can cycle, a move that merely keeps a win may never end the game.
      return await search({ weak: plan.weak && !this.game.cycles, split: plan.split, effort, onBounds });
    } finally {
      clearInterval(timer);
      effort.stop();
    }
  }

  /** Forgets all that searches have found. */
  clear(): void {
    clearTables(this.shared);
    this.shelf.teach(this.engine);
  }

  async close(): Promise<void> {
    await Promise.all([this.pool.close(), this.cluster?.close()]);
    await this.shelf.close();
  }

  private async start({ redis, onNotice = () => {}, ...files }: SolverOptions): Promise<void> {
    const { spec, game, engine } = this;
    if (redis !== undefined) {
      const { Cluster } = await import("../cluster/cluster.js");
      this.cluster = await Cluster.open(redis, game, storedRulesOf(spec), onNotice);
    }
    this.shelf = await Shelf.open(spec, game, files, onNotice);
    this.shelf.teach(engine);
    this.coordinator = new Coordinator({ game, engine, ledger: this.shelf }, this.dispatcher, this.cluster?.dispatcher);
    await this.pool.whenReady();
  }
}
