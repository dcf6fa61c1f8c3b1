// The values of kernel/constants.ts, and the tables that some of them point to.

import { cellCount, type LineRules, linesByCell, linesOf, symmetriesOf } from "../../rules/games/grid.js";
import {
  BUSY_MARKS,
  bitCount,
  bitOf,
  CELL_LINES,
  CELL_WORTHS,
  FORECAST_BITS,
  FORECASTS,
  JOURNAL_BYTES,
  KNOWN_CLASSES,
  type Layout,
  LINE_TABLE,
  MARK_COUNT,
  SYMMETRY_MAPS,
  WEIGHTS,
  WORK_BITS,
} from "./layout.js";
import type { Constants } from "./specialise.js";

/** The verdict that is no answer: nothing decided the test, or the search was stopped. */
export const OPEN = -1000;

/** Settings that change the work, and never an answer. Tests move them, to bring every path within minimax's reach. */
export interface Tuning {
  /** Tests with at most this horizon go in the thread's own table. */
  readonly localHorizon: number;
  /** Later in the game, a position's images seldom arise and are not worth computing. */
  readonly symmetryPlies: number;
  /** The predictor orders the moves where it expects 2^this nodes. */
  readonly largeWork: number;
  /** Nearer to the horizon than these, the breaker's game and the search for dominated moves cost more than they save. */
  readonly breakerHorizon: number;
  readonly dominationHorizon: number;
  /** Whether threads mark where they are, so that several can work in one test. It needs the predictor. */
  readonly sharing: boolean;
}

/** @param threads includes the main one, which does not search beside the others */
export function tuningFor(rules: LineRules, threads: number): Tuning {
  const sharing = threads > 2 && isPredicted(rules);
  return {
    localHorizon: rules.popout ? 8 : 16,
    symmetryPlies: rules.gravity ? 14 : 8,
    largeWork: 11,
    breakerHorizon: 8,
    dominationHorizon: 10,
    sharing,
  };
}

/** The rules that the weights were trained on, at any size. */
export function isPredicted({ gravity, misere, popout, line }: LineRules): boolean {
  return gravity && !misere && !popout && (line === 4 || line === 5);
}

function distinctLines(rules: LineRules): number[][] {
  const lines = linesOf(rules);
  return rules.cylinder ? [...new Map(lines.map((line) => [line.toSorted().join(), line])).values()] : lines;
}

export function constantsFor(rules: LineRules, layout: Layout, tuning: Tuning): Constants {
  const { columns, rows, line, cylinder } = rules;
  const { stride } = layout;
  const rowsWhere = (isWanted: (row: number) => boolean): bigint => {
    let cells = 0n;
    for (let bit = 0; bit < columns * stride; bit++) if (isWanted(bit % stride)) cells |= 1n << BigInt(bit);
    return cells;
  };
  const runsOf = (length: number): bigint => {
    let bits = 0n;
    for (let column = 0; column < columns; column++)
      bits |= 1n << BigInt((column - (column % length)) * stride + (column % length));
    return bits;
  };
  return {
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
    FITS_UP: line <= rows,
    FITS_ACROSS: line <= columns,
    FITS_DIAGONALLY: line <= rows && (line <= columns || cylinder),
    ALL_CELLS: rowsWhere((row) => row < rows),
    BOTTOM_ROW: rowsWhere((row) => row === 0),
    LAST_ROW: rowsWhere((row) => row === stride - 1),
    LOW_STARTS: rowsWhere((row) => row + line <= rows),
    HIGH_STARTS: rowsWhere((row) => row >= line - 1),
    UPPER_ROWS: rowsWhere((row) => (rows - row) % 2 === 1),
    ...Object.fromEntries([2, 4, 8, 16, 32].map((length) => [`RUNS_OF_${length}`, runsOf(length)])),
    CELL_WORTHS,
    SYMMETRY_MAPS,
    SYMMETRIES: symmetriesOf(rules).length,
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
    WEIGHTS,
    LINE_COUNT: distinctLines(rules).length,
    LINE_TABLE,
    CELL_LINES,
    KNOWN_CLASSES,
    FORECASTS,
    FORECAST_BITS,
    LARGE_WORK: tuning.largeWork,
    BREAKER_HORIZON: tuning.breakerHorizon,
    DOMINATION_HORIZON: tuning.dominationHorizon,
    SHARING: tuning.sharing,
    BUSY_MARKS,
    MARK_COUNT,
    OPEN,
    JOURNAL_BYTES,
    CHILD_BYTES: layout.childBytes,
  };
}

/** The part of the move order that depends on the cell alone, for an attacker and for a defender. */
function cellWorths(
  { columns, rows, gravity, misere, cylinder }: LineRules,
  cell: number,
  lines: number,
): [number, number] {
  const row = cell % rows;
  if (misere) {
    const worth = gravity ? 8 * row - 2 * lines : -8 * lines;
    return [worth, worth];
  }
  if (!gravity) return [lines, lines];
  const top = row === rows - 1 ? 45 : 0;
  const offCentre = cylinder ? 0 : Math.abs(2 * Math.floor(cell / rows) + 1 - columns);
  return [8 * lines + 8 * row + top, 12 * lines + 7 * row + top - 10 * offCentre];
}

function writeLines(rules: LineRules, stride: number, memory: Uint8Array): void {
  const crossing = new Uint16Array(memory.buffer, CELL_LINES, 32 * bitCount(rules));
  for (const [index, cells] of distinctLines(rules).entries()) {
    const [first, second] = cells.map((cell) => cell % rules.rows);
    const isUp = cells[1] === cells[0] + 1 && second === first + 1;
    memory[LINE_TABLE + 8 * index + 7] = isUp ? 0 : first === second ? 1 : 2;
    for (const [step, bit] of cells.map((cell) => bitOf(rules, cell, stride)).entries()) {
      memory[LINE_TABLE + 8 * index + step] = bit;
      crossing[32 * bit + ++crossing[32 * bit]] = index;
    }
  }
}

export function writeGeometry(rules: LineRules, stride: number, memory: Uint8Array): void {
  if (isPredicted(rules)) writeLines(rules, stride, memory);
  const worths = new Int16Array(memory.buffer, CELL_WORTHS, 2 * bitCount(rules));
  for (const [cell, lines] of linesByCell(rules).entries()) {
    worths.set(cellWorths(rules, cell, lines.length), 2 * bitOf(rules, cell, stride));
  }
  for (const [symmetry, map] of symmetriesOf(rules).entries()) {
    const address = SYMMETRY_MAPS + symmetry * rules.columns * stride;
    for (const [cell, image] of map.entries()) {
      memory[address + bitOf(rules, cell, stride)] = bitOf(rules, image, stride);
      // The key of a full column has a bit in the spare row, just above the top cell.
      if (stride > rules.rows && cell % rules.rows === rules.rows - 1) {
        memory[address + bitOf(rules, cell, stride) + 1] = bitOf(rules, image, stride) + 1;
      }
    }
  }
}
