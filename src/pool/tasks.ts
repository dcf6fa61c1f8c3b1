// What passes between the main thread and the workers.

import type { SharedEngine } from "../engines/shared-engine.js";
import type { ErrorCode } from "../errors.js";
import type { Player, State } from "../games/game.js";
import type { GameSpec } from "../games/spec.js";
import type { ReadOptions } from "../notation/options.js";
import type { Reach, Suggestion } from "../search/look-ahead.js";
import type { Finding } from "../search/quick-solve.js";
import type { Bounds } from "../values/value.js";

export interface WorkerSetup {
  readonly spec: GameSpec;
  readonly engine: SharedEngine;
  readonly controls: SharedArrayBuffer;
}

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
];

/** Each kind of task: what it takes, and what it gives. */
export interface Tasks {
  /** Does nothing, once the worker is up. */
  ready: { takes: null; gives: null };
  test: { takes: { state: State; bound: number; nodes: number }; gives: Bounds };
  quickSolve: { takes: { state: State; weak: boolean; nodes: number }; gives: Finding };
  /** Gives null if there are more than `nodes` positions to colour, or more than memory holds. */
  colour: { takes: { state: State; nodes: number }; gives: Finding | null };
  lookAhead: { takes: { state: State } & Reach; gives: Suggestion };
  lookToDepth: { takes: { state: State } & Reach; gives: Suggestion };
  /**
   * Tries rows in order, and stops after one that needs more than `nodes`, or when it has run long.
   * A bad row gives its reason.
   */
  rows: {
    takes: { rows: string[]; read: ReadOptions; weak: boolean; nodes: number; milliseconds: number };
    gives: (RowReport | string)[];
  };
}

export type TaskKind = keyof Tasks;

export interface Task<Kind extends TaskKind = TaskKind> {
  readonly kind: Kind;
  readonly input: Tasks[Kind]["takes"];
}

export interface Work {
  readonly nodes: number;
  readonly seconds: number;
  readonly probes: number;
  readonly hits: number;
}

export interface Report<Kind extends TaskKind = TaskKind> {
  readonly output: Tasks[Kind]["gives"];
  readonly work: Work;
}

/** Piscina strips a thrown error of its class and code, so a task's own failure is returned. */
export interface Failure {
  readonly failure: { readonly code: ErrorCode; readonly message: string };
}

/** Somewhere to run tasks: one at a time in each of its threads. */
export interface Pool {
  readonly threads: number;
  /** The smallest task that is worth its round trip, in the engine's size. */
  readonly minTaskSize: number;
  run<Kind extends TaskKind>(thread: number, task: Task<Kind>): Promise<Report<Kind>>;
  /** Makes the thread's task return early, with whatever it has proven. */
  stop(thread: number): void;
  /** The nodes that the thread's task has visited so far. */
  nodesSoFar(thread: number): number;
}
