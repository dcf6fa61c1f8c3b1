// The kernel's memory:  | what addresses.ts lists | for each thread: workspace, scratch, an entry of the journal, own table | the shared table |
// A shared table that does not fit there lies in banks, each in a memory of its own.

import { cellCount, type LineRules } from "../../rules/games/grid.js";
import { MAX_PLIES } from "../../rules/values/score-scale.js";
import { MAX_MEMORY_BYTES } from "../memory.js";
import { FIRST_FREE, FORECASTS, JOURNAL_SLOT_BYTES } from "./addresses.js";
import { gainsByReasons, planReasonTable, type ReasonTable } from "./reason-table.js";
import type { Build } from "./specialise.js";

const FORECAST_BYTES = 32;
/** Offsets in a workspace, which kernel/workspace.ts describes. */
export const SHOWN = 32;
export const MOVE_SCORES = 64;
export const SCRATCH_BYTES = 64 * 1024;
const LOCAL_TABLE_BYTES = 512 * 1024;
/** What the threads' tables of reasons may take of the whole table, between them. They cannot lie in banks. None is smaller than a local table. */
const REASONS = { share: 3 / 4, mostBytes: 2 ** 30 };
const PACKED_BUCKET_BYTES = 16;
export const WORK_BITS = 4;
/** A reader would have to sleep through exactly half a million writes to one slot to miss a change. */
const MIN_VERSION_BITS = 20;
/** Processors fetch cache lines in pairs. */
const ALIGNMENT = 128;
const MAX_BANK_BYTES = 2 ** 31;

interface TableShape {
  readonly buckets: number;
  /** The key bits that a one-word entry holds, or 0 if the keys need guarded entries. */
  readonly tagBits: number;
}

export interface Layout {
  readonly build: Build;
  readonly boardBytes: number;
  /** The bits of a column: its rows and a spare one, or on a tight board its rows alone. */
  readonly stride: number;
  readonly topScore: number;
  readonly scoreBits: number;
  /** Two scores and the work. */
  readonly recordBits: number;
  /** The bits of a key that a guarded entry keeps in its first word. */
  readonly headerKeyBits: number;
  readonly guardedEntryBytes: number;
  readonly childBytes: number;
  /** Where verdicts carry reasons, each thread has a table of those in place of its local one. */
  readonly reasons?: ReasonTable;
  /** By thread. The main one comes last, and its searches are short, so its table is small. */
  readonly reasonBuckets: readonly number[];
  readonly local: TableShape;
  readonly shared: TableShape;
  /** The logarithm of the number of forecasts. A large board looks further ahead, and a solid one keeps the failures of threat-space search there. */
  readonly forecastBits: number;
  readonly firstThread: number;
  readonly threadBytes: number;
  /** Where a thread's scratch memory starts, from the start of its workspace. */
  readonly workspaceBytes: number;
  /** Where the shared table starts, in the kernel's memory or in each bank. */
  readonly sharedTable: number;
  readonly totalBytes: number;
  readonly banks: number;
  readonly bankBytes: number;
}

/** The bits of a board with its spare row, which are also those of its key. */
export function bitCount({ columns, rows }: LineRules): number {
  return columns * (rows + 1);
}

export function bitOf({ rows }: LineRules, cell: number, stride = rows + 1): number {
  return Math.floor(cell / rows) * stride + (cell % rows);
}

/** Whether the kernel has masks for these rules, so that the board could fit one word without its spare row. */
function canBeTight(rules: LineRules): boolean {
  const { gravity, popout, line, rows, slices } = rules;
  const hasMasks = slices !== undefined || (gravity && !popout && (line === 4 || line === 5));
  return hasMasks && rows >= 3 && cellCount(rules) <= 64;
}

export function fitsKernel(rules: LineRules): boolean {
  return bitCount(rules) <= 128;
}

/** What lets a test have banks without the gigabytes, a tight board that minimax can reach, and no reasons. */
export interface LayoutTuning {
  readonly banks?: number;
  readonly prefersTight?: boolean;
  readonly partitions?: boolean;
}

