import { ArbreError, requireInteger, requireOneOf } from "../errors.js";
import type { Row } from "../rules/datasets/row.js";
import { chooseGame, gameOf, specOf } from "../rules/games/load.js";
import { START } from "../rules/notation/notation.js";
import { Position } from "../rules/notation/position.js";
import type { CompactProof, Outline } from "../verifier/compact-file.js";
import type { Proof } from "../verifier/json-proof.js";
import { StopToken } from "../waiting.js";
import { analyzePosition } from "./calls/analyze.js";
import { solvePosition } from "./calls/solve.js";
import type { CompactProveOptions, OutlineOptions, ProveOptions, TreeOptions } from "./proofs/options.js";
import { host } from "./session/host.js";
import type {
  BatchOptions,
  BatchRowsOptions,
  ChooseMoveOptions,
  ReviewOptions,
  SearchOptions,
  SolveOptions,
  SolverOptions,
} from "./session/options.js";
import { LEVELS } from "./session/options.js";
import { parseTableSize, threadCount } from "./session/resources.js";
import type { Analysis, BadRow, ChosenMove, Result, Review, RowResult, SolveResult } from "./session/result.js";
import { Session } from "./session/session.js";
import type { Settings } from "./session/settings.js";
import { noteUnknown, settingsOf } from "./session/settings.js";
import type { Tree } from "./trees/tree.js";

type Many<Item> = Iterable<Item> | AsyncIterable<Item>;

const HOURS_OF_NODES = 5e9;
const LONG_SOLVE = "this solve may run for hours or far longer.";
const ADVICE = {
  value:
    "--time 10s gives a good move without a proof, --weak skips the distance, and --checkpoint FILE lets you resume.",
  outcome: "--time 10s gives a good move without a proof, and --checkpoint FILE lets you resume.",
  outline: "--checkpoint FILE lets you resume.",
  other: "--time sets a limit, and a later position takes less.",
};

/**
 * Solves positions of one game. It owns a pool of threads and a table, which all its calls share,
 * and calls may overlap. An idle solver does not keep the process alive.
 *
 * The rarer calls load their code when they are first made, so that a program that only solves starts sooner.
 */
export class Solver {
  readonly #options: SolverOptions;
  /** Dropped on closing, so that a solver which is kept does not keep its table. */
  #session?: Promise<Session>;
  #closing?: Promise<void>;
  /** Serves the calls that ask for margins, if this solver was not made for them: one table cannot hold both. */
  #forMargins?: Solver;

  constructor(options: SolverOptions = {}) {
    noteUnknown(options, options.onNotice);
    threadCount(options.threads);
    if (options.table !== undefined) parseTableSize(options.table);
    if (typeof options.game === "object") specOf(gameOf({ ...options, margin: false }));
    this.#options = { ...options };
    this.#session = chooseGame(options, host.modules).then((game) =>
      Session.open(game.numberedFrom?.(1) ?? game, this.#options),
    );
    // The first call reports a failure to start.
    this.#session.catch(() => {});
  }

