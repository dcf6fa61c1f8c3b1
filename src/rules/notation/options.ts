import { type Notify, refuseOption, requireInteger, requireOneOf } from "../../errors.js";
import type { Player } from "../games/game.js";

export interface ReadOptions {
  /** The number of the leftmost column, in input and output alike. The default is 1. */
  columnsFrom?: 0 | 1;
  /** The side to move in a diagram whose stone counts cannot tell. */
  toMove?: Player;
  /** The mark that began, or its name, in a diagram whose counts cannot tell. `x` also stands for 1, red and black. */
  first?: string;
  /** What a board's marks mean: the side that began, the other, and an empty cell, as in "0,1,-1". */
  marks?: string | readonly (string | number)[];
  /** Hears that a diagram's second mark began, so that the marks are shown the other way round. */
  onNotice?: Notify;
  /** @internal Hears what else was inferred: a size that is not the usual one, or which mark is now x. */
  onInference?: Notify;
}

/** A mark as the reader compares it. */
export function plainMark(mark: unknown): string {
  return `${mark ?? ""}`.replace("\ufe0f", "").trim().toLowerCase();
}

export function marksOf({ marks }: ReadOptions): string[] | undefined {
  const list = marks === undefined ? undefined : String(marks).split(",").map(plainMark);
  if (!list || (list.length === 3 && new Set(list).size === 3 && list[0] && list[1])) return list;
  refuseOption(`--marks takes three different marks, FIRST,SECOND,EMPTY, not "${marks}"`);
}

/** The options that bear on reading, checked, as plain data that can go to another thread. */
export function readOptionsOf({ columnsFrom, toMove, first, marks }: ReadOptions): ReadOptions {
  if (toMove !== undefined) requireOneOf("the side to move", toMove, ["first", "second"]);
  if (columnsFrom !== undefined) requireInteger("the first column's number", columnsFrom, 0, 1);
  return { columnsFrom, toMove, first, marks: marksOf({ marks }) };
}
