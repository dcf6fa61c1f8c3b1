// A misspelt or misplaced option would be passed over, and the answer would be to another question. So each call has a
// schema. The options here pass in all of them, so that one object can serve several calls.

import { closest, distance } from "fastest-levenshtein";
import * as v from "valibot";
import { option, refuseOption } from "./errors.js";

/** A schema for each option. Its message says what the option must be. */
export type Entries = Record<string, v.GenericSchema>;
/** The compiler holds a call's entries to the options that its type adds to `Base`. */
export type EntriesOf<Options, Base = unknown> = Record<Exclude<keyof Options, keyof Base>, v.GenericSchema> & Entries;
export type Schema = ReturnType<typeof schemaOf>;

export const MAX_THREADS = 256;

export const SWITCH = v.boolean("true or false");
export const TEXT = v.string("text");
export const CALLBACK = v.function("a function");
export const TEXTS = v.union([TEXT, v.array(TEXT)], "text, or a list of texts");

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): v.GenericSchema {
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  return v.message(v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max)), `a whole number ${range}`);
}

export function oneOf(names: readonly (string | number)[]): v.GenericSchema {
  return v.picklist(names, `one of ${names.join(", ")}`);
}

export function listOf(item: v.GenericSchema): v.GenericSchema {
  return v.pipe(v.array(item, "a list"), v.nonEmpty("a list of one or more"));
}

/** A mark as the reader compares it. */
export function plainMark(mark: unknown): string {
  return `${mark ?? ""}`.replaceAll("\ufe0f", "").trim().toLowerCase();
}

function areThreeMarks(marks: unknown): boolean {
  const list = String(marks).split(",").map(plainMark);
  return list.length === 3 && new Set(list).size === 3 && list[0] !== "" && list[1] !== "";
}

const PARAMS = v.message(
  v.pipe(
    v.custom((params) => !Array.isArray(params)),
    v.record(TEXT, v.union([v.pipe(v.number(), v.finite()), TEXT, SWITCH])),
  ),
  "an object of numbers, text or booleans",
);

export const GAME_ENTRIES = {
  game: v.union([TEXT, v.object({})], "a name, or the path of a module"),
  size: v.string('text, such as "7x6"'),
  line: wholeNumber(2, 1000),
  misere: SWITCH,
  cylinder: SWITCH,
  popout: SWITCH,
  margin: SWITCH,
  params: PARAMS,
};

export const READER_ENTRIES = {
  columnsFrom: oneOf([0, 1]),
  cellsFrom: oneOf([0, 1]),
  toMove: oneOf(["first", "second"]),
  setup: SWITCH,
  first: v.union([TEXT, v.number()], "a mark, or its name"),
  marks: v.custom(areThreeMarks, "three different marks, FIRST,SECOND,EMPTY"),
  onNotice: CALLBACK,
  onInference: CALLBACK,
  fields: v.object({}),
};

/** The calls that search look more closely at `table`, `time`, `depth` and `split`. */
const SOLVER_ENTRIES = {
  threads: wholeNumber(1, MAX_THREADS),
  table: v.union([v.number(), TEXT], "a size, such as 64MB"),
  book: v.union([TEXTS, v.literal(false)], "a path, or a list of paths"),
  checkpoint: TEXT,
  redis: TEXT,
  isSimulated: SWITCH,
  tunedFor: wholeNumber(1, MAX_THREADS),
  weak: SWITCH,
  time: v.union([v.number(), TEXT], "a duration, such as 2s"),
  nodes: wholeNumber(1),
  depth: wholeNumber(0),
  split: TEXT,
  signal: v.object({ aborted: SWITCH }, "an AbortSignal"),
  onProgress: CALLBACK,
  suggests: SWITCH,
};

/** The schema of a call that has these options of its own. */
export function schemaOf(own: Entries) {
  const entries: Entries = { ...GAME_ENTRIES, ...READER_ENTRIES, ...SOLVER_ENTRIES, ...own };
  return v.partial(v.strictObject(entries));
}

/** For the calls that have none. */
export const COMMON = schemaOf({});

/** What people write for an option whose name is nothing like it. */
const MEANT = new Map([
  ...["columns", "cols", "rows", "width", "height"].map((name) => [name, option("size", "7x6")] as const),
  ...["connect", "inarow", "k"].map((name) => [name, "`line`"] as const),
  ["variant", "`misere`, `cylinder` or `popout`"],
  ["zerobased", option("columnsFrom", 0)],
  ["timeout", "`time`"],
  ["workers", "`threads`"],
]);

function refuseName(name: string, { entries }: Schema): never {
  const nearest = closest(name, Object.keys(entries));
  const isNear = distance(name, nearest) <= name.length / 2;
  const meant = MEANT.get(name.toLowerCase()) ?? (isNear && option(nearest));
  return refuseOption(`this call has no option ${option(name)}${meant ? ` (did you mean ${meant}?)` : ""}`);
}

/** The options that have a value. It refuses any that the schema lacks, and any bad value. */
export function checked<Options extends object>(schema: Schema, options: Options): Options {
  if (typeof options !== "object" || options === null || Array.isArray(options))
    refuseOption(`the options must be an object, such as { size: "7x6" }, not ${options}`);
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  const [issue] = v.safeParse(schema, given, { abortEarly: true }).issues ?? [];
  if (!issue) return given as Options;
  const name = String(issue.path?.[0].key);
  if (!Object.hasOwn(schema.entries, name)) refuseName(name, schema);
  return refuseOption(`${option(name)} must be ${issue.message}, not ${issue.received.slice(0, 100)}`);
}