export function planLayout(rules: LineRules, threads: number, tableBytes: number, tuning: LayoutTuning = {}): Layout {
  const searchers = Math.max(1, threads - 1);
  const { banks: fewestBanks = 0, prefersTight = bitCount(rules) > 64 } = tuning;
  const { partitions = gainsByReasons(rules, searchers) } = tuning;
  const cells = cellCount(rules);
  const stride = prefersTight && canBeTight(rules) ? rules.rows : rules.rows + 1;
  const boardBits = rules.columns * stride <= 64 ? 64 : 128;
  const boardBytes = boardBits / 8;
  // No game ends before there is a whole line of stones. A set-up need have no others.
  const topScore = rules.popout ? MAX_PLIES / 2 : Math.max(1, 1 + Math.floor((cells - rules.line) / 2));
  const scoreBits = Math.ceil(Math.log2(2 * topScore + 1));
  const recordBits = 2 * scoreBits + WORK_BITS;
  const highBits = Math.max(0, bitCount(rules) - 64);
  const headerKeyBits = rules.gravity && recordBits + highBits + MIN_VERSION_BITS <= 64 ? highBits : 0;
  const guardedEntryBytes = headerKeyBits > 0 ? 16 : 8 + boardBytes * (rules.gravity ? 1 : 2);

  const shapeOf = (bytes: number): TableShape => {
    const buckets = Math.floor(bytes / PACKED_BUCKET_BYTES);
    const fewestTagBits = bitCount(rules) - Math.floor(Math.log2(buckets));
    const room = 64 - 2 * scoreBits;
    if (rules.gravity && fewestTagBits <= room - 2) {
      return { buckets, tagBits: Math.max(fewestTagBits, room - WORK_BITS) };
    }
    return { buckets: Math.floor(bytes / (2 * guardedEntryBytes)), tagBits: 0 };
  };

  const reasonsWithin = (bytes: number) => (partitions ? planReasonTable(rules, boardBytes, bytes) : undefined);
  const bytesForReasons = Math.floor(Math.min(REASONS.share * tableBytes, REASONS.mostBytes));
  const reasons = reasonsWithin(Math.max(LOCAL_TABLE_BYTES, bytesForReasons / searchers));
  const mainReasons = threads > 1 ? reasonsWithin(LOCAL_TABLE_BYTES) : undefined;
  // The stack holds every child of every position on the current line of play.
  const children =
    2 + (rules.popout ? MAX_PLIES * 2 * rules.columns : cells * (rules.gravity ? rules.columns : (cells + 1) / 2));
  const childBytes = 11 * boardBytes + 48 + (reasons?.lineBytes ?? 0);
  const workspaceBytes = Math.ceil((MOVE_SCORES + 12 * 128 + children * childBytes) / ALIGNMENT) * ALIGNMENT;
  const threadBytesWith = (own?: ReasonTable): number =>
    workspaceBytes + SCRATCH_BYTES + JOURNAL_SLOT_BYTES + (own?.bytes ?? LOCAL_TABLE_BYTES);
  const threadBytes = threadBytesWith(reasons);
  const sharedBytes = tableBytes - Math.min(searchers * (reasons?.bytes ?? 0), bytesForReasons);
  let forecastBits = cells > 42 ? 17 : 15;
  if (rules.slices && cells >= 48) forecastBits = 19;
  const firstThread = FORECASTS + FORECAST_BYTES * 2 ** forecastBits;
  const threadsEnd = firstThread + searchers * threadBytes + (threads - searchers) * threadBytesWith(mainReasons);
  const banks = threadsEnd + sharedBytes > MAX_MEMORY_BYTES ? Math.ceil(sharedBytes / MAX_BANK_BYTES) : fewestBanks;
  const partBytes = Math.floor(sharedBytes / Math.max(banks, 1));
  return {
    build: rules.slices ? `${boardBits}-solid` : `${boardBits}`,
    boardBytes,
    stride,
    topScore,
    scoreBits,
    recordBits,
    headerKeyBits,
    guardedEntryBytes,
    childBytes,
    reasons,
    reasonBuckets: Array.from(
      { length: threads },
      (_, thread) => (thread < searchers ? reasons : mainReasons)?.buckets ?? 0,
    ),
    local: shapeOf(LOCAL_TABLE_BYTES),
    shared: shapeOf(partBytes),
    forecastBits,
    firstThread,
    threadBytes,
    workspaceBytes,
    sharedTable: banks > 0 ? FIRST_FREE : threadsEnd,
    totalBytes: banks > 0 ? threadsEnd : threadsEnd + sharedBytes,
    banks,
    bankBytes: FIRST_FREE + partBytes,
  };
}

/** Where a thread's own table starts: that of reasons, if there is one, or else the local one. */
export function ownTableOf({ firstThread, threadBytes, workspaceBytes }: Layout, thread: number): number {
  return firstThread + thread * threadBytes + workspaceBytes + SCRATCH_BYTES + JOURNAL_SLOT_BYTES;
}
