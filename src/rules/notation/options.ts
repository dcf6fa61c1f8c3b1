import type { Notify } from "../../errors.js";
import { plainMark } from "../../options.js";
import type { Player } from "../games/game.js";
import type { Fields } from "./fields.js";

export interface ReadOptions {
  /** The number of the leftmost column, in input and output alike. The default is 1. */
  columnsFrom?: 0 | 1;
  /** Without gravity, a move may be a cell's number: this is that of the top left, and they run on along the rows. */
  cellsFrom?: 0 | 1;
  /** The side to move in a diagram whose stone counts cannot tell. */
  toMove?: Player;
  /** A diagram is a set-up, which need not have come from play: it may have any numbers of stones. It needs `toMove`. */
  setup?: boolean;
  /** The mark that began, or its name, in a diagram whose counts cannot tell. `x` also stands for 1, red and black. */
  first?: string;
  /** What a board's marks mean: the side that began, the other, and an empty cell, as in "0,1,-1". */
  marks?: string | readonly (string | number)[];
  /** Hears that a diagram's second mark began, so that the marks are shown the other way round. */
  onNotice?: Notify;
  /** @internal Hears what else was inferred: a size that is not the usual one, or which mark is now x. */
  onInference?: Notify;
  /** @internal The other columns of the position's row, which may speak of the turn. */
  fields?: Fields;
}

export type Numbering = Pick<ReadOptions, "columnsFrom" | "cellsFrom">;

export function marksOf({ marks }: ReadOptions): string[] | undefined {
  return marks === undefined ? undefined : String(marks).split(",").map(plainMark);
}
