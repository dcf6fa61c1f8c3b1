// Builds an outline from the top down. The verifier checks each record, and says which positions come next.

import { isOutcomeKnown } from "../../engines/next-bound.js";
import { ArbreError } from "../../errors.js";
import { type Player, stateAfter } from "../../rules/games/game.js";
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
const WON: Bounds = { min: 1, max: WIN };

/** The record of a position where the prover is to move. */
async function recordOf(
  { session, settings, search }: Proving,
  judge: LeafJudge,
  check: OutlineCheck,
): Promise<number> {
  const { game, prover, mustWin } = check;
  const [state] = check.waiting();
  await breathe();
  if (search.isStopped) stopped();
  const win = game.moves(state).find((move) => game.result(stateAfter(game, state, move)) === prover);
  if (win !== undefined) return LEAF_OUTCOMES.length + win;
  // The first position is no leaf, or the outline would only repeat its claim.
  const isLeaf = check.checked > 0 && (await judge.isSmall(state, mustWin));
  if (isLeaf && mustWin) return LEAF_OUTCOMES.indexOf("win");

  const goal = { ...settings.goal, weak: !session.game.cycles, valueOnly: isLeaf };
  const { bounds, move } = await session.coordinator.solve(state, goal, search, mustWin ? WON : UNKNOWN);
  if (!isOutcomeKnown(bounds)) stopped();
  if (bounds.max < 0) throw new ArbreError("CHECK_FAILED", "a book is false: a move that it calls safe loses");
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
