// The operations of board.ts on 128 bits. Shifts are by constants, so their branches fold away.

export type Board = v128;

export function none(): Board {
  return i64x2.splat(0);
}

function fromWords(low: u64, high: u64): Board {
  return i64x2.replace_lane(i64x2.splat(low), 1, high);
}

export function cellAt(index: i32): Board {
  const bit = (<u64>1) << (<u64>index);
  return fromWords(select<u64>(bit, 0, index < 64), select<u64>(0, bit, index < 64));
}

export function and(a: Board, b: Board): Board {
  return v128.and(a, b);
}

export function or(a: Board, b: Board): Board {
  return v128.or(a, b);
}

export function xor(a: Board, b: Board): Board {
  return v128.xor(a, b);
}

export function without(a: Board, b: Board): Board {
  return v128.andnot(a, b);
}

function lowToHigh(cells: Board): Board {
  return v128.shuffle<u64>(cells, none(), 2, 0);
}

function highToLow(cells: Board): Board {
  return v128.shuffle<u64>(cells, none(), 1, 2);
}

export function minus(a: Board, b: Board): Board {
  const difference = i64x2.sub(a, b);
  const borrows = or(without(b, a), without(difference, xor(a, b)));
  return i64x2.sub(difference, lowToHigh(i64x2.shr_u(borrows, 63)));
}

export function shiftUp(cells: Board, bits: i32): Board {
  if (bits === 0) return cells;
  if (bits >= 64) return i64x2.shl(lowToHigh(cells), bits - 64);
  return or(i64x2.shl(cells, bits), i64x2.shr_u(lowToHigh(cells), 64 - bits));
}

export function shiftDown(cells: Board, bits: i32): Board {
  if (bits === 0) return cells;
  if (bits >= 64) return i64x2.shr_u(highToLow(cells), bits - 64);
  return or(i64x2.shr_u(cells, bits), i64x2.shl(highToLow(cells), 64 - bits));
}

export function isEmpty(cells: Board): bool {
  return !v128.any_true(cells);
}

export function count(cells: Board): i32 {
  return <i32>(popcnt<u64>(lowWord(cells)) + popcnt<u64>(highWord(cells)));
}

export function firstIndex(cells: Board): i32 {
  const low = lowWord(cells);
  return <i32>select<u64>(ctz<u64>(low), 64 + ctz<u64>(highWord(cells)), low !== 0);
}

export function withoutFirst(cells: Board): Board {
  const lowIsEmpty = i64x2.eq(lowToHigh(cells), none());
  return and(cells, i64x2.add(cells, lowIsEmpty));
}

export function firstOf(cells: Board): Board {
  return xor(cells, withoutFirst(cells));
}

export function lowWord(cells: Board): u64 {
  return i64x2.extract_lane(cells, 0);
}

export function highWord(cells: Board): u64 {
  return i64x2.extract_lane(cells, 1);
}
