// How many threads and how large a table a solver gets.

import bytes from "bytes";
import { isPredicted } from "../../engines/kernel-loader/families.js";
import { refuseOption } from "../../errors.js";
import { MAX_THREADS } from "../../options.js";
import type { Game } from "../../rules/games/game.js";
import { LineGame } from "../../rules/games/line-game.js";
import { host } from "./host.js";
import { bytesOf } from "./options.js";

const MB = 2 ** 20;
const GB = 1024 * MB;
const PREDICTED_SAVING = 400;

export function threadCount(threads = Math.min(host.cores, MAX_THREADS)): number {
  return host.sharesMemory ? threads : 1;
}

/** For the one retrograde analysis that all threads share. */
export function sharedGraphBytes(): number {
  return Math.min(7 * GB, 0.7 * host.memoryBytes);
}

/** Every thread may be doing a retrograde analysis of its own. */
export function graphBytes(): number {
  return Math.min(1024 * MB, host.memoryBytes / 2 / host.cores);
}

export function tableBytesOf(size: number | string): number {
  const count = bytesOf(size);
  // Pages cost nothing until they are touched, so the system would refuse nothing now, and end the process hours later.
  if (count > host.maxTableBytes)
    refuseOption(
      `a table of ${size} does not fit in the memory here, which has room for ${bytes.format(host.maxTableBytes)}`,
    );
  return count;
}

/** Bigger is not always faster: each page costs a fault at first touch, and each probe a TLB miss. */
function wantedTableBytes(game: Game): number {
  const nodes = game.expectedNodes?.(game.start());
  if (nodes === undefined) return 64 * MB;
  if (nodes < 1e6) return 16 * MB;
  // The predictor and its advisers save far more on large boards than the game's guess allows for.
  const saving = game instanceof LineGame && isPredicted(game.rules) ? PREDICTED_SAVING : 1;
  if (nodes < 5e7 * saving) return 64 * MB;
  return nodes < 4e8 * saving ? 256 * MB : 1024 * MB;
}

export function defaultTableBytes(game: Game): number {
  return Math.min(wantedTableBytes(game), 2 ** Math.floor(Math.log2(host.memoryBytes / 4)));
}
