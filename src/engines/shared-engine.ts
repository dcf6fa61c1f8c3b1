// Chooses the engine for a game, and builds its copies over one shared memory.

import type { Game } from "../rules/games/game.js";
import { LineGame } from "../rules/games/line-game.js";
import type { Engine } from "./engine.js";
import { GeneralEngine } from "./general/general-engine.js";
import { type SharedTable, shareTable, type TablePlan } from "./general/shared-table.js";
import { JOURNAL } from "./kernel-loader/addresses.js";
import { JOURNAL_NODES } from "./kernel-loader/constants.js";
import { type Family, familyOf } from "./kernel-loader/families.js";
import { KernelEngine } from "./kernel-loader/kernel-engine.js";
import { fitsKernel, planLayout } from "./kernel-loader/layout.js";
import { type KernelPlan, planKernel, type SharedKernel, shareKernel } from "./kernel-loader/shared-kernel.js";
import type { Build, Kernels } from "./kernel-loader/specialise.js";
import { forKernel, unpackWeights, weightsIn } from "./kernel-loader/weights.js";

/** An engine that has no memory yet. It can be sent to any worker. */
export type EnginePlan = KernelPlan | TablePlan;
/** What the threads of one solver share. It can be sent to a worker where memory can. */
export type SharedEngine = SharedKernel | SharedTable;

function isForKernel(game: Game): game is LineGame {
  return game instanceof LineGame && fitsKernel(game.rules);
}

/** The build of the kernel that a game runs on, if any. */
export function buildFor(game: Game): Build | undefined {
  return isForKernel(game) ? planLayout(game.rules, 1, 2 ** 16).build : undefined;
}

/** @param isInCluster whether it shares a journal with other machines */
export function planEngine(
  kernels: Kernels,
  game: Game,
  threads: number,
  tableBytes: number,
  isInCluster = false,
): EnginePlan {
  // All the machines must lay out a journal's entries alike, whatever their threads.
  const tuning = isInCluster ? { journalNodes: JOURNAL_NODES, partitions: true } : {};
  if (isForKernel(game)) return planKernel(kernels, game.rules, threads, tableBytes, tuning);
  // One of the threads is the main one, which does not search.
  return { kind: "general", tableBytes, threads: Math.max(1, threads - 1) };
}

export function shareEngine(plan: EnginePlan): SharedEngine {
  return plan.kind === "kernel" ? shareKernel(plan) : shareTable(plan.tableBytes, plan.threads);
}

/** An engine for one thread. No two may search under the same number at once. */
export function openEngine(game: Game, shared: SharedEngine, thread: number): Engine {
  if (shared.kind === "general") return new GeneralEngine(game, shared, thread);
  return new KernelEngine(game as LineGame, shared, thread);
}

/** Which weights a game's predictor needs, if it has one. */
export function weightsFor(game: Game): Family | undefined {
  return isForKernel(game) ? familyOf(game.rules) : undefined;
}

/** The predictor is idle until it has its weights. They are loaded as the threads start, so an endgame never pays for them. */
export function loadWeights(shared: SharedEngine, packed: Uint8Array): void {
  if (shared.kind !== "kernel") return;
  const weights = forKernel(unpackWeights(packed));
  for (let kernel: SharedKernel | undefined = shared; kernel; kernel = kernel.adviser)
    weightsIn(kernel.memory).set(weights);
}

/** Forgets every stored result. No search may be running. */
export function clearTables(shared: SharedEngine): void {
  new Int32Array(shared.memory.buffer, shared.kind === "kernel" ? JOURNAL : 0).fill(0);
  if (shared.kind !== "kernel") return;
  for (const { buffer } of shared.banks) new Int32Array(buffer).fill(0);
  if (shared.adviser) clearTables(shared.adviser);
}
