// A set of cells in 64 bits. The build puts wide-board.ts in its place for boards of up to 128.
//
//   6 13 20 27 34 41 48   <- a spare row, always empty, that keeps lines from wrapping
//   5 12 19 26 33 40 47
//   .  .  .  .  .  .  .
//   0  7 14 21 28 35 42

export type Board = u64;

export function none(): Board {
  return 0;
}

export function cellAt(index: i32): Board {
  return (<u64>1) << (<u64>index);
}

export function and(a: Board, b: Board): Board {
  return a & b;
}

export function or(a: Board, b: Board): Board {
  return a | b;
}

export function xor(a: Board, b: Board): Board {
  return a ^ b;
}

export function without(a: Board, b: Board): Board {
  return a & ~b;
}

export function minus(a: Board, b: Board): Board {
  return a - b;
}

export function shiftUp(cells: Board, bits: i32): Board {
  return cells << (<u64>bits);
}

export function shiftDown(cells: Board, bits: i32): Board {
  return cells >> <u64>bits;
}

export function isEmpty(cells: Board): bool {
  return cells === 0;
}

export function count(cells: Board): i32 {
  return <i32>popcnt<u64>(cells);
}

export function firstIndex(cells: Board): i32 {
  return <i32>ctz<u64>(cells);
}

export function withoutFirst(cells: Board): Board {
  return cells & (cells - 1);
}

export function firstOf(cells: Board): Board {
  return cells & -cells;
}

export function lowWord(cells: Board): u64 {
  return cells;
}

export function highWord(_cells: Board): u64 {
  return 0;
}
