// What a coordinator and its workers tell each other. Each solver has a queue of its own for its jobs;
// all else goes over channels, which leave nothing in Redis. Whatever arrives is checked before use.

import type { Player } from "../../rules/games/game.js";
import { isStoredRules, type StoredRules } from "../../rules/games/stored-rules.js";
import { type Bounds, WIN } from "../../rules/values/value.js";

export const PREFIX = "arbre-2";
/** The topic on which coordinators call. Each one hears back on the topic named after its queue. */
export const CALLS = "calls";
export const BEAT_MILLISECONDS = 250;
/** After this long without a word, a worker or a job counts as lost. */
export const SILENCE_MILLISECONDS = 2500;

/** From a coordinator to all workers: at every beat, and whenever it has dropped a job. */
export interface Call {
  readonly queue: string;
  readonly rules: StoredRules;
  /** The jobs numbered up to this that are not `wanted` are moot. */
  readonly issued: number;
  readonly wanted: number[];
  readonly hasEnded: boolean;
}

/** Is this position worth at least this bound? */
export interface Job {
  readonly ticket: number;
  readonly position: string;
  readonly toMove: Player;
  readonly bound: number;
  readonly nodes: number;
}

/** From a worker to a coordinator, at every beat. A worker that is leaving has no threads. */
export interface Beat {
  readonly worker: string;
  readonly threads: number;
  readonly tableBytes: number;
  readonly running: [ticket: number, nodes: number][];
}

/** From a worker to a coordinator and its other workers. */
export interface Answer {
  readonly worker: string;
  readonly job: Job;
  readonly bounds: Bounds;
  readonly nodes: number;
  readonly seconds: number;
}

/** From a worker to the others, on a topic that the coordinator does not hear. */
export interface Results {
  readonly worker: string;
  /** In base 64. A change to its layout needs a new name for the topic. */
  readonly journal: string;
}

export function resultsTopic(queue: string): string {
  return `${queue}-results-2`;
}

/** Only a coordinator listens here, so the server can tell one that is paused from one that has gone. */
export function presenceTopic(queue: string): string {
  return `${queue}-presence`;
}

/** From a worker that could not do a job. */
export interface Complaint {
  readonly ticket: number;
  readonly reason: string;
}

type Unchecked<Shape> = Partial<Shape> | null | undefined;

function isCount(value: unknown): boolean {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function isValue(value: unknown): boolean {
  return Number.isInteger(value) && Math.abs(value as number) <= WIN + 1;
}

export function isCall(message: unknown): message is Call {
  const { queue, rules, issued, wanted } = (message as Unchecked<Call>) ?? {};
  return (
    typeof queue === "string" &&
    /^q[\w-]{1,64}$/.test(queue) &&
    isStoredRules(rules) &&
    isCount(issued) &&
    Array.isArray(wanted)
  );
}

export function isJob(message: unknown): message is Job {
  const { ticket, position, toMove, bound, nodes } = (message as Unchecked<Job>) ?? {};
  return (
    isCount(ticket) &&
    typeof position === "string" &&
    (toMove === "first" || toMove === "second") &&
    isValue(bound) &&
    isCount(nodes)
  );
}

export function isBeat(message: unknown): message is Beat {
  const { worker, threads = Infinity, tableBytes, running } = (message as Unchecked<Beat>) ?? {};
  const isProgress = (pair: unknown): boolean => Array.isArray(pair) && isCount(pair[0]) && isCount(pair[1]);
  return (
    typeof worker === "string" &&
    isCount(threads) &&
    threads <= 256 &&
    isCount(tableBytes) &&
    Array.isArray(running) &&
    running.every(isProgress)
  );
}

export function isAnswer(message: unknown): message is Answer {
  const { job, bounds, nodes, seconds } = (message as Unchecked<Answer>) ?? {};
  return (
    isJob(job) &&
    !!bounds &&
    isValue(bounds.min) &&
    isValue(bounds.max) &&
    bounds.min <= bounds.max &&
    isCount(nodes) &&
    Number.isFinite(seconds)
  );
}

export function isResults(message: unknown): message is Results {
  return typeof (message as Unchecked<Results>)?.journal === "string";
}

export function isComplaint(message: unknown): message is Complaint {
  const { ticket, reason } = (message as Unchecked<Complaint>) ?? {};
  return isCount(ticket) && typeof reason === "string";
}
