import { type EntriesOf, SWITCH, schemaOf, TEXT, wholeNumber } from "../../options.js";
import { type SearchOptions, type SolverOptions, searchSchemaOf } from "../session/options.js";

/** `time` and `nodes` apply to each position. */
export interface BookOptions extends SolverOptions, Pick<SearchOptions, "weak" | "time" | "nodes" | "signal"> {
  /** Called as the solving begins, and after each position. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

export interface BuildBookOptions extends BookOptions {
  /** The last ply at which every position is solved. */
  depth: number;
  /** Make a binary book, of a few bytes a position, that opens at once. It is for line games other than PopOut. */
  compact?: boolean;
  /** A compact book also gets the deeper positions that a perfect player meets, if they may take more nodes than this. */
  costly?: number;
}

export const BUILD_BOOK = searchSchemaOf({
  depth: wholeNumber(0, 1000),
  compact: SWITCH,
  costly: wholeNumber(1),
} satisfies EntriesOf<BuildBookOptions, BookOptions>);

export const CHECK_BOOK = searchSchemaOf({ sample: wholeNumber(1), seed: wholeNumber(0) });

export const MERGE_BOOKS = schemaOf({ output: TEXT });

export interface BuiltBook {
  positions: number;
  solved: number;
}
