import { ArbreError } from "../errors.js";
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
}

export function refusePosition(reason: string): never {
  throw new ArbreError("BAD_POSITION", reason);
}
