// Builds an outline from the top down. The verifier checks each record, and says which positions come next.

import { ArbreError } from "../../errors.js";
import { type Player, stateAfter } from "../../rules/games/game.js";
import type { Position } from "../../rules/notation/position.js";
import { BOUNDED_OUTLINE, OUTLINE, type Outline } from "../../verifier/compact-file.js";
import { OutlineCheck, RECORDS } from "../../verifier/outline-check.js";
import { breathe } from "../../waiting.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { CompactWriter } from "./compact-writer.js";
import { LeafJudge } from "./leaf-judge.js";
import type { OutlineOptions } from "./options.js";
import { boundedOutlineOfDraw, type OutlineKind, outlineOfDraw, outlineOfWin } from "./outline-records.js";
import { beginProof, buildStrategies, type Proving, recordLimit, requireLineGame, stopped } from "./subject.js";

const LEAF_NODES = 1e6;
/** A draw that is expected to take this many nodes to solve would take long to outline with true outcomes. */
const LARGE_DRAW_NODES = 5e5;

function kindOf(proving: Proving, leafBounds: boolean): OutlineKind {
  if (proving.claim.outcome !== "draw") return outlineOfWin(proving);
  if (leafBounds) return boundedOutlineOfDraw(proving);
  const { session, settings, search } = proving;
  if (!session.game.cycles && (session.game.expectedNodes?.(search.subject) ?? 0) > LARGE_DRAW_NODES)
    settings.notify("it is a draw, whose outline is far quicker with `leafBounds`");
  return outlineOfDraw(proving);
}

/** The record of the next position where the prover is to move. */
async function nextRecord(check: OutlineCheck, kind: OutlineKind, judge: LeafJudge): Promise<number> {
  const { game, prover } = check;
  const [state] = check.waiting();
  const win = game.moves(state).find((move) => game.result(stateAfter(game, state, move)) === prover);
  if (win !== undefined) return RECORDS.firstMove + win;
  // The first position is no leaf, or the outline would only repeat its claim.
  const isLeaf = check.checked > 0 && (await judge.isSmall(state, kind.leafClaim));
  return isLeaf ? kind.leafRecordAt(state) : RECORDS.firstMove + (await kind.moveAt(state));
}

export async function proveOutline(
  session: Session,
  position: Position,
  settings: Settings,
  { maxPositions, leafNodes = LEAF_NODES, leafBounds = false, write }: Partial<OutlineOptions>,
): Promise<Outline> {
  const game = requireLineGame(session.game, "outline");
  const limit = recordLimit(game, maxPositions, OUTLINE);
  const proving = await beginProof(session, position, settings);
  const { search, claim } = proving;
  const kind = kindOf(proving, leafBounds);
  const format = kind.leafClaim === "draw-or-win" ? BOUNDED_OUTLINE : OUTLINE;
  const writer = await CompactWriter.begin(format, claim, write);
  const judge = new LeafJudge(proving, leafNodes);
  let leaves = 0;
  const build = async (prover: Player): Promise<void> => {
    const check = new OutlineCheck(game, position.state as Uint8Array, prover, claim.outcome !== "draw");
    await writer.beginWalk(check);
    while (check.checked < check.met) {
      await breathe();
      if (search.isStopped) stopped();
      await writer.addRecords(check, [[await nextRecord(check, kind, judge)]]);
      if (writer.positions + check.met - check.checked > limit)
        throw new ArbreError("TOO_LARGE", `the outline has more than ${limit} positions: raise \`leafNodes\``);
    }
    leaves += check.leaves.length;
  };
  await buildStrategies(proving, () => ({ positions: writer.positions }), build).finally(() => judge.close());
  return { ...(await writer.end()), leaves, nodes: search.nodes, seconds: search.seconds };
}
