// The options of a solver and of its calls, and their schemas.

import bytes from "bytes";
import ms from "ms";
import * as v from "valibot";
import {
  CALLBACK,
  type Entries,
  type EntriesOf,
  oneOf,
  type Schema,
  SWITCH,
  schemaOf,
  TEXTS,
  wholeNumber,
} from "../../options.js";
import { SPLITS, type Split } from "../../parallel/coordinator/splits.js";
import type { TaskRecord } from "../../parallel/coordinator/task-record.js";
import type { LoadedGame } from "../../rules/games/game.js";
import type { GameOptions } from "../../rules/games/options.js";
import type { ReadOptions } from "../../rules/notation/options.js";
import type { Progress } from "./result.js";

export interface SolverOptions extends GameOptions {
  /** `connect4` (the default), `tictactoe`, `mnk`, `nim`, the path or URL of a module, or a game that is loaded. */
  game?: string | LoadedGame;
  /** Worker threads, 1 to 256. The default is the cores available. */
  threads?: number;
  /** The size of the transposition table: bytes, or text such as "64MB". */
  table?: number | string;
  /** One or more books of proven results: each a path or URL, or "builtin" for the 7x6 book that comes with arbre. */
  book?: string | readonly string[] | false;
  /** A book in which to record costly subtrees as they are settled, and from which to resume. */
  checkpoint?: string;
  /** The URL of a Redis server whose workers search the subtrees. Such a solver must be closed. */
  redis?: string;
  /** The number of the leftmost column, for every call that does not give its own. */
  columnsFrom?: 0 | 1;
  /** Hears of trouble that is not fatal, such as a torn record or a wait for workers. */
  onNotice?: (message: string) => void;
  /** @internal Keeps the threads in step, as if each had a core. */
  isSimulated?: boolean;
  /** @internal Tunes the engine as for so many threads, to find what a node then costs. */
  tunedFor?: number;
  /** @internal Keeps a journal for the other workers of a cluster. */
  isWorker?: boolean;
}

export interface SearchOptions extends ReadOptions {
  /** Find the outcome alone, not the distance. */
  weak?: boolean;
  /** Play for the margin, as the solver's own option does. */
  margin?: boolean;
  /** Stop after this long: milliseconds, or text such as "2s". */
  time?: number | string;
  /** Stop after about this many nodes. */
  nodes?: number;
  /** Unless a proof comes quickly, look this many plies ahead and suggest a move. A proof gets what is left of `time`. */
  depth?: number;
  /** Stops the search. The call then returns what is proven so far. */
  signal?: AbortSignal;
  /** How threads share a position: `adaptive` (the default), or for comparison `root`, `lazy` or `ybw`. */
  split?: Split;
  /** Called about ten times a second during a search. */
  onProgress?: (progress: Progress) => void;
  /** @internal False gives the whole of each limit to the proof, as a benchmark wants. */
  suggests?: boolean;
}

export interface SolveOptions extends SearchOptions {
  /** Also find the best line. */
  pv?: boolean;
  /** Spend `time`, or else 30 s, on judging the work. The result has `secondsLeft` and `nodesLeft`, or else a `reason`. */
  estimate?: boolean;
  /** One or more lines of moves from the position. Each is searched before its siblings. It never changes a value. */
  try?: string | readonly string[];
  /** Hears of each task of a thread's, as it ends. */
  onTask?: (task: TaskRecord) => void;
}

export interface BatchOptions extends SearchOptions {
  /** Give every move's value, as `analyze` does. */
  analyze?: boolean;
  /** Take each position for a whole game, and add its `review`. */
  review?: boolean;
}

export interface BatchRowsOptions extends BatchOptions {
  /** Compare each result with the score or outcome that its row carries. */
  check?: boolean;
  /** Compare each row's `move` with perfect play. Its result gains `move`, `bestMoves`, `verdict` and `ply`. */
  judge?: boolean;
  /** @internal False takes a row's `level` and the like for mere data. */
  takesRequests?: boolean;
}

export interface ReviewOptions extends SearchOptions {
  /** Moves that were played on from the position, which may then be a diagram. */
  moves?: readonly string[];
}

export const LEVELS = ["beginner", "easy", "medium", "hard", "perfect"] as const;
export type Level = (typeof LEVELS)[number];

export interface ChooseMoveOptions extends Omit<SearchOptions, "depth"> {
  /** The default is `perfect`, which is as good as `time` allows: 3 s, unless that is given. */
  level?: Level;
  /** The same seed gives the same move in the same position. The default is a new one each time. */
  seed?: number;
}

/** NaN if it is no duration. A bare number in text is none, since it could mean seconds or milliseconds. */
export function millisecondsOf(time: number | string): number {
  if (typeof time === "number") return time;
  const hasUnit = time.length < 100 && /[a-z]/i.test(time);
  return hasUnit ? Number(ms(time.trim() as ms.StringValue)) : Number.NaN;
}

/** NaN if it is no size. */
export function bytesOf(size: number | string): number {
  if (typeof size === "number") return Math.floor(size);
  const isSize = /^\s*[\d.]+\s*(?:[kmgt]i?b?|b)?\s*$/i.test(size);
  return (isSize && bytes.parse(`0${size.trim().replace(/([kmgt])i?b?$/i, "$1b")}`)) || Number.NaN;
}

const AMOUNT = v.union([v.number(), v.string()]);

export const DURATION = v.message(
  v.pipe(
    AMOUNT,
    v.check((time) => millisecondsOf(time) > 0 && millisecondsOf(time) < Infinity),
  ),
  "a duration such as 500ms, 2s or 10m",
);

export const TABLE_SIZE = v.message(
  v.pipe(
    AMOUNT,
    v.check((size) => bytesOf(size) >= bytesOf("64KB") && bytesOf(size) <= bytesOf("128GB")),
  ),
  "a size from 64KB to 128GB, such as 64MB",
);

/** The schema of a call that searches, and has these options of its own. */
export function searchSchemaOf(own: Entries): Schema {
  return schemaOf({ table: TABLE_SIZE, time: DURATION, depth: wholeNumber(1, 1000), split: oneOf(SPLITS), ...own });
}

export const SEARCH = searchSchemaOf({});

export const SOLVE = searchSchemaOf({
  pv: SWITCH,
  estimate: SWITCH,
  try: v.union([TEXTS, v.number()], "a line of moves, or a list of lines"),
  onTask: CALLBACK,
} satisfies EntriesOf<SolveOptions, SearchOptions>);

export const BATCH = searchSchemaOf({
  analyze: SWITCH,
  review: SWITCH,
} satisfies EntriesOf<BatchOptions, SearchOptions>);

export const BATCH_ROWS = searchSchemaOf({
  ...BATCH.entries,
  check: SWITCH,
  judge: SWITCH,
  takesRequests: SWITCH,
} satisfies EntriesOf<BatchRowsOptions, BatchOptions>);

export const REVIEW = searchSchemaOf({
  moves: v.array(AMOUNT, "a list of moves"),
} satisfies EntriesOf<ReviewOptions, SearchOptions>);

export const CHOOSE_MOVE = searchSchemaOf({
  level: oneOf(LEVELS),
  seed: wholeNumber(0),
} satisfies EntriesOf<ChooseMoveOptions, SearchOptions>);
