// What the three kinds of proof have in common: each begins with a solve, and then builds a strategy for each prover.

import { Budget } from "../../engines/budget.js";
import { analyseFrom } from "../../engines/retrograde/analysis.js";
import { ArbreError, option, refuseOption, requireInteger } from "../../errors.js";
import type { Goal } from "../../parallel/coordinator/coordinator.js";
import type { Search } from "../../parallel/coordinator/search.js";
import type { Game, Player, State } from "../../rules/games/game.js";
import { LineGame } from "../../rules/games/line-game.js";
import { refuseMargin } from "../../rules/games/options.js";
import { storedRulesOf } from "../../rules/games/stored-rules.js";
import type { Position } from "../../rules/notation/position.js";
import { type Claim, proversOf } from "../../verifier/claim.js";
import { type Format, maxRecords } from "../../verifier/compact-file.js";
import { breathe } from "../../waiting.js";
import { graphBytes } from "../session/resources.js";
import type { Progress } from "../session/result.js";
import type { Session } from "../session/session.js";
import { outcomeGoal, type Settings } from "../session/settings.js";

export function stopped(): never {
  throw new ArbreError("CHECK_FAILED", "there is no proof: the search ended before it had one");
}

export function requireLineGame(game: Game, name: string): LineGame {
  if (game instanceof LineGame) return game;
  refuseOption(`${option(name)} is for connect4, tictactoe and mnk: other games have JSON proofs`);
}

export function recordLimit({ cells }: LineGame, maxPositions?: number, format?: Format): number {
  const most = maxRecords(cells, format);
  return requireInteger("`maxPositions`", maxPositions ?? most, 1, most);
}

/** A proof in the making. */
export interface Proving {
  readonly session: Session;
  readonly settings: Settings;
  readonly search: Search;
  /** The goal of each of its solves. */
  readonly goal: Goal;
  readonly claim: Claim;
  /** The least that the position is worth to a prover. */
  readonly value: number;
}

/** Solves the position. */
export async function beginProof(
  session: Session,
  position: Position,
  settings: Settings,
  whileSolving?: (search: Search) => void,
): Promise<Proving> {
  const { game, coordinator } = session;
  const { state, toMove } = position;
  refuseMargin(game, "proofs");
  const search = await session.begin(state, settings.token);
  const goal = outcomeGoal(game, settings.goal);
  const onProgress = (progress: Progress): void => {
    whileSolving?.(search);
    settings.onProgress?.(progress);
  };
  const { bounds } = await session.run(search, settings.limits, { ...settings, onProgress }, () =>
    coordinator.solve(state, { ...goal, valueOnly: true }, search),
  );
  const { outcome } = session.valuation(state, bounds, true);
  if (outcome === "unknown") stopped();
  const { text, isSetUp } = position.numberedFrom(1);
  const claim: Claim = { rules: storedRulesOf(game), position: text, toMove, ...(isSetUp && { setup: true }), outcome };
  return { session, settings, search, goal, claim, value: Math.max(bounds.min, -bounds.max) };
}

/** Builds the winner's strategy, or for a draw each side's, within what is left of the limits. */
export function buildStrategies(
  { session, settings, search, claim }: Proving,
  soFar: () => Partial<Progress>,
  build: (prover: Player) => Promise<void>,
): Promise<void> {
  const onProgress = (progress: Progress): void =>
    settings.onProgress?.({ ...progress, outcome: claim.outcome, ...soFar() });
  return session.run(search, settings.limits, { ...settings, onProgress }, async () => {
    for (const prover of proversOf(claim)) await build(prover);
  });
}

/** Where play can cycle, only retrograde analysis knows which moves hold a draw. */
export async function retrogradeValues({ session: { game }, search }: Proving): Promise<(state: State) => number> {
  const steps = analyseFrom(game, search.subject, new Budget({}, () => !search.isStopped), graphBytes());
  let step = steps.next();
  for (; !step.done; step = steps.next()) await breathe();
  return step.value ?? stopped();
}
