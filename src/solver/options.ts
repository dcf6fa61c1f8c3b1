import { closest, distance } from "fastest-levenshtein";
import ms from "ms";
import { SPLITS, type Split } from "../coordinator/coordinator.js";
import { ArbreError, requireInteger } from "../errors.js";
import type { GameOptions } from "../games/spec.js";
import type { ReadOptions } from "../notation/options.js";
import type { Throughput, Valuation } from "./result.js";

export interface SolverOptions extends GameOptions {
  /** Worker threads, 1 to 256. The default is the cores available. */
  threads?: number;
  /** The size of the transposition table: bytes, or text such as "64MB". */
  table?: number | string;
  /** A book to take proven results from: a path, or "builtin" for the 7x6 book that comes with arbre. */
  book?: string | false;
  /** A book in which to record costly subtrees as they are settled, and from which to resume. */
  checkpoint?: string;
  /** The URL of a Redis server whose workers search the subtrees. Such a solver must be closed. */
  redis?: string;
  /** The number of the leftmost column, for every call that does not give its own. */
  columnsFrom?: 0 | 1;
  /** Hears of trouble that is not fatal, such as a torn record or a wait for workers. */
  onNotice?: (message: string) => void;
}

export interface Progress extends Throughput {
  bounds: Valuation["bounds"];
  outcome: Valuation["outcome"];
  subtreesSettled: number;
}

export interface SearchOptions extends ReadOptions {
  /** Find the outcome alone, not the distance. */
  weak?: boolean;
  /** Stop after this long: milliseconds, or text such as "2s". */
  time?: number | string;
  /** Stop after about this many nodes. */
  nodes?: number;
  /** Unless a proof comes quickly, or within `time`, look this many plies ahead and suggest a move. */
  depth?: number;
  /** Stops the search. The call then returns what is proven so far. */
  signal?: AbortSignal;
  /** `adaptive` (the default) splits large subtrees again; `root` keeps to the root's children. */
  split?: Split;
  /** Called about ten times a second during a search. */
  onProgress?: (progress: Progress) => void;
}

/** Search options, checked and with their defaults. */
export interface Plan {
  readonly weak: boolean;
  readonly split: Split;
  readonly milliseconds?: number;
  readonly nodes?: number;
  readonly depth?: number;
  readonly signal: AbortSignal;
  readonly read: ReadOptions;
  readonly onProgress?: (progress: Progress) => void;
}

export function parseDuration(time: number | string): number {
  // A bare number in text could mean seconds or milliseconds.
  const hasUnit = typeof time === "string" && time.length < 100 && /[a-z]/i.test(time);
  const milliseconds = hasUnit ? ms(time.trim() as ms.StringValue) : time;
  if (typeof milliseconds === "number" && milliseconds > 0 && milliseconds < Infinity) return milliseconds;
  throw new ArbreError("BAD_OPTION", `the time must be a duration such as 500ms, 2s or 10m, not "${time}"`);
}

export function requireOneOf<Name extends string>(what: string, value: string, names: readonly Name[]): Name {
  if (names.includes(value as Name)) return value as Name;
  throw new ArbreError("BAD_OPTION", `${what} must be one of ${names.join(", ")}, not "${value}"`);
}

export function planOf(options: SearchOptions, signal: AbortSignal): Plan {
  const {
    weak = false,
    split = "adaptive",
    time,
    nodes,
    depth,
    columnsFrom,
    zeroBased,
    toMove,
    first,
    onProgress,
  } = options;
  if (nodes !== undefined) requireInteger("the number of nodes", nodes, 1, Number.MAX_SAFE_INTEGER);
  if (depth !== undefined) requireInteger("the depth", depth, 1, 1000);
  if (toMove !== undefined) requireOneOf("the side to move", toMove, ["first", "second"]);
  if (first !== undefined) requireOneOf("the mark that began", first, ["x", "o"]);
  if (columnsFrom !== undefined) requireInteger("the first column's number", columnsFrom, 0, 1);
  return {
    weak,
    split: requireOneOf("the split", split, SPLITS),
    milliseconds: time === undefined ? undefined : parseDuration(time),
    nodes,
    depth,
    signal,
    read: { columnsFrom, zeroBased, toMove, first },
    onProgress,
  };
}

export const GAME_OPTIONS = ["game", "size", "line", "misere", "cylinder", "popout"] as const;
export const SOLVER_OPTIONS = [
  ...GAME_OPTIONS,
  "threads",
  "table",
  "book",
  "checkpoint",
  "redis",
  "columnsFrom",
  "onNotice",
] as const;
export const CALL_OPTIONS = [
  ...["weak", "time", "nodes", "depth", "split", "signal", "onProgress", "pv", "analyze"],
  ...["columnsFrom", "zeroBased", "toMove", "first"],
] as const;

/** A notice for each option that means nothing. One object may serve a solver and its calls, so both kinds pass. */
export function noticesOfUnknown(options: object): string[] {
  const known: string[] = [...SOLVER_OPTIONS, ...CALL_OPTIONS];
  return Object.keys(options)
    .filter((name) => !known.includes(name))
    .map((name) => {
      const nearest = closest(name, known);
      return `the option ${name} is unknown, and is ignored${distance(name, nearest) <= 2 ? ` (did you mean ${nearest}?)` : ""}`;
    });
}

/** Those of a command's flags that are options of the library. */
export function knownOptions<Options extends object>(options: Options): Options {
  const known: string[] = [...SOLVER_OPTIONS, ...CALL_OPTIONS];
  return Object.fromEntries(Object.entries(options).filter(([name]) => known.includes(name))) as Options;
}
