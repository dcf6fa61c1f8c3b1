// What passes between the main thread and the workers.

import type { Limits } from "../../engines/budget.js";
import type { OrderedMove } from "../../engines/engine.js";
import type { Finding } from "../../engines/quick-solve.js";
import type { GraphMemory, Stretch } from "../../engines/retrograde/position-graph.js";
import type { EnginePlan, SharedEngine } from "../../engines/shared-engine.js";
import type { Suggestion, SuggestionWanted } from "../../engines/suggestions/suggestion.js";
import type { TextbookSearch } from "../../engines/textbook.js";
import type { RecordsWanted } from "../../engines/witnesses/records.js";
import type { ErrorCode } from "../../errors.js";
import type { GameSpec, Player, State } from "../../rules/games/game.js";
import type { ReadOptions } from "../../rules/notation/options.js";
import type { Bounds } from "../../rules/values/value.js";

export interface WorkerSetup {
  readonly spec: GameSpec;
  /** Where threads cannot share memory, the one worker makes its own from a plan. */
  readonly engine: SharedEngine | EnginePlan;
  readonly controls: ArrayBufferLike;
  /** The memory that one thread may fill with a retrograde analysis. */
  readonly graphBytes: number;
  /** The clocks of a simulation. */
  readonly lockstep?: ArrayBufferLike;
}

/** A batch row: its text, or a position that is parsed already. */
export type RowInput = string | { readonly state: State; readonly text: string; readonly columnsFrom: 0 | 1 };

/** A batch row after a quick attempt. A plain array costs a fraction of an object to send. */
export type RowReport = [
  text: string,
  toMove: Player,
  isOver: boolean,
  empties: number,
  min: number,
  max: number,
  bestMove: string | null,
  nodes: number,
  seconds: number,
  /** The state is sent only if the row is not finished. */
  state: State | null,
];

/** Each kind of task: what it takes, and what it gives. */
export interface Tasks {
  /** Does nothing, once the worker is up. */
  ready: { takes: null; gives: null };
  /** A null-window search. `varies` is for Lazy SMP. */
  search: {
    takes: { state: State; bound: number; varies?: boolean; inThreatSpace?: boolean };
    gives: { bounds: Bounds };
  };
  /** Orders a node's moves. Past `patience` it gives the order that it has. If it is stopped, it gives nothing. */
  order: {
    takes: { state: State; bound: number; leastNodes: number; patience: Limits };
    gives: OrderedMove[] | undefined;
  };
  /** A whole solve, from bound to bound, as far as the nodes allow. */
  solve: { takes: { state: State; weak: boolean }; gives: Finding };
  /** A whole retrograde analysis. It gives null if there are more positions than nodes to spend, or than memory holds. */
  retrograde: { takes: { state: State }; gives: Finding | null };
  /** The three steps of one that threads share. */
  expandGraph: { takes: { memory: GraphMemory; from: number; to: number }; gives: Stretch };
  enlargeGraph: { takes: GraphMemory; gives: GraphMemory | undefined };
  induce: { takes: { stretches: Stretch[]; size: number }; gives: Int16Array | null | undefined };
  /** A move with no proof: by tactics and then deepening, at one depth, or by deepening among some moves alone. */
  suggest: { takes: SuggestionWanted & { method: "best" | "atDepth" | { among: number[] } }; gives: Suggestion };
  /** The value is the first player's, and absent if the search was stopped. */
  textbook: { takes: { search: TextbookSearch; state: State }; gives: { value?: number; visited: number } };
  /** Part of a compact proof. */
  records: { takes: RecordsWanted; gives: number[][] | null };
  /**
   * Tries rows in order, and stops after one that needs more than its limits, or when it has done so many `tasks`.
   * A bad row gives its reason.
   */
  rows: {
    takes: { rows: RowInput[]; read: ReadOptions; weak: boolean; rowLimits: Limits; tasks: number };
    gives: (RowReport | string)[];
  };
}

export type TaskKind = keyof Tasks;

/** The tasks that a cluster's workers do. */
export type ClusterKind = "solve" | "search" | "order" | "rows";

export interface Task<Kind extends TaskKind = TaskKind> {
  readonly kind: Kind;
  readonly input: Tasks[Kind]["takes"];
  readonly limits: Limits;
  /** For a worker that makes its own memory: the predictor's, once they have been downloaded. */
  readonly weights?: Uint8Array;
}

export interface Work {
  readonly nodes: number;
  readonly seconds: number;
  readonly probes: number;
  readonly hits: number;
}

export interface Report<Kind extends TaskKind = TaskKind> {
  /** Absent if the task was stopped and given up for lost. */
  readonly output?: Tasks[Kind]["gives"];
  readonly work: Work;
}

/** A thrown error loses its class and code between threads, so a task's own failure is returned. */
export interface Failure {
  readonly failure: { readonly code: ErrorCode; readonly message: string };
}

/** Somewhere to run some kinds of task: one at a time on each of its threads. */
export interface Pool<Kinds extends TaskKind = TaskKind> {
  readonly threads: number;
  /** How many of them are up, if that is not all. */
  readonly threadsUp?: number;
  /** Hears that all of those are busy. It settles once there may be more. */
  grow?(): Promise<void> | undefined;
  /** The sizes of task that suit it, in the engine's `taskNodes`: worth the round trip, yet soon over. */
  readonly taskSizes: { readonly min: number; readonly max: number };
  run<Kind extends Kinds>(thread: number, task: Task<Kind>): Promise<Report<Kind>>;
  /** Makes the thread's task return early, with whatever it has proven. */
  stop(thread: number): void;
  /** The nodes that the thread's task has visited so far. */
  nodesSoFar(thread: number): number;
}

/** A host's threads. Each runs the function that `createWorker` makes. */
export interface Workers {
  /** Rejects if the thread dies, or if the signal aborts, which ends the thread. Either way a new one takes its place. */
  run(thread: number, task: Task, signal?: AbortSignal): Promise<Report | Failure>;
  close(): Promise<void>;
}

/** Starts `count` threads, whose numbers run on from any others. */
export type StartWorkers = (setup: WorkerSetup, count: number) => Promise<Workers>;
