// All that the package exports, on every platform. Whatever is released here stays for good.

import type { BenchmarkOptions } from "./benchmark/options.js";
import type { BenchmarkReport } from "./benchmark/report.js";

export type { Label, Row } from "./datasets/row.js";
export { ArbreError, type ErrorCode } from "./errors.js";
export type { Game, GameParameters, Player, State } from "./games/game.js";
export type { GameOptions } from "./games/options.js";
export { type BookOptions, type BookRow, buildBook, checkBook, readBook } from "./library/books.js";
export { type RandomOptions, randomPositions, readRows } from "./library/datasets.js";
export { checkGame, count, loadGame } from "./library/games.js";
export type {
  BatchOptions,
  BatchRowsOptions,
  ChooseMoveOptions,
  CompactProveOptions,
  ProveOptions,
  SearchOptions,
  SolveOptions,
  SolverOptions,
  TreeOptions,
} from "./library/options.js";
export { openProof, type ProofSource, type Verdict, verify } from "./library/proofs.js";
export { type ServeOptions, serve } from "./library/serve.js";
export { Solver } from "./library/solver.js";
export { Position, type PositionOptions } from "./notation/position.js";
export type { CheckedProof } from "./proofs/checked-proof.js";
export type { CompactProof } from "./proofs/compact-proof.js";
export type { Level } from "./solver/levels.js";
export type {
  Analysis,
  BadRow,
  ChosenMove,
  MoveValue,
  Outcome,
  Progress,
  Result,
  Review,
  ReviewedMove,
  RowResult,
  SolveResult,
} from "./solver/result.js";
export { type SurveyOptions, type SurveyRow, survey } from "./survey/survey.js";
export type { CountOptions, Counts } from "./trees/count.js";
export type { Tree, TreeNode } from "./trees/tree.js";
export type { Proof } from "./verifier/json-proof.js";
export type { BenchmarkOptions, BenchmarkReport };

/** Measures time to solve and throughput for each configuration, and checks every answer. */
export async function benchmark(options?: BenchmarkOptions): Promise<BenchmarkReport> {
  // Loaded on demand, so that a program that only solves starts sooner.
  return (await import("./benchmark/benchmark.js")).benchmark(options);
}
