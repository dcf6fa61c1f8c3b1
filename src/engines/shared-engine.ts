// Chooses the engine for a game, and builds its copies over one shared memory.

import type { Game } from "../games/game.js";
import { isScored, type LineGame } from "../games/line-game.js";
import type { Engine } from "./engine.js";
import { GeneralEngine, type SharedTable, shareTable } from "./general/general-engine.js";
import { KernelEngine, type SharedKernel, shareKernel } from "./kernel/kernel-engine.js";
import { fitsKernel } from "./kernel/layout.js";

/** What the threads of one solver share. It can be sent to a worker. */
export type SharedEngine = SharedKernel | SharedTable;

export function shareEngine(game: Game, threads: number, tableBytes: number): SharedEngine {
  const isForKernel = isScored(game) && fitsKernel(game.rules);
  return isForKernel ? shareKernel(game.rules, threads, tableBytes) : shareTable(tableBytes);
}

/** An engine for one thread. No two may search in the same thread at once. */
export function openEngine(game: Game, shared: SharedEngine, thread: number): Engine {
  if (shared.kind === "general") return new GeneralEngine(game, shared);
  return new KernelEngine(game as LineGame, shared, thread);
}

/** Forgets every stored result. No search may be running. */
export function clearTables({ memory, tablesAt }: SharedEngine): void {
  new Int32Array(memory.buffer, tablesAt).fill(0);
}
