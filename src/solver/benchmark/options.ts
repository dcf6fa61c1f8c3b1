import * as v from "valibot";
import { TEXTBOOK_SEARCHES } from "../../engines/textbook.js";
import { CALLBACK, type EntriesOf, listOf, MAX_THREADS, oneOf, SWITCH, TEXT, wholeNumber } from "../../options.js";
import { SPLITS, type Split } from "../../parallel/coordinator/splits.js";
import type { GameOptions } from "../../rules/games/options.js";
import { DURATION, type SearchOptions, type SolverOptions, searchSchemaOf, TABLE_SIZE } from "../session/options.js";
import type { Algorithm, BenchmarkReport } from "./report.js";

export interface BenchmarkOptions extends GameOptions {
  /** One board, or several with commas between. */
  size?: string;
  /** Report each thread count as if the machine had that many cores. A real thread, tuned alike, sets the time of a node. */
  simulate?: boolean;
  /** The default is 1, 2, 4, ... up to the cores available. */
  threads?: readonly number[];
  /** The default is `arbre` alone. The others use one thread and find the outcome, by default of the empty board. */
  algorithm?: readonly Algorithm[];
  split?: readonly Split[];
  table?: readonly (number | string)[];
  repeat?: number;
  /** quick (the default), opening, midgame, empty, fhourstones, or the path of a file of positions. */
  suite?: string;
  /** The number of the leftmost column in a file of positions. */
  columnsFrom?: 0 | 1;
  weak?: boolean;
  /** Measure throughput alone, for this long a repeat. The default suite is then the empty board. */
  time?: number | string;
  /** Measure throughput alone, over about this many nodes a position. */
  nodes?: number;
  /** One or more books to take results from. By default none is used. */
  book?: string | readonly string[];
  /** Spread whole positions over the threads, instead of splitting each. */
  batch?: boolean;
  /** The shell command of a solver to time in turns with arbre. */
  peer?: string;
  /** How long the peer may be silent. The default is 200 times arbre's time, and at least 10 s. */
  peerTimeout?: number | string;
  /** An earlier report to compare with. */
  baseline?: BenchmarkReport;
  /** Makes the call reject. */
  signal?: AbortSignal;
  /** Hears a few times a second how fast each thread of the configuration under test is going. */
  onThroughput?: (nodesPerSecond: number[]) => void;
  onProgress?: (progress: { done: number; total: number; running: string }) => void;
}

export const BENCHMARK = searchSchemaOf({
  simulate: SWITCH,
  threads: listOf(wholeNumber(1, MAX_THREADS)),
  algorithm: listOf(oneOf([...TEXTBOOK_SEARCHES, "arbre"])),
  split: listOf(oneOf(SPLITS)),
  table: listOf(TABLE_SIZE),
  repeat: wholeNumber(1, 10_000),
  suite: TEXT,
  batch: SWITCH,
  peer: TEXT,
  peerTimeout: DURATION,
  // It is a stored file, whose reader says what is wrong with it.
  baseline: v.unknown(),
  onThroughput: CALLBACK,
} satisfies EntriesOf<BenchmarkOptions, SolverOptions & SearchOptions>);
