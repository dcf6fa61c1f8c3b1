// Builds an outline from the top down. The verifier checks each record, and says which positions come next.

import { ArbreError, requireInteger } from "../../errors.js";
import { Search } from "../../parallel/coordinator/search.js";
import { type State, stateAfter } from "../../rules/games/game.js";
import type { Position } from "../../rules/notation/position.js";
import { isOutcomeKnown } from "../../rules/values/next-bound.js";
import { type Bounds, UNKNOWN, WIN } from "../../rules/values/value.js";
import { proversOf } from "../../verifier/claim.js";
import { NumberReader, OUTLINE, type Outline } from "../../verifier/compact-file.js";
import { LEAF_OUTCOMES, OutlineCheck } from "../../verifier/outline-check.js";
import { breathe } from "../../waiting.js";
import type { Progress } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { CompactWriter, encodeNumbers } from "./compact-writer.js";
import { LeafJudge } from "./leaf-judge.js";
import type { OutlineOptions } from "./options.js";
import { findClaim, recordLimit, requireLineGame, stopped } from "./subject.js";

const LEAF_NODES = 1e6;
const WON: Bounds = { min: 1, max: WIN };

/** Decides the record of each position where the prover is to move. */
class OutlineBuilder {
  constructor(
    private readonly session: Session,
    private readonly settings: Settings,
    private readonly search: Search,
    private readonly judge: LeafJudge,
  ) {}

  async recordOf(state: State, check: OutlineCheck): Promise<number> {
    const { game, prover, mustWin } = check;
    await breathe();
    if (this.search.isStopped) stopped();
    const board = state as Uint8Array;
    const win = game.moves(board).find((move) => game.result(stateAfter(game, board, move)) === prover);
    if (win !== undefined) return LEAF_OUTCOMES.length + win;
    // The first position is no leaf, or the outline would only repeat its claim.
    const isLeaf = check.checked > 0 && (await this.judge.isSmall(state, mustWin));
    if (isLeaf && mustWin) return LEAF_OUTCOMES.indexOf("win");

    const goal = { ...this.settings.goal, weak: !this.session.game.cycles, valueOnly: isLeaf };
    const known = { bounds: mustWin ? WON : UNKNOWN };
    const { bounds, move } = await this.session.coordinator.complete(state, known, goal, this.search);
    this.search.outlooks.delete(state);
    if (!isOutcomeKnown(bounds)) stopped();
    if (bounds.max < 0) throw new ArbreError("CHECK_FAILED", "a book is false: a move that it calls safe loses");
    return isLeaf ? LEAF_OUTCOMES.indexOf(bounds.min > 0 ? "win" : "draw") : LEAF_OUTCOMES.length + (move ?? stopped());
  }
}

export async function proveOutline(
  session: Session,
  position: Position,
  settings: Settings,
  { maxPositions, leafNodes = LEAF_NODES, write }: Partial<OutlineOptions>,
): Promise<Outline> {
  const game = requireLineGame(session.game, "--outline");
  const limit = recordLimit(game, maxPositions, OUTLINE);
  requireInteger("--leaf-nodes", leafNodes, 1, Number.MAX_SAFE_INTEGER);
  const search = new Search(position.state, settings.token);
  await search.excluding(session.pool.whenReady());
  const { claim } = await session.run(search, settings.limits, settings, () =>
    findClaim(session, position, settings, search),
  );

  const writer = new CompactWriter(OUTLINE, claim, write);
  const judge = new LeafJudge(session, settings, search, leafNodes);
  const builder = new OutlineBuilder(session, settings, search, judge);
  const records: number[] = [];
  let leaves = 0;
  const onProgress = (progress: Progress): void => settings.onProgress?.({ ...progress, positions: records.length });
  const build = async (): Promise<void> => {
    for (const prover of proversOf(claim)) {
      const check = new OutlineCheck(game, position.state as Uint8Array, prover, claim.outcome !== "draw");
      for (check.begin(); check.checked < check.met; ) {
        const [state] = check.waiting();
        records.push(await builder.recordOf(state, check));
        check.step(new NumberReader(encodeNumbers(records.slice(-1))));
        if (records.length + check.met - check.checked > limit)
          throw new ArbreError("TOO_LARGE", `the outline has more than ${limit} positions: raise --leaf-nodes`);
      }
      leaves += check.leaves.length;
    }
  };
  await session.run(search, settings.limits, { ...settings, onProgress }, build).finally(() => judge.close());
  await writer.begin();
  await writer.add(encodeNumbers(records));
  return { ...(await writer.end(records.length)), leaves, nodes: search.nodes, seconds: search.seconds };
}
