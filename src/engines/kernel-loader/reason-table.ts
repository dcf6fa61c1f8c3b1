// The sizes of kernel/partition/reason-table.ts.

import { distinctLines, type LineRules } from "../../rules/games/grid.js";
import { MOST_LINE_PARTS } from "./addresses.js";
import { familyOf } from "./families.js";

const WAYS = 8;
const STATE_BYTES = 128;
const PART_BYTES = 16;
/** An entry has a bit for each full column. */
const MOST_COLUMNS = 16;

export interface ReasonTable {
  /** The parts of 128 bits in a set of lines, and their bytes. */
  readonly lineParts: number;
  readonly lineBytes: number;
  readonly buckets: number;
  readonly bytes: number;
}

/**
 * Each thread must find the small reasons for itself. With more threads than this, one table of exact positions that they
 * all share is quicker. Reasons save twice as much with lines of five, and so pay for longer.
 */
export const MOST_THREADS_FOR_REASONS = { usual: 8, five: 32 };

/** On a solid board, and on a cylinder with lines of four, reasons save no more than they cost. */
export function gainsByReasons(rules: LineRules, threads = 1): boolean {
  const family = familyOf(rules);
  const isFew = threads <= MOST_THREADS_FOR_REASONS[family === "five" ? family : "usual"];
  return isFew && rules.gravity && !rules.popout && !rules.slices && family !== "cylinder";
}

/** The largest table within `bytes`, if these rules have one. */
export function planReasonTable(rules: LineRules, boardBytes: number, bytes: number): ReasonTable | undefined {
  if (!gainsByReasons(rules) || rules.columns > MOST_COLUMNS) return undefined;
  const lineParts = Math.ceil(distinctLines(rules).length / 128);
  if (lineParts === 0 || lineParts > MOST_LINE_PARTS) return undefined;
  const lineBytes = PART_BYTES * lineParts;
  const bucketBytes = WAYS * (2 * boardBytes + lineBytes);
  const buckets = 2 ** Math.floor(Math.log2(bytes / bucketBytes));
  return { lineParts, lineBytes, buckets, bytes: STATE_BYTES + buckets * bucketBytes };
}