  /** The value of a position and a best move. */
  solve(position: Position | string = START, options: SolveOptions = {}): Promise<SolveResult> {
    return this.#call(
      position,
      options,
      (...call) => solvePosition(...call, options.pv),
      ADVICE[options.weak ? "outcome" : "value"],
    );
  }

  /** The value of every legal move. */
  analyze(position: Position | string = START, options: SearchOptions = {}): Promise<Analysis> {
    return this.#call(position, options, analyzePosition, ADVICE[options.weak ? "outcome" : "value"]);
  }

  /** A move to play, at some level of skill. */
  async chooseMove(position: Position | string = START, options: ChooseMoveOptions = {}): Promise<ChosenMove> {
    const { level = "perfect", seed = Math.floor(Math.random() * 2 ** 32), time = "3s" } = options;
    requireOneOf("the level", level, LEVELS);
    requireInteger("the seed", seed, 0, Number.MAX_SAFE_INTEGER);
    const { chooseMove } = await import("./calls/choose-move.js");
    return this.#call(position, { ...options, time }, (...call) => chooseMove(...call, level, seed));
  }

  /** Walks through the moves of a game, and marks each that gave away a win or a draw. Limits apply to each position. */
  async review(position: Position | string, options: ReviewOptions = {}): Promise<Review> {
    const { reviewGame } = await import("./calls/review.js");
    return this.#call(position, options, (...call) => reviewGame(...call, options.moves));
  }

  /** The strategy that proves a position's outcome. It rejects if the search is stopped first. */
  prove(position: Position | string, options: OutlineOptions): Promise<Outline>;
  prove(position: Position | string, options: CompactProveOptions): Promise<CompactProof>;
  prove(position?: Position | string, options?: ProveOptions): Promise<Proof>;
  async prove(
    position: Position | string = START,
    options: Partial<CompactProveOptions & OutlineOptions> = {},
  ): Promise<Proof | CompactProof | Outline> {
    if (options.outline) {
      const { proveOutline } = await import("./proofs/prove-outline.js");
      return this.#call(position, options, (...call) => proveOutline(...call, options), ADVICE.outline);
    }
    if (options.compact) {
      const { proveCompactly } = await import("./proofs/prove-compact.js");
      return this.#call(position, options, (...call) => proveCompactly(...call, options));
    }
    const { proveAsJson } = await import("./proofs/prove-json.js");
    return this.#call(position, options, (...call) => proveAsJson(...call, options.maxPositions));
  }

  /** The game tree, coloured by who wins. */
  async tree(position: Position | string = START, options: TreeOptions = {}): Promise<Tree> {
    const { treeFor } = await import("./proofs/tree-for.js");
    return this.#call(position, { ...options, depth: undefined }, (...call) => treeFor(...call, options));
  }

  /** One result for each position, in order. `time` and `nodes` apply to each. */
  batch(
    positions: Many<Position | string>,
    options: BatchOptions & { analyze: true },
  ): AsyncGenerator<Analysis | BadRow>;
  batch(positions: Many<Position | string>, options?: BatchOptions): AsyncGenerator<Result | BadRow>;
  batch(positions: Many<Position | string>, options: BatchOptions = {}): AsyncGenerator<Result | BadRow> {
    return this.#stream(positions, options, async (_session, solveAll) => solveAll(positions));
  }

  /** The same for the rows that `readRows` gives. Each comes back beside its result. */
  batchRows(rows: Many<Row>, options: BatchRowsOptions = {}): AsyncGenerator<RowResult> {
    return this.#stream(rows, options, async ({ game }, solveAll) =>
      (await import("./calls/batch-rows.js")).solveRows(game, rows, options, solveAll),
    );
  }

  /** Starts the threads now, and not at the first call that needs them. */
  async ready(): Promise<void> {
    await (await this.session).pool.whenReady();
  }

  /** Forgets all that searches have found. It waits until no thread is searching, and changes no answer. */
  async clear(): Promise<void> {
    await Promise.all([(await this.session).clear(), this.#forMargins?.clear()]);
  }

  /** Ends the threads. Calls in progress fail. */
  close(): Promise<void> {
    this.#closing ??= this.session
      .then(
        (session) => session.close(),
        () => {},
      )
      .finally(() => this.#forMargins?.close());
    this.#session = undefined;
    return this.#closing;
  }

  /** @internal */
  get session(): Promise<Session> {
    return this.#session ?? Promise.reject(new ArbreError("CLOSED", "the solver is closed"));
  }

  async #sessionFor({ margin }: SearchOptions): Promise<Session> {
    const session = await this.session;
    if (margin === false && session.game.isForMargin)
      throw new ArbreError("BAD_OPTION", "this solver was made for margins, and gives nothing else");
    if (!margin || session.game.isForMargin) return session;
    if (this.#options.book || this.#options.checkpoint)
      throw new ArbreError("BAD_OPTION", "with a book or a checkpoint, margin must be an option of the solver itself");
    this.#forMargins ??= new Solver({ ...this.#options, margin });
    return this.#forMargins.session;
  }

  #settings(session: Session, options: SearchOptions, token: StopToken): Settings {
    const { onNotice = this.#options.onNotice, columnsFrom = this.#options.columnsFrom } = options;
    noteUnknown(options, onNotice);
    return settingsOf(session.game, { ...options, onNotice, columnsFrom }, token);
  }

  #call<Out>(
    given: Position | string,
    options: SearchOptions,
    work: (session: Session, position: Position, settings: Settings) => Promise<Out>,
    advice = ADVICE.other,
  ): Promise<Out> {
    return StopToken.during(options.signal, async (token) => {
      const session = await this.#sessionFor(options);
      const settings = this.#settings(session, options, token);
      const onNotice = settings.notify;
      const position = Position.of(session.game, given, { ...settings.read, onNotice });
      const isLimited = (options.time ?? options.nodes ?? options.depth ?? this.#options.checkpoint) !== undefined;
      if (!isLimited && (session.game.expectedNodes?.(position.state) ?? 0) >= HOURS_OF_NODES)
        onNotice(`${LONG_SOLVE} ${advice}`);
      return work(session, position, settings);
    });
  }

  async *#stream<Out>(
    input: unknown,
    options: BatchOptions,
    results: (
      session: Session,
      solveAll: (positions: Many<Position | string>) => AsyncIterable<(Result | BadRow)[]>,
    ) => Promise<AsyncIterable<Out[]>>,
  ): AsyncGenerator<Out> {
    if (typeof input === "string")
      throw new ArbreError("BAD_OPTION", "batch takes a list of positions, not one string");
    const token = StopToken.following(options.signal);
    try {
      const session = await this.#sessionFor(options);
      const settings = this.#settings(session, options, token);
      const [{ analyzeAll, solveAll }] = await Promise.all([
        import("./calls/batch.js"),
        token.race(session.pool.whenReady()),
      ]);
      const groups = await results(session, (positions) =>
        (options.analyze ? analyzeAll : solveAll)(session, positions, settings),
      );
      for await (const group of groups) for (const result of group) yield result;
    } finally {
      token.stop();
    }
  }
}
