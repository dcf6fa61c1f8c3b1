import { ArbreError, type Notify, requireInteger, requireOneOf } from "../../errors.js";
import type { Player } from "../games/game.js";

export interface ReadOptions {
  /** The number of the leftmost column, in input and output alike. The default is 1. */
  columnsFrom?: 0 | 1;
  /** Columns count from 0 in the input alone. */
  zeroBased?: boolean;
  /** The side to move in a diagram whose stone counts cannot tell. */
  toMove?: Player;
  /** The mark that began, in a diagram whose stone counts cannot tell. `x` also stands for 1, red and black. */
  first?: "x" | "o";
  /** Hears that a diagram's second mark began, so that the marks are shown the other way round. */
  onNotice?: Notify;
  /** @internal Hears what else was inferred: a size that is not the usual one, or which mark is now x. */
  onInference?: Notify;
}

/** The options that bear on reading, checked, as plain data that can go to another thread. */
export function readOptionsOf({ columnsFrom, zeroBased, toMove, first }: ReadOptions): ReadOptions {
  if (toMove !== undefined) requireOneOf("the side to move", toMove, ["first", "second"]);
  if (first !== undefined) requireOneOf("the mark that began", first, ["x", "o"]);
  if (columnsFrom !== undefined) requireInteger("the first column's number", columnsFrom, 0, 1);
  return { columnsFrom, zeroBased, toMove, first };
}

export function refusePosition(reason: string, needs?: ArbreError["needs"]): never {
  throw new ArbreError("BAD_POSITION", reason, { needs });
}
