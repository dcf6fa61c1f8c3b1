import { setMaxListeners } from "node:events";
import { ArbreError } from "../errors.js";
import { specOf } from "../games/spec.js";
import { parsePosition } from "../notation/parse.js";
import { START } from "../notation/position.js";
import { type Analysis, analyzePosition } from "../solver/analyze.js";
import { analyzeAll, type BadRow, type Positions, solveAll } from "../solver/batch.js";
import { noticesOfUnknown, type Plan, planOf, type SearchOptions, type SolverOptions } from "../solver/options.js";
import { parseTableSize, threadCount } from "../solver/resources.js";
import type { Result } from "../solver/result.js";
import { Session } from "../solver/session.js";
import { type SolveResult, solvePosition } from "../solver/solve.js";

export interface SolveOptions extends SearchOptions {
  /** Also find the best line. */
  pv?: boolean;
}

export interface BatchOptions extends SearchOptions {
  /** Give every move's value, as `analyze` does. */
  analyze?: boolean;
}

/**
 * Solves positions of one game. It owns a pool of threads and a table, which all its calls share,
 * and calls may overlap. An idle solver does not keep the process alive.
 */
export class Solver {
  /** Dropped on closing, so that a solver which is kept does not keep its table. */
  private session?: Promise<Session>;
  private closing?: Promise<void>;

  constructor(private readonly options: SolverOptions = {}) {
    this.noteUnknown(options);
    threadCount(options.threads);
    if (options.table !== undefined) parseTableSize(options.table);
    this.session = Session.openWithoutThreads(specOf(options), options);
    // The first call reports a failure to start.
    this.session.catch(() => {});
  }

  /** The value of a position and a best move. */
  solve(position: string = START, options: SolveOptions = {}): Promise<SolveResult> {
    return this.call(options, (session, plan) =>
      solvePosition(session, parsePosition(session.game, position, plan.read), plan, options.pv),
    );
  }

  /** The value of every legal move. */
  analyze(position: string = START, options: SearchOptions = {}): Promise<Analysis> {
    return this.call(options, async (session, plan) => {
      const parsed = parsePosition(session.game, position, plan.read);
      await session.pool.whenReady(plan.signal);
      return analyzePosition(session, parsed, plan);
    });
  }

  /** One result for each position, in order. `time` and `nodes` apply to each. */
  batch(positions: Positions, options: BatchOptions & { analyze: true }): AsyncGenerator<Analysis | BadRow>;
  batch(positions: Positions, options?: BatchOptions): AsyncGenerator<Result | BadRow>;
  async *batch(positions: Positions, options: BatchOptions = {}): AsyncGenerator<Result | BadRow> {
    if (typeof positions === "string")
      throw new ArbreError("BAD_OPTION", "batch takes a list of positions, not one string");
    const { plan, end } = this.begin(options);
    try {
      const session = await this.open;
      await session.pool.whenReady(plan.signal);
      yield* (options.analyze ? analyzeAll : solveAll)(session, positions, plan);
    } finally {
      end();
    }
  }

  /** Ends the threads. Calls in progress fail. */
  close(): Promise<void> {
    this.closing ??= this.open.then(
      (session) => session.close(),
      () => {},
    );
    this.session = undefined;
    return this.closing;
  }

  private get open(): Promise<Session> {
    if (!this.session) throw new ArbreError("CLOSED", "the solver is closed");
    return this.session;
  }

  private async call<Out>(
    options: SearchOptions,
    search: (session: Session, plan: Plan) => Promise<Out>,
  ): Promise<Out> {
    const { plan, end } = this.begin(options);
    try {
      return await search(await this.open, plan);
    } finally {
      end();
    }
  }

  private noteUnknown(options: object): void {
    for (const notice of noticesOfUnknown(options)) this.options.onNotice?.(notice);
  }

  /** Gives a call a signal of its own, so that nothing it started can outlive it. */
  private begin(options: SearchOptions): { plan: Plan; end: () => void } {
    this.noteUnknown(options);
    const controller = new AbortController();
    const plan = planOf(
      { ...options, columnsFrom: options.columnsFrom ?? this.options.columnsFrom },
      controller.signal,
    );
    const end = (): void => {
      options.signal?.removeEventListener("abort", end);
      controller.abort();
    };
    setMaxListeners(0, controller.signal);
    options.signal?.addEventListener("abort", end);
    if (options.signal?.aborted) end();
    return { plan, end };
  }
}
