// Builds an outline from the top down. The verifier checks each record, and says which positions come next.

import type { Predictor } from "../../engines/engine.js";
import { isOutcomeKnown } from "../../engines/next-bound.js";
import { nodesForOutcome } from "../../engines/quick-solve.js";
import { ArbreError } from "../../errors.js";
import { type Player, type State, stateAfter } from "../../rules/games/game.js";
import type { Position } from "../../rules/notation/position.js";
import { type Bounds, UNKNOWN, WIN } from "../../rules/values/value.js";
import { OUTLINE, type Outline } from "../../verifier/compact-file.js";
import { LEAF_OUTCOMES, OutlineCheck } from "../../verifier/outline-check.js";
import { breathe } from "../../waiting.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { CompactWriter } from "./compact-writer.js";
import { LeafJudge } from "./leaf-judge.js";
import type { OutlineOptions } from "./options.js";
import { beginProof, buildStrategies, type Proving, recordLimit, requireLineGame, stopped } from "./subject.js";

const LEAF_NODES = 1e6;
/** Past this chance of a win, the winning move is the quickest way out of a drawn game too. */
const LIKELY_WIN = 0.8;
const WON: Bounds = { min: 1, max: WIN };

function refuseFalseBook(): never {
  throw new ArbreError("CHECK_FAILED", "a book is false: a move that it calls safe loses");
}

/**
 * A move that does not lose, and that leaves an outcome which is cheap to find. A draw's leaves are given their true
 * outcomes, and the best move would lead to sharp positions whose cost has nothing to do with the draw.
 */
async function quietMove({ session, settings, search }: Proving, predictor: Predictor, state: State): Promise<number> {
  const { game, engine, coordinator } = session;
  const children = game.moves(state).map((move) => {
    const child = stateAfter(game, state, move);
    if (game.result(child) !== undefined) return { move, child, cost: 0 };
    const chanceOfHolding = 1 - (predictor.chanceOfPassing(child, 1) ?? 0);
    return { move, child, cost: nodesForOutcome(game, engine, child) / chanceOfHolding };
  });
  for (const { move, child } of children.sort((a, b) => a.cost - b.cost)) {
    const { bounds } = await coordinator.solve(child, { ...settings.goal, weak: true, valueOnly: true }, search);
    if (bounds.max <= 0) return move;
    if (!isOutcomeKnown(bounds)) stopped();
  }
  return refuseFalseBook();
}

/** The record of a position where the prover is to move. */
async function recordOf(proving: Proving, judge: LeafJudge, check: OutlineCheck): Promise<number> {
  const { session, settings, search } = proving;
  const { predictor } = session.engine;
  const { game, prover, mustWin } = check;
  const [state] = check.waiting();
  await breathe();
  if (search.isStopped) stopped();
  const win = game.moves(state).find((move) => game.result(stateAfter(game, state, move)) === prover);
  if (win !== undefined) return LEAF_OUTCOMES.length + win;
  // The first position is no leaf, or the outline would only repeat its claim.
  const isLeaf = check.checked > 0 && (await judge.isSmall(state, mustWin));
  if (isLeaf && mustWin) return LEAF_OUTCOMES.indexOf("win");
  if (!isLeaf && !mustWin && predictor && (predictor.chanceOfPassing(state, 1) ?? 0) <= LIKELY_WIN)
    return LEAF_OUTCOMES.length + (await quietMove(proving, predictor, state));

  const goal = { ...settings.goal, weak: !session.game.cycles, valueOnly: isLeaf };
  const { bounds, move } = await session.coordinator.solve(state, goal, search, mustWin ? WON : UNKNOWN);
  if (!isOutcomeKnown(bounds)) stopped();
  if (bounds.max < 0) refuseFalseBook();
  return isLeaf ? LEAF_OUTCOMES.indexOf(bounds.min > 0 ? "win" : "draw") : LEAF_OUTCOMES.length + (move ?? stopped());
}

export async function proveOutline(
  session: Session,
  position: Position,
  settings: Settings,
  { maxPositions, leafNodes = LEAF_NODES, write }: Partial<OutlineOptions>,
): Promise<Outline> {
  const game = requireLineGame(session.game, "outline");
  const limit = recordLimit(game, maxPositions, OUTLINE);
  const proving = await beginProof(session, position, settings);
  const { search, claim } = proving;
  const writer = await CompactWriter.begin(OUTLINE, claim, write);
  const judge = new LeafJudge(proving, leafNodes);
  let leaves = 0;
  const build = async (prover: Player): Promise<void> => {
    const check = new OutlineCheck(game, position.state as Uint8Array, prover, claim.outcome !== "draw");
    await writer.beginWalk(check);
    while (check.checked < check.met) {
      await writer.addRecords(check, [[await recordOf(proving, judge, check)]]);
      if (writer.positions + check.met - check.checked > limit)
        throw new ArbreError("TOO_LARGE", `the outline has more than ${limit} positions: raise \`leafNodes\``);
    }
    leaves += check.leaves.length;
  };
  await buildStrategies(proving, () => ({ positions: writer.positions }), build).finally(() => judge.close());
  return { ...(await writer.end()), leaves, nodes: search.nodes, seconds: search.seconds };
}
