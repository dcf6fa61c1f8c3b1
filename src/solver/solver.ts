/// <reference lib="esnext.disposable" preserve="true" />

import { ArbreError, option, refuseOption } from "../errors.js";
import { checked, type Schema } from "../options.js";
import type { Row } from "../rules/datasets/row.js";
import { chooseGame, gameOf, specOf } from "../rules/games/load.js";
import { type GameOptions, RULE_OPTIONS } from "../rules/games/options.js";
import { requireRulesOf } from "../rules/games/stored-rules.js";
import { START } from "../rules/notation/notation.js";
import { Position } from "../rules/notation/position.js";
import type { CompactProof, Outline } from "../verifier/compact-file.js";
import type { Proof } from "../verifier/json-proof.js";
import { StopToken } from "../waiting.js";
import { analyzePosition } from "./calls/analyze.js";
import { solvePosition } from "./calls/solve.js";
import {
  type CompactProveOptions,
  type OutlineOptions,
  PROVE,
  type ProveOptions,
  TREE,
  type TreeOptions,
} from "./proofs/options.js";
import { host } from "./session/host.js";
import {
  BATCH,
  BATCH_ROWS,
  type BatchOptions,
  type BatchRowsOptions,
  CHOOSE_MOVE,
  type ChooseMoveOptions,
  REVIEW,
  type ReviewOptions,
  SEARCH,
  type SearchOptions,
  SOLVE,
  type SolveOptions,
  type SolverOptions,
  searchSchemaOf,
} from "./session/options.js";
import { tableBytesOf } from "./session/resources.js";
import type {
  Analysis,
  BadRow,
  ChosenMove,
  Progress,
  Result,
  Review,
  RowResult,
  SolveResult,
} from "./session/result.js";
import { Session } from "./session/session.js";
import { type Settings, settingsOf } from "./session/settings.js";
import type { Tree } from "./trees/tree.js";

type Many<Item> = Iterable<Item> | AsyncIterable<Item>;

/** `new Solver` takes the options of all its calls, as their defaults. A review's moves belong to one position. */
const ANY_CALL = searchSchemaOf(
  Object.assign({}, ...[SOLVE, BATCH_ROWS, CHOOSE_MOVE, TREE, PROVE].map(({ entries }) => entries), {
    depth: TREE.entries.depth,
  }),
);
const RESOURCES = ["threads", "table", "book", "checkpoint", "redis"];
const RULES = (["game", ...RULE_OPTIONS] as const).filter((name) => name !== "margin");

const ESTIMATE_TIME = "30s";
/** A game expects far more of a large board than it takes. Those that take an hour or two are below this. */
const VAST_NODES = 1e14;
const WARNING_SECONDS = { vast: 5, other: 120 };
const ADVICE = {
  value:
    '`time: "10s"` gives a good move without a proof, `weak` skips the distance, and `checkpoint` lets you resume.',
  outcome: '`time: "10s"` gives a good move without a proof, and `checkpoint` lets you resume.',
  outline: "`checkpoint` lets you resume.",
  other: "`time` sets a limit, and a later position takes less.",
};

/** Adds a notice for a solve that may never end: one on a vast board, or any that has run for long. */
function withWarning(settings: Settings, { game, state }: Position, advice: string): Settings {
  const patience = (game.expectedNodes?.(state) ?? 0) > VAST_NODES ? WARNING_SECONDS.vast : WARNING_SECONDS.other;
  let isTold = false;
  const onProgress = (progress: Progress): void => {
    if (!isTold && progress.seconds > patience) {
      isTold = true;
      settings.notify(`this solve has no limit, and may run for hours. ${advice}`);
    }
    settings.onProgress?.(progress);
  };
  return { ...settings, onProgress };
}

/**
 * Solves positions of one game. It owns a pool of threads and a table, which all its calls share,
 * and calls may overlap. An idle solver does not keep the process alive.
 *
 * The rarer calls load their code when they are first made, so that a program that only solves starts sooner.
 */
export class Solver {
  readonly #options: SolverOptions & SearchOptions;
  /** Dropped on closing, so that a solver which is kept does not keep its table. */
  #session?: Promise<Session>;
  #closing?: Promise<void>;
  /** Serves the calls that ask for margins, if this solver was not made for them: one table cannot hold both. */
  #forMargins?: Solver;

