// What a coordinator and its workers tell each other. Jobs go through BullMQ's queues, and all else through its relay.

import * as v from "valibot";
import { READER_ENTRIES } from "../../options.js";
import type { Task } from "../../parallel/pool/tasks.js";
import { type Game, type State, stateWritten } from "../../rules/games/game.js";
import { isStoredRules, type StoredRules } from "../../rules/games/stored-rules.js";
import { WIN } from "../../rules/values/value.js";

/** Any change to a message, or to the layout of a journal, needs a new one. The braces keep all keys in one slot of a Redis Cluster. */
export const PREFIX = "{arbre-4}";

/** Each solve has two queues. All the threads of a worker share a part of a search, and each takes rows of its own. */
export const LANES = ["parts", "rows"] as const;
export type Lane = (typeof LANES)[number];

const id = v.pipe(v.string(), v.uuid());
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const guess = v.optional(v.number());
const value = v.pipe(v.number(), v.integer(), v.minValue(-WIN - 1), v.maxValue(WIN + 1));
const limits = v.object({ nodes: guess, milliseconds: guess });

/** From a coordinator to all workers, on the topic `calls`. */
export const CALL = v.object({ solve: id, rules: v.custom<StoredRules>(isStoredRules) });

/** From anyone in a solve to everyone in it, on `news.SOLVE`. A journal's pages are in base 64. */
export const NEWS = v.union([
  v.object({ solve: id, cancel: id }),
  v.object({ solve: id, author: v.string(), journal: v.array(v.string()) }),
  v.object({ solve: id, hasEnded: v.literal(true) }),
]);

/** A worker's answer to a call: the jobs that it takes at once from each queue. One that declines has no threads. */
const WELCOME = v.object({ worker: v.string(), threads: count, tableBytes: count, parts: count, rows: count });

export type Shape<Message> = v.GenericSchema<unknown, Message>;
export type Call = v.InferOutput<typeof CALL>;
export type News = v.InferOutput<typeof NEWS>;
export type Welcome = v.InferOutput<typeof WELCOME>;

function stateOf(game: Game) {
  const read = v.transform((text: string) => stateWritten(game, text) as State);
  const isRead = v.check((state: State) => state !== undefined, "it has no position of this game");
  return v.pipe(v.string(), read, isRead);
}

/** A job: the tasks of parallel/pool/tasks.ts that a worker does. */
export function taskOf(game: Game): Shape<Task> {
  const [state, weak, read] = [stateOf(game), v.boolean(), v.partial(v.object(READER_ENTRIES))];
  const row = v.union([v.string(), v.object({ state, text: v.string(), columnsFrom: v.picklist([0, 1]) })]);
  const task = (kind: string, input: v.ObjectEntries) =>
    v.object({ kind: v.literal(kind), input: v.object(input), limits });
  return v.variant("kind", [
    task("solve", { state, weak }),
    task("search", { state, bound: value }),
    task("order", { state, bound: value, leastNodes: count, patience: limits }),
    task("rows", { rows: v.array(row), read, weak, rowLimits: limits, tasks: count }),
  ]) as v.GenericSchema as Shape<Task>;
}

/** From the workers to their coordinator, on `reports.SOLVE`. */
export function reportOf(game: Game) {
  const [text, state] = [v.string(), v.nullable(stateOf(game))];
  const row = v.tuple([text, text, v.boolean(), count, value, value, v.nullable(text), count, v.number(), state]);
  const finding = v.object({ bounds: v.object({ min: value, max: value }), move: guess });
  const order = v.array(v.object({ move: v.number(), chance: guess, nodes: guess }));
  const output = v.optional(v.union([finding, order, v.array(v.union([text, row]))]));
  return v.union([WELCOME, v.object({ job: id, nodes: count, output }), v.object({ job: id, failure: text })]);
}

/** JSON has neither typed arrays nor Infinity. A state goes as its numbers, and an endless limit as none. */
export function encode(message: unknown): string {
  return JSON.stringify(message, (_, part) => {
    if (ArrayBuffer.isView(part)) return `[${(part as State).join()}]`;
    return part === Infinity ? undefined : part;
  });
}

export function decode<Message>(shape: Shape<Message>, text: unknown): v.SafeParseResult<Shape<Message>> {
  return v.safeParse(v.pipe(v.string(), v.parseJson(), shape), text);
}

export function pagesOf({ journal }: { journal: string[] }): Uint8Array[] {
  return journal.map((page) => Buffer.from(page, "base64"));
}
