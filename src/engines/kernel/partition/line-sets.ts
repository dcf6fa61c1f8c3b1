// Sets of lines, with a bit for each line of the board. A set has LINE_PARTS parts of 128 bits.

import { Board, highWord, lowWord } from "../bitboards/board";
import { BITS, LINE_PARTS, LINES_THROUGH, UPRIGHT_LINES } from "../constants";

export type Lines = v128;

export const PART_BYTES: i32 = 16;
/** Each byte of a board has a table, with the lines through its cells for each value that it can have. */
const TABLE_BYTES: i32 = 256 * PART_BYTES;

export function noLines(): Lines {
  return i64x2.splat(0);
}

function tablesOf(part: i32): usize {
  return LINES_THROUGH + part * 16 * TABLE_BYTES;
}

/** The host has written the lines through each single cell. Threads may do this at once, since they all write the same. */
export function completeLineTables(): void {
  for (let part = 0; part < LINE_PARTS; part++) {
    for (let byte = 0; 8 * byte < BITS; byte++) {
      const table = tablesOf(part) + byte * TABLE_BYTES;
      for (let cells = 1; cells < 256; cells++) {
        const first = v128.load(table + PART_BYTES * (cells & -cells));
        const others = v128.load(table + PART_BYTES * (cells & (cells - 1)));
        v128.store(table + PART_BYTES * cells, v128.or(first, others));
      }
    }
  }
}

function throughByte(cells: Board, tables: usize, byte: i32): Lines {
  if (8 * byte >= BITS) return noLines();
  const value = <u8>((byte < 8 ? lowWord(cells) : highWord(cells)) >> u64(8 * (byte & 7)));
  return v128.load(tables + byte * TABLE_BYTES + PART_BYTES * <usize>value);
}

function throughFourBytes(cells: Board, tables: usize, first: i32): Lines {
  return v128.or(
    v128.or(throughByte(cells, tables, first), throughByte(cells, tables, first + 1)),
    v128.or(throughByte(cells, tables, first + 2), throughByte(cells, tables, first + 3)),
  );
}

/** One part of the set of lines that hold any of `cells`. */
export function linesThrough(cells: Board, part: i32): Lines {
  const tables = tablesOf(part);
  const lines = v128.or(throughFourBytes(cells, tables, 0), throughFourBytes(cells, tables, 4));
  if (sizeof<Board>() === 8) return lines;
  return v128.or(lines, v128.or(throughFourBytes(cells, tables, 8), throughFourBytes(cells, tables, 12)));
}

export function uprightLines(part: i32): Lines {
  return v128.load(UPRIGHT_LINES + part * PART_BYTES);
}
