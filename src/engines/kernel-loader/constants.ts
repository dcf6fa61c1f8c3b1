// The values of kernel/constants.ts.

import { cellCount, directionsOf, distinctLines, type LineRules, linesByCell } from "../../rules/games/grid.js";
import * as addresses from "./addresses.js";
import { lowerRulesOf } from "./adviser.js";
import { isPredicted } from "./families.js";
import { mappedSymmetries, mostCrossings } from "./geometry.js";
import { type Layout, WORK_BITS } from "./layout.js";
import { gainsByReasons, MOST_THREADS_FOR_REASONS } from "./reason-table.js";
import type { Constants } from "./specialise.js";

/** The verdict that is no answer: nothing decided the search, or it was stopped. */
export const OPEN = -1000;

const FEW_THREADS = 4;
/** Every thread reads every entry of the journal. A cheaper verdict is found again in less time than that takes. */
export const JOURNAL_NODES = 64;

/** Settings that change the work, and never an answer. Tests move them, to bring every path within minimax's reach. */
export interface Tuning {
  /** Positions with at most this horizon go in the thread's own table. */
  readonly localHorizon: number;
  /** Later in the game, a position's images seldom arise and are not worth computing. */
  readonly symmetryPlies: number;
  /** The predictor orders the moves where it expects 2^this nodes. */
  readonly largeWork: number;
  /** A lower board is asked for advice where 2^this nodes are expected, or never if this is 0. */
  readonly adviceWork: number;
  /** Nearer to the horizon than these, the breaker's game and the search for dominated moves cost more than they save. */
  readonly breakerHorizon: number;
  readonly dominationHorizon: number;
  /** Whether threads mark where they are, so that several can work in one search. */
  readonly sharing: boolean;
  /** Verdicts that took so many nodes go in the journal, or none if this is 0. */
  readonly journalNodes: number;
  /** With no predictor, a search with at least this horizon is taken to be costly: threads mark it, for one thing. */
  readonly costlyHorizon: number;
  /** Whether the kernel asserts what its cut-offs may assume, at a cost in speed. */
  readonly checked: boolean;
  /** Whether the rules of kernel/cut-offs and kernel/forced-wins apply. */
  readonly usesRules: boolean;
}

/** The fewest searching threads for which an engine is tuned as it is for so many. */
export function fewestTunedLike(threads: number): number {
  const steps = [0, 1, FEW_THREADS, ...Object.values(MOST_THREADS_FOR_REASONS)];
  return 1 + Math.max(...steps.filter((step) => step < threads));
}

/** A cylinder has a rotation for each column, so its images go on meeting for longer. */
function symmetryPliesOf({ gravity, cylinder }: LineRules): number {
  if (!gravity) return 8;
  return cylinder ? 20 : 14;
}

/** @param threads includes the main one, which does not search beside the others */
export function tuningFor(rules: LineRules, threads: number): Tuning {
  const searchers = threads - 1;
  // Each thread must find for itself what is in its own table. With many, that costs more time than their cache saves.
  const localHorizon = rules.popout || searchers > FEW_THREADS ? 8 : 16;
  const adviceWork = rules.misere ? 16 : 12;
  return {
    localHorizon,
    symmetryPlies: symmetryPliesOf(rules),
    // Under misère a guess is worth less, since the static score does nearly as well.
    largeWork: rules.misere ? 12 : 10,
    adviceWork: lowerRulesOf(rules) ? adviceWork : 0,
    breakerHorizon: 8,
    dominationHorizon: 10,
    sharing: searchers > 1 && !rules.popout,
    journalNodes: searchers > 1 && gainsByReasons(rules, searchers) ? JOURNAL_NODES : 0,
    costlyHorizon: localHorizon + 2,
    checked: false,
    usesRules: true,
  };
}

