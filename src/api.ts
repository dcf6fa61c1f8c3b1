// All that the package exports, on every platform. Whatever is released here stays for good.

import type { BenchmarkOptions } from "./solver/benchmark/options.js";
import type { BenchmarkReport } from "./solver/benchmark/report.js";

export { ArbreError, type ErrorCode } from "./errors.js";
export type { Label, Row } from "./rules/datasets/row.js";
export type { Game, GameParameters, Player, State } from "./rules/games/game.js";
export type { GameOptions } from "./rules/games/options.js";
export { Position, type PositionOptions } from "./rules/notation/position.js";
export { type BookOptions, type BookRow, buildBook, checkBook, readBook } from "./solver/book-tools.js";
export type { Level } from "./solver/calls/levels.js";
export { type RandomOptions, randomPositions, readRows } from "./solver/datasets.js";
export { checkGame, count, loadGame } from "./solver/games.js";
export type { CheckedProof } from "./solver/proofs/checked-proof.js";
export type { CompactProof } from "./solver/proofs/compact-proof.js";
export { openProof, type ProofSource, type Verdict, verify } from "./solver/proofs/saved-proofs.js";
export { type ServeOptions, serve } from "./solver/serve.js";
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
} from "./solver/session/options.js";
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
} from "./solver/session/result.js";
export { Solver } from "./solver/solver.js";
export { type SurveyOptions, type SurveyRow, survey } from "./solver/survey/survey.js";
export type { CountOptions, Counts } from "./solver/trees/count.js";
export type { Tree, TreeNode } from "./solver/trees/tree.js";
export type { Proof } from "./verifier/json-proof.js";
export type { BenchmarkOptions, BenchmarkReport };

/** Measures time to solve and throughput for each configuration, and checks every answer. */
export async function benchmark(options?: BenchmarkOptions): Promise<BenchmarkReport> {
  // Loaded on demand, so that a program that only solves starts sooner.
  return (await import("./solver/benchmark/benchmark.js")).benchmark(options);
}