  /** Any options of a call that are given here serve each call that does not have its own. */
  constructor(options: SolverOptions & SearchOptions = {}) {
    this.#options = checked(ANY_CALL, options);
    if (options.table !== undefined) tableBytesOf(options.table);
    if (typeof options.game === "object") specOf(gameOf({ ...options, margin: false }));
    this.#session = chooseGame(options, host.modules).then((game) =>
      Session.open(game.numberedFrom?.(1) ?? game, this.#options),
    );
    // The first call reports a failure to start.
    this.#session.catch(() => {});
  }

  /** The value of a position and a best move. */
  solve(position: Position | string, options: SolveOptions & { pv: true }): Promise<SolveResult & { pv: string[] }>;
  solve(position?: Position | string, options?: SolveOptions): Promise<SolveResult>;
  async solve(position: Position | string = START, given: SolveOptions = {}): Promise<SolveResult> {
    const options = this.#withDefaults(SOLVE, given);
    const isTimed = !options.estimate || (options.time ?? options.nodes) !== undefined;
    return this.#call(
      position,
      isTimed ? options : { ...options, time: ESTIMATE_TIME },
      (...call) => solvePosition(...call, options),
      ADVICE[options.weak ? "outcome" : "value"],
    );
  }

  /** The value of every legal move. */
  async analyze(position: Position | string = START, given: SearchOptions = {}): Promise<Analysis> {
    const options = this.#withDefaults(SEARCH, given);
    return this.#call(position, options, analyzePosition, ADVICE[options.weak ? "outcome" : "value"]);
  }

  /** A move to play, at some level of skill. */
  async chooseMove(position: Position | string = START, given: ChooseMoveOptions = {}): Promise<ChosenMove> {
    const options = this.#withDefaults(CHOOSE_MOVE, given);
    const { chooseMove, MOVE_MILLISECONDS } = await import("./calls/choose-move.js");
    const { level = "perfect", seed = Math.floor(Math.random() * 2 ** 32), time = MOVE_MILLISECONDS } = options;
    return this.#call(position, { ...options, time }, (...call) => chooseMove(...call, { level, seed }));
  }

  /** Walks through the moves of a game, and marks each that gave away a win or a draw. Limits apply to each position. */
  async review(position: Position | string, given: ReviewOptions = {}): Promise<Review> {
    const options = this.#withDefaults(REVIEW, given);
    const { reviewGame } = await import("./calls/review.js");
    return this.#call(position, options, (...call) => reviewGame(...call, options.moves));
  }

  /** The strategy that proves a position's outcome. It rejects if the search is stopped first. */
  prove(position: Position | string, options: OutlineOptions): Promise<Outline>;
  prove(position: Position | string, options: CompactProveOptions): Promise<CompactProof>;
  prove(position?: Position | string, options?: ProveOptions): Promise<Proof>;
  async prove(
    position: Position | string = START,
    given: Partial<CompactProveOptions & OutlineOptions> = {},
  ): Promise<Proof | CompactProof | Outline> {
    const options = this.#withDefaults(PROVE, given);
    const forLeaves = (["leafNodes", "leafBounds"] as const).find((name) => given[name]);
    if (forLeaves && !options.outline) refuseOption(`\`${forLeaves}\` needs \`outline\``);
    if (given.write && !options.outline && !options.compact) refuseOption("`write` needs `compact` or `outline`");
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
  async tree(position: Position | string = START, given: TreeOptions = {}): Promise<Tree> {
    const options = this.#withDefaults(TREE, given);
    const { treeFor } = await import("./proofs/tree-for.js");
    return this.#call(position, { ...options, depth: undefined }, (...call) => treeFor(...call, options));
  }

  /** One result for each position, in order. `time` and `nodes` apply to each. */
  batch(
    positions: Many<Position | string>,
    options: BatchOptions & { analyze: true },
  ): AsyncGenerator<Analysis | BadRow>;
  batch(
    positions: Many<Position | string>,
    options: BatchOptions & { review: true },
  ): AsyncGenerator<(Result & Review) | BadRow>;
  batch(positions: Many<Position | string>, options?: BatchOptions): AsyncGenerator<Result | BadRow>;
  batch(positions: Many<Position | string>, options: BatchOptions = {}): AsyncGenerator<Result | BadRow> {
    return this.#stream(positions, BATCH, options, async (session, settings, all) =>
      (await import("./calls/batch.js")).answerAll(session, positions, settings, all),
    );
  }

  /** The same for the rows that `readRows` gives. Each comes back beside its result. */
  batchRows(rows: Many<Row>, options: BatchRowsOptions = {}): AsyncGenerator<RowResult> {
    return this.#stream(rows, BATCH_ROWS, options, async (session, settings, all) =>
      (await import("./calls/batch-rows.js")).solveRows(session, rows, settings, all, ANY_CALL),
    );
  }

  /** Starts all the threads and fetches all of the books now, and not as calls prove to need them. */
  async ready(): Promise<void> {
    const { pool, books } = await this.session;
    await Promise.all([pool.whenReady(pool.threads), books.whenWhole()]);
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

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal */
  get session(): Promise<Session> {
    return this.#session ?? Promise.reject(new ArbreError("CLOSED", "the solver is closed"));
  }

  /** A call cannot change what the solver was made with, so it is refused if it asks to. */
  #withDefaults<Options extends SearchOptions>(schema: Schema, options: Options): Options {
    const own: Record<string, unknown> = { ...this.#options };
    const given = checked(schema, options);
    const [fixed] =
      Object.entries(given).find(([name, value]) => RESOURCES.includes(name) && `${value}` !== `${own[name]}`) ?? [];
    if (fixed) refuseOption(`${option(fixed)} is an option of new Solver, and not of a call`);
    const defaults = Object.entries(own).filter(([name]) => name in schema.entries);
    return checked(schema, { ...Object.fromEntries(defaults), ...given });
  }

  async #sessionFor(options: SearchOptions & GameOptions): Promise<Session> {
    const session = await this.session;
    const { margin } = options;
    if (RULES.some((name) => options[name] !== this.#options[name]))
      requireRulesOf(session.game, options, "this solver", host.modules);
    if (margin === false && session.game.isForMargin)
      refuseOption("this solver was made for margins, and gives nothing else");
    if (!margin || session.game.isForMargin) return session;
    if (this.#options.book || this.#options.checkpoint)
      refuseOption("with a book or a checkpoint, `margin` must be an option of the solver itself");
    this.#forMargins ??= new Solver({ ...this.#options, margin });
    return this.#forMargins.session;
  }

  #call<Out>(
    given: Position | string,
    options: SearchOptions,
    work: (session: Session, position: Position, settings: Settings) => Promise<Out>,
    advice = ADVICE.other,
  ): Promise<Out> {
    return StopToken.during(options.signal, async (token) => {
      const session = await this.#sessionFor(options);
      const asked = settingsOf(session.game, options, token);
      const position = Position.of(session.game, given, { ...asked.read, onNotice: asked.notify });
      const settings = { ...asked, read: { ...asked.read, columnsFrom: position.game.firstColumn } };
      const isLimited = (options.time ?? options.nodes ?? options.depth ?? this.#options.checkpoint) !== undefined;
      return work(
        session,
        position,
        isLimited || !options.onNotice ? settings : withWarning(settings, position, advice),
      );
    });
  }

  async *#stream<Out>(
    input: unknown,
    schema: Schema,
    given: BatchRowsOptions,
    results: (session: Session, settings: Settings, options: BatchRowsOptions) => Promise<AsyncIterable<Out[]>>,
  ): AsyncGenerator<Out> {
    if (typeof input === "string") refuseOption("batch takes a list of positions, not one string");
    const options = this.#withDefaults(schema, given);
    if (options.review && (options.judge || options.analyze))
      refuseOption("`review` cannot go with `judge` or `analyze`");
    const token = StopToken.following(options.signal);
    try {
      const session = await this.#sessionFor(options);
      const settings = settingsOf(session.game, options, token);
      const [groups] = await Promise.all([results(session, settings, options), token.race(session.pool.whenReady())]);
      for await (const group of groups) for (const result of group) yield result;
    } finally {
      token.stop();
    }
  }
}
