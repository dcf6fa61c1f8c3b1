// What an outline records at a position of the prover's: a move, or what the position is worth as a leaf.

import type { Predictor } from "../../engines/engine.js";
import { isOutcomeKnown } from "../../engines/next-bound.js";
import { type Finding, nodesForOutcome } from "../../engines/quick-solve.js";
import { ArbreError } from "../../errors.js";
import { type State, stateAfter } from "../../rules/games/game.js";
import { type Bounds, UNKNOWN, WIN } from "../../rules/values/value.js";
import { type LeafOutcome, RECORDS } from "../../verifier/outline-check.js";
import { type Proving, stopped } from "./subject.js";

/** One kind of outline. Each position that it is asked about is known to be worth what the outline claims. */
export interface OutlineKind {
  /** The costliest claim that it makes of a leaf. */
  readonly leafClaim: LeafOutcome;
  moveAt(state: State): Promise<number>;
  leafRecordAt(state: State): Promise<number>;
}

/** Past this chance of a win, the winning move is the quickest way out of a drawn game too. */
const LIKELY_WIN = 0.8;
const WON: Bounds = { min: 1, max: WIN };

function refuseFalseBook(): never {
  throw new ArbreError("CHECK_FAILED", "a book is false: a move that it calls safe loses");
}

function moveOf({ bounds, move }: Finding): number {
  return bounds.max < 0 ? refuseFalseBook() : (move ?? stopped());
}

async function bestMove({ session, goal, search }: Proving, state: State, known: Bounds): Promise<number> {
  return moveOf(await session.coordinator.solve(state, goal, search, known));
}

/** A move that does not lose, and after which the outcome is cheap to find. The best move would lead to far costlier leaves. */
async function cheapestSafeMove(
  { session, goal, search }: Proving,
  predictor: Predictor,
  state: State,
): Promise<number> {
  const { game, engine, coordinator } = session;
  const children = game.moves(state).map((move) => {
    const child = stateAfter(game, state, move);
    if (game.result(child) !== undefined) return { move, child, cost: 0 };
    const chanceOfHolding = 1 - (predictor.chanceOfPassing(child, 1) ?? 0);
    return { move, child, cost: nodesForOutcome(game, engine, child) / chanceOfHolding };
  });
  for (const { move, child } of children.sort((a, b) => a.cost - b.cost)) {
    const { bounds } = await coordinator.solve(child, { ...goal, valueOnly: true }, search);
    if (bounds.max <= 0) return move;
    if (!isOutcomeKnown(bounds)) stopped();
  }
  return refuseFalseBook();
}

/** A leaf needs no search: it is won, since the move above it is proven to win. */
export function outlineOfWin(proving: Proving): OutlineKind {
  return {
    leafClaim: "win",
    moveAt: (state) => bestMove(proving, state, WON),
    leafRecordAt: async () => RECORDS.wonLeaf,
  };
}

/** Likewise a leaf is not lost, which is all that it claims. */
export function boundedOutlineOfDraw({ session, goal, search }: Proving): OutlineKind {
  return {
    leafClaim: "draw-or-win",
    moveAt: async (state) => moveOf(await session.coordinator.solveBound(state, 0, goal, search)),
    leafRecordAt: async () => RECORDS.heldLeaf,
  };
}

/** Each leaf is given its true outcome, which the solve had no need to find. */
export function outlineOfDraw(proving: Proving): OutlineKind {
  const { session, goal, search } = proving;
  const { predictor } = session.engine;
  return {
    leafClaim: "draw",
    moveAt: (state) =>
      predictor && (predictor.chanceOfPassing(state, 1) ?? 0) <= LIKELY_WIN
        ? cheapestSafeMove(proving, predictor, state)
        : bestMove(proving, state, UNKNOWN),
    async leafRecordAt(state) {
      const { bounds } = await session.coordinator.solve(state, { ...goal, valueOnly: true }, search, UNKNOWN);
      if (!isOutcomeKnown(bounds)) stopped();
      if (bounds.max < 0) refuseFalseBook();
      return bounds.min > 0 ? RECORDS.wonLeaf : RECORDS.heldLeaf;
    },
  };
}
