// All that the package exports, on every platform.

import { COMMON, checked, type Schema } from "./options.js";
import type { LoadedGame } from "./rules/games/game.js";
import { chooseGame } from "./rules/games/load.js";
import type { GameOptions } from "./rules/games/options.js";
import { requireRulesOf } from "./rules/games/stored-rules.js";
import { START } from "./rules/notation/notation.js";
import { Position, type PositionOptions } from "./rules/notation/position.js";
import type { BenchmarkOptions } from "./solver/benchmark/options.js";
import type { BenchmarkReport } from "./solver/benchmark/report.js";
import type { AuditOptions, AuditReport, LeavesOptions } from "./solver/proofs/options.js";
import type { ProofSource } from "./solver/proofs/saved-proofs.js";
import type { LeavesReport } from "./solver/proofs/verify-leaves.js";
import { host } from "./solver/session/host.js";
import type { SurveyOptions, SurveyRow } from "./solver/survey/survey.js";
import {
  COUNT,
  type CountOptions,
  type Counts,
  countFrom,
  LIST_POSITIONS,
  positionsAtDepth,
} from "./solver/trees/count.js";

export { ArbreError, type ErrorCode } from "./errors.js";
export { SPLITS, type Split } from "./parallel/coordinator/splits.js";
export type { TaskRecord } from "./parallel/coordinator/task-record.js";
export type { Label, Row } from "./rules/datasets/row.js";
export type { Game, GameParameters, LoadedGame, Player, State } from "./rules/games/game.js";
export type { GameOptions } from "./rules/games/options.js";
export { Position, type PositionOptions } from "./rules/notation/position.js";
export type { Outcome } from "./rules/values/outcome.js";
export { buildBook } from "./solver/book-tools/build.js";
export { checkBook } from "./solver/book-tools/check.js";
export { mergeBooks } from "./solver/book-tools/merge.js";
export type { BookOptions } from "./solver/book-tools/options.js";
export { type BookRow, readBook } from "./solver/book-tools/read.js";
export { type RandomOptions, randomPositions, readRows } from "./solver/datasets.js";
export type { CheckedProof } from "./solver/proofs/checked-proof.js";
export type { CompactProveOptions, OutlineOptions, ProveOptions, TreeOptions } from "./solver/proofs/options.js";
export {
  type Leaf,
  openProof,
  type ProofSource,
  type Verdict,
  verify,
  verifyOutline,
} from "./solver/proofs/saved-proofs.js";
export { Scorecard, type Summary } from "./solver/scorecard.js";
export { type ServeOptions, serve } from "./solver/serve.js";
export type {
  BatchOptions,
  BatchRowsOptions,
  ChooseMoveOptions,
  Level,
  SearchOptions,
  SolveOptions,
  SolverOptions,
} from "./solver/session/options.js";
export type {
  Analysis,
  BadRow,
  ChosenMove,
  Judgement,
  MoveValue,
  MoveVerdict,
  Progress,
  Result,
  Review,
  ReviewedMove,
  RowResult,
  SolveResult,
} from "./solver/session/result.js";
export { Solver } from "./solver/solver.js";
export type { CountOptions, Counts } from "./solver/trees/count.js";
export type { Tree, TreeNode } from "./solver/trees/tree.js";
export type { CompactProof, Outline } from "./verifier/compact-file.js";
export type { Proof } from "./verifier/json-proof.js";
export type {
  AuditOptions,
  AuditReport,
  BenchmarkOptions,
  BenchmarkReport,
  LeavesOptions,
  LeavesReport,
  SurveyOptions,
  SurveyRow,
};

/** Measures time to solve and throughput for each configuration, and checks every answer. */
export async function benchmark(options?: BenchmarkOptions): Promise<BenchmarkReport> {
  // Loaded on demand, so that a program that only solves starts sooner.
  return (await import("./solver/benchmark/benchmark.js")).benchmark(options);
}

/** Solves the start of each game: the easiest first, or a module's in order. Limits apply to each. After an abort, the rest are left out. */
export async function* survey(options?: SurveyOptions): AsyncGenerator<SurveyRow> {
  yield* (await import("./solver/survey/survey.js")).survey(options);
}

/** Searches the leaves of an outline, and solves a sample of the positions that each rule settles again without the rules. */
export async function audit(outline: ProofSource, options?: AuditOptions): Promise<AuditReport> {
  return (await import("./solver/proofs/audit.js")).audit(outline, options);
}

/** Checks that an outline is closed, and solves every leaf again. Its claim is proven only if the report is `valid`. */
export async function verifyLeaves(outline: ProofSource, options?: LeavesOptions): Promise<LeavesReport> {
  return (await import("./solver/proofs/verify-leaves.js")).verifyLeaves(outline, options);
}

/** Loads the game that options choose. As the option `game`, it lets the functions that do not wait use a module. */
export async function loadGame(options: GameOptions = {}): Promise<LoadedGame> {
  return (await chooseGame(checked(COMMON, options), host.modules)) as LoadedGame;
}

/** Tests a game against the contract, on a sample of its positions. It rejects at the first broken rule. */
export async function checkGame(options: GameOptions = {}): Promise<{ game: string; valid: true; positions: number }> {
  const [game, { checkConformance }] = await Promise.all([loadGame(options), import("./rules/games/conformance.js")]);
  const positions = checkConformance(game);
  // A module may play on for longer when the margin counts.
  if (game.margin && game.spec && !game.isForMargin) checkConformance(await loadGame({ game, margin: true }));
  return { game: game.name, valid: true, positions };
}

function subjectOf(position: Position | string, schema: Schema, given: PositionOptions & CountOptions): Position {
  const { depth: _depth, symmetry: _symmetry, maxPositions: _most, ...options } = checked(schema, given);
  if (!(position instanceof Position)) return Position.parse(position, options);
  requireRulesOf(position.game, options, "the position", host.modules);
  return position;
}

/** The paths, positions and finished games at each ply from a position. */
export function count(position: Position | string = START, options: PositionOptions & CountOptions = {}): Counts {
  const { game, state } = subjectOf(position, COUNT, options);
  return countFrom(game, state, options);
}

/** Every unfinished position `depth` plies after a position, once each. With `symmetry`, one of each set of images. */
export function listPositions(
  position: Position | string,
  options: PositionOptions & CountOptions & { depth: number },
): Generator<Position> {
  return positionsAtDepth(subjectOf(position, LIST_POSITIONS, options), options);
}