export function constantsFor(rules: LineRules, layout: Layout, tuning: Tuning): Constants {
  const { columns, rows, line, cylinder } = rules;
  const { stride, reasons } = layout;
  const rowsWhere = (isWanted: (row: number) => boolean): bigint => {
    let cells = 0n;
    for (let bit = 0; bit < columns * stride; bit++) if (isWanted(bit % stride)) cells |= 1n << BigInt(bit);
    return cells;
  };
  const directions = directionsOf(rules);
  const ifItFits = (right: number, up: number): number =>
    directions.some((step) => step.columns === right && step.rows === up) ? right * stride + up : 0;
  const runsOf = (length: number): bigint => {
    let bits = 0n;
    for (let column = 0; column < columns; column++)
      bits |= 1n << BigInt((column - (column % length)) * stride + (column % length));
    return bits;
  };
  return {
    ...addresses,
    ROWS: rows,
    CELLS: cellCount(rules),
    TIGHT: stride === rows,
    STRIDE: stride,
    BITS: columns * stride,
    LINE: line,
    GRAVITY: rules.gravity,
    MISERE: rules.misere,
    CYLINDER: cylinder,
    POPOUT: rules.popout,
    UP: ifItFits(0, 1),
    ACROSS: ifItFits(1, 0),
    RISING: ifItFits(1, 1),
    FALLING: ifItFits(1, -1),
    SLANTS_AT: addresses.DIRECTIONS_AT + 4 * ifItFits(0, 1),
    CROSSINGS_A_CELL: rules.slices ? mostCrossings(linesByCell(rules)) : 0,
    ALL_CELLS: rowsWhere((row) => row < rows),
    BOTTOM_ROW: rowsWhere((row) => row === 0),
    TOP_ROW: rowsWhere((row) => row === rows - 1),
    LAST_ROW: rowsWhere((row) => row === stride - 1),
    LOW_STARTS: rowsWhere((row) => row + line <= rows),
    HIGH_STARTS: rowsWhere((row) => row >= line - 1),
    UPPER_ROWS: rowsWhere((row) => (rows - row) % 2 === 1),
    ...Object.fromEntries([2, 4, 8, 16, 32].map((length) => [`RUNS_OF_${length}`, runsOf(length)])),
    SYMMETRIES: mappedSymmetries(rules).length,
    SYMMETRY_EMPTIES: cellCount(rules) - tuning.symmetryPlies,
    TOP_SCORE: layout.topScore,
    SCORE_BITS: layout.scoreBits,
    RECORD_BITS: layout.recordBits,
    HEADER_KEY_BITS: layout.headerKeyBits,
    GUARDED_ENTRY_BYTES: layout.guardedEntryBytes,
    SHARED_TABLE: layout.sharedTable,
    BANKS: layout.banks,
    SHARED_BUCKETS: layout.shared.buckets,
    SHARED_TAG_BITS: layout.shared.tagBits,
    LOCAL_BUCKETS: layout.local.buckets,
    LOCAL_TAG_BITS: layout.local.tagBits,
    LOCAL_HORIZON: tuning.localHorizon,
    WORK_BITS,
    PREDICTS: isPredicted(rules),
    LINE_COUNT: distinctLines(rules).length,
    FORECAST_BITS: layout.forecastBits,
    LARGE_WORK: tuning.largeWork,
    ADVISED: tuning.adviceWork > 0,
    ADVICE_WORK: tuning.adviceWork,
    BREAKER_HORIZON: tuning.breakerHorizon,
    DOMINATION_HORIZON: tuning.dominationHorizon,
    SHARING: tuning.sharing,
    COSTLY_HORIZON: tuning.costlyHorizon,
    CHECKED: tuning.checked,
    USES_RULES: tuning.usesRules,
    OPEN,
    PARTITIONS: reasons !== undefined,
    LINE_PARTS: reasons?.lineParts ?? 0,
    JOURNAL_NODES: tuning.journalNodes,
    CHILD_BYTES: layout.childBytes,
  };
}
