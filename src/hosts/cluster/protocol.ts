// What a coordinator and its workers tell each other, over channels that leave nothing in Redis.
// Each side repeats its whole state at every beat, so that a lost message, worker or server needs no other recovery.

import * as v from "valibot";
import { isStoredRules, type StoredRules } from "../../rules/games/stored-rules.js";
import { WIN } from "../../rules/values/value.js";

/** Any change to a message, or to the layout of a journal, needs a new one. */
export const PREFIX = "arbre-3";
export const BEAT_MILLISECONDS = 250;
/** After this long without a word, the other side counts as lost. */
export const SILENCE_MILLISECONDS = 2500;

const name = v.pipe(v.string(), v.uuid());
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const value = v.pipe(v.number(), v.integer(), v.minValue(-WIN - 1), v.maxValue(WIN + 1));
const bounds = v.pipe(
  v.object({ min: value, max: value }),
  v.check(({ min, max }) => min <= max),
);
const position = { position: v.string(), toMove: v.picklist(["first", "second"]) };

const call = v.object({ solve: name, rules: v.custom<StoredRules>(isStoredRules), hasEnded: v.boolean() });
/** Is this position worth at least this bound? Tickets count up. */
const job = v.object({ ticket: count, ...position, bound: value, nodes: count });
/** A worker that is leaving has no threads. A job up to `lastTicket` that is not running has been answered. */
const beat = v.object({
  worker: name,
  threads: v.pipe(count, v.maxValue(256)),
  tableBytes: count,
  lastTicket: count,
  running: v.array(v.object({ ticket: count, nodes: count })),
});
const answer = v.object({ ticket: count, bounds, nodes: count });
const complaint = v.object({ ticket: count, reason: v.string() });

/** A channel, and the shape that its messages must have. Any others are passed over. */
export interface Topic<Message> {
  readonly name: string;
  readonly shape: v.GenericSchema<Message>;
}

function topic<Message>(shape: v.GenericSchema<Message>, ...names: string[]): Topic<Message> {
  return { name: names.join(":"), shape };
}

export const TOPICS = {
  /** From each coordinator to all workers. */
  calls: topic(call, "calls"),
  /** From a coordinator to one worker: all the jobs that it wants of it now. */
  orders: (solve: string, worker: string) => topic(v.array(job), solve, worker),
  /** From the workers to their coordinator. */
  reports: (solve: string) => topic(v.union([beat, answer, complaint]), solve),
  /** From a worker to the others: what a job has proven, with its journal in base 64. */
  results: (solve: string) =>
    topic(v.object({ worker: name, ...position, bounds, journal: v.string() }), solve, "results"),
};

export type Call = v.InferOutput<typeof call>;
export type Job = v.InferOutput<typeof job>;
export type Beat = v.InferOutput<typeof beat>;
