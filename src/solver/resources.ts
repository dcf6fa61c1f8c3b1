// How many threads and how large a table a solver gets.

import { availableParallelism } from "node:os";
import bytes from "bytes";
import { usableMemory } from "../engines/memory.js";
import { ArbreError, requireInteger } from "../errors.js";
import { expectedNodes } from "../games/difficulty.js";
import type { Game } from "../games/game.js";
import { LineGame } from "../games/line-game.js";

const MAX_THREADS = 256;
const MB = 2 ** 20;
const MIN_TABLE = 64 * 1024;
const MAX_TABLE = 4096 * MB;

export function threadCount(threads = Math.min(availableParallelism(), MAX_THREADS)): number {
  return requireInteger("the number of threads", threads, 1, MAX_THREADS);
}

export function parseTableSize(size: number | string): number {
  const isSize = typeof size === "number" || /^\s*[\d.]+\s*(?:[kmgt]i?b?|b)?\s*$/i.test(size);
  const count = isSize
    ? bytes.parse(typeof size === "number" ? size : `0${size.trim().replace(/([kmgt])i?b?$/i, "$1b")}`)
    : null;
  if (count === null || !(count >= MIN_TABLE && count < MAX_TABLE)) {
    throw new ArbreError(
      "BAD_OPTION",
      `the table must be a size from 64KB to just under 4GB, such as 64MB, not "${size}"`,
    );
  }
  return Math.floor(count);
}

/** Bigger is not always faster: each page costs a fault at first touch, and each probe a TLB miss. */
function wantedTableBytes(game: Game): number {
  if (!(game instanceof LineGame)) return 64 * MB;
  const nodes = expectedNodes(game, game.start());
  if (nodes < 1e6) return 16 * MB;
  if (nodes < 5e7) return 64 * MB;
  return nodes < 4e8 ? 256 * MB : 1024 * MB;
}

export function defaultTableBytes(game: Game): number {
  return Math.min(wantedTableBytes(game), 2 ** Math.floor(Math.log2(usableMemory() / 4)));
}
