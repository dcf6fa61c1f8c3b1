import type { BenchmarkOptions } from "./benchmark/benchmark.js";
import type { BenchmarkReport } from "./benchmark/report.js";

export { ArbreError, type ErrorCode } from "./errors.js";
export type { Game, Player, State } from "./games/game.js";
export type { GameOptions } from "./games/spec.js";
export { type BatchOptions, type SolveOptions, Solver } from "./library/solver.js";
export type { Analysis, MoveValue } from "./solver/analyze.js";
export type { BadRow } from "./solver/batch.js";
export type { Progress, SearchOptions, SolverOptions } from "./solver/options.js";
export type { Outcome, Result } from "./solver/result.js";
export type { SolveResult } from "./solver/solve.js";
export type { BenchmarkOptions, BenchmarkReport };

/** Measures time to solve and throughput for each configuration, and checks every answer. */
export async function benchmark(options?: BenchmarkOptions): Promise<BenchmarkReport> {
  // Loaded on demand, so that a program that only solves starts sooner.
  return (await import("./benchmark/benchmark.js")).benchmark(options);
}
