// The tables in the kernel's memory that describe the board.

import { directionsOf, distinctLines, type LineRules, linesByCell } from "../../rules/games/grid.js";
import { symmetriesOf } from "../../rules/games/symmetries.js";
import {
  CELL_LINES,
  CELL_WORTHS,
  CROSSINGS,
  DIRECTIONS_AT,
  LINE_STARTS,
  LINE_TABLE,
  LINES_THROUGH,
  SYMMETRY_MAPS,
  UPRIGHT_LINES,
} from "./addresses.js";
import { isPredicted } from "./families.js";
import { bitCount, bitOf, type Layout } from "./layout.js";

/** Those that the kernel has maps for. It turns a cylinder with gravity by itself. */
export function mappedSymmetries(rules: LineRules): number[][] {
  return symmetriesOf(rules.gravity ? { ...rules, cylinder: false } : rules);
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

function isUpright({ rows }: LineRules, [first, second]: number[]): boolean {
  return second === first + 1 && second % rows > 0;
}

function writeLines(rules: LineRules, stride: number, memory: Uint8Array): void {
  const crossing = new Uint16Array(memory.buffer, CELL_LINES, 32 * bitCount(rules));
  for (const [index, cells] of distinctLines(rules).entries()) {
    const [first, second] = cells.map((cell) => cell % rules.rows);
    const slant = first === second ? 1 : 2;
    memory[LINE_TABLE + 8 * index + 7] = isUpright(rules, cells) ? 0 : slant;
    for (const [step, bit] of cells.map((cell) => bitOf(rules, cell, stride)).entries()) {
      memory[LINE_TABLE + 8 * index + step] = bit;
      crossing[32 * bit + ++crossing[32 * bit]] = index;
    }
  }
}

/** What kernel/partition/line-sets.ts starts from: the upright lines, and those through each single cell. */
function writeLineSets(rules: LineRules, stride: number, memory: Uint8Array): void {
  for (const [index, cells] of distinctLines(rules).entries()) {
    const [part, byteInPart, mark] = [index >> 7, (index >> 3) & 15, 1 << (index & 7)];
    if (isUpright(rules, cells)) memory[UPRIGHT_LINES + 16 * part + byteInPart] |= mark;
    for (const bit of cells.map((cell) => bitOf(rules, cell, stride))) {
      const table = 16 * part + (bit >> 3);
      memory[LINES_THROUGH + 16 * (256 * table + (1 << (bit & 7))) + byteInPart] |= mark;
    }
  }
}

export function mostCrossings(crossings: number[][][]): number {
  return Math.max(...crossings.map(({ length }) => length));
}

/** The masks of a solid board. Two directions may be the same distance in bits, and then share one. */
function writeSolid(rules: LineRules, { stride, boardBytes }: Layout, memory: Uint8Array): void {
  const addCells = (table: number, index: number, cells: number[]): void => {
    for (const bit of cells.map((cell) => bitOf(rules, cell, stride)))
      memory[table + index * boardBytes + (bit >> 3)] |= 1 << (bit & 7);
  };
  const distances = new Set<number>();
  for (const { columns, rows, starts } of directionsOf(rules)) {
    distances.add(columns * stride + rows);
    addCells(LINE_STARTS, columns * stride + rows, starts);
  }
  new Int32Array(memory.buffer, DIRECTIONS_AT, distances.size).set([...distances]);
  const crossings = linesByCell(rules);
  const most = mostCrossings(crossings);
  for (const [cell, lines] of crossings.entries())
    for (const [index, line] of lines.entries()) addCells(CROSSINGS, bitOf(rules, cell, stride) * most + index, line);
}

export function writeGeometry(rules: LineRules, layout: Layout, memory: Uint8Array): void {
  const { stride } = layout;
  if (rules.slices) writeSolid(rules, layout, memory);
  if (isPredicted(rules)) writeLines(rules, stride, memory);
  if (layout.reasons) writeLineSets(rules, stride, memory);
  const worths = new Int16Array(memory.buffer, CELL_WORTHS, 2 * bitCount(rules));
  for (const [cell, lines] of linesByCell(rules).entries()) {
    worths.set(cellWorths(rules, cell, lines.length), 2 * bitOf(rules, cell, stride));
  }
  for (const [symmetry, map] of mappedSymmetries(rules).entries()) {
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
