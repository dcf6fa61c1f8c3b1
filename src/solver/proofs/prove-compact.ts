// Builds a compact proof a round at a time. The threads make the records, and the verifier, which
// checks each before it is written, says which positions come next.

import { Budget } from "../../engines/budget.js";
import { type Oracle, RecordMaker, type RecordsWanted } from "../../engines/witnesses/records.js";
import { runAlone } from "../../parallel/coordinator/unsplit-task.js";
import type { Player } from "../../rules/games/game.js";
import { EMPTY, type LineGame } from "../../rules/games/line-game.js";
import type { Position } from "../../rules/notation/position.js";
import { exactly, pliesOf } from "../../rules/values/value.js";
import { COMPACT, type CompactProof, MISERE_COMPACT } from "../../verifier/compact-file.js";
import { RecordCheck } from "../../verifier/record-check.js";
import { breathe, StopToken } from "../../waiting.js";
import { solveInOrder } from "../calls/in-order.js";
import { host } from "../session/host.js";
import type { Progress } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { CompactWriter, type WriteBytes } from "./compact-writer.js";
import { SizeWatch } from "./size-watch.js";
import {
  beginProof,
  buildStrategies,
  type Proving,
  recordLimit,
  requireLineGame,
  retrogradeValues,
  stopped,
} from "./subject.js";

const MARK_BYTES_PER_POSITION = 16;
const MIN_MARK_BYTES = 2 ** 16;
/** For a drawn game with cycles, whose rounds share their marks. */
const LASTING_MARK_BYTES = 2 ** 24;
/** The first positions take far longer than the rest, and tell nothing of the pace. */
const PACED_POSITIONS = 5000;

function newMarks(positions: number): Uint8Array {
  if (!host.sharesMemory) return new Uint8Array(MIN_MARK_BYTES);
  return new Uint8Array(new SharedArrayBuffer(Math.max(MIN_MARK_BYTES, MARK_BYTES_PER_POSITION * positions)));
}

class CompactBuilder {
  private retrograde?: { oracle: Oracle; marks: Uint8Array };

  constructor(
    private readonly proving: Proving,
    private readonly game: LineGame,
    private readonly writer: CompactWriter,
    private readonly watch: SizeWatch,
  ) {}

  readonly addStrategy = async (prover: Player): Promise<void> => {
    const { game, watch, writer } = this;
    const { search, value } = this.proving;
    const root = search.subject as Uint8Array;
    const check = new RecordCheck(game, root, prover, value > 0);
    const before = writer.positions;
    if (game.rules.popout && value === 0) await this.analyseRetrograde();
    const begins = game.toMove(root) === prover;
    const first = begins ? await this.make({ states: [root], prover, bound: value, marks: newMarks(1) }) : [];
    await writer.beginWalk(check, first.flat());

    const plies = game.rules.popout ? pliesOf(value) : Math.min(pliesOf(value), game.count(root, EMPTY));
    for (let ply = begins ? 2 : 1, lastSize = 1; check.checked < check.met; ply += 2) {
      const size = check.met - check.checked;
      if (!this.retrograde) watch.atRound(before + check.met, size, size / lastSize, Math.ceil((plies - ply) / 2));
      lastSize = size;
      // A win must come no later than was proven, or play could wander for ever.
      await this.addRound(check, { prover, bound: value > 0 ? value + ply : 0, marks: newMarks(size) });
    }
  };

  private async addRound(check: RecordCheck, wanted: Omit<RecordsWanted, "states">): Promise<void> {
    const make = (states: Uint8Array[], release: (taken: number) => void): Promise<number[][]> => {
      release(states.length);
      return this.make({ ...wanted, states });
    };
    await StopToken.during(undefined, async (token) => {
      for await (const records of solveInOrder(check.waiting(), () => 2 * this.proving.session.threads, make, token)) {
        await this.writer.addRecords(check, records);
        this.watch.requireRoom(this.writer.positions + check.met - check.checked);
      }
    });
  }

  private async make(input: RecordsWanted): Promise<number[][]> {
    const { session, search } = this.proving;
    const { retrograde } = this;
    if (!retrograde) return (await runAlone(session.dispatcher, search, "records", input)) ?? stopped();
    await breathe();
    if (search.isStopped) stopped();
    return (
      new RecordMaker(this.game, retrograde.oracle, { ...input, marks: retrograde.marks }, new Budget()).make() ??
      stopped()
    );
  }

  private async analyseRetrograde(): Promise<void> {
    const valueAt = await retrogradeValues(this.proving);
    const oracle: Oracle = {
      search: (state) => exactly(valueAt(state)),
      orderedMoves: (state) => this.game.moves(state as Uint8Array),
    };
    this.retrograde = { oracle, marks: new Uint8Array(LASTING_MARK_BYTES) };
  }
}

export async function proveCompactly(
  session: Session,
  position: Position,
  settings: Settings,
  { maxPositions, write }: { maxPositions?: number; write?: WriteBytes },
): Promise<CompactProof> {
  const game = requireLineGame(session.game, "compact");
  const limit = recordLimit(game, maxPositions);
  const watch = new SizeWatch(limit, maxPositions !== undefined, settings.notify);
  const expectedNodes = game.expectedNodes(position.state as Uint8Array);
  const proving = await beginProof(session, position, settings, (search) => watch.whileSolving(search, expectedNodes));
  const { search, claim } = proving;
  watch.afterSolving(search.nodes);

  const writer = await CompactWriter.begin(game.rules.misere ? MISERE_COMPACT : COMPACT, claim, write);
  const builder = new CompactBuilder(proving, game, writer, watch);
  const start = search.seconds;
  const soFar = (): Partial<Progress> => {
    const { positions } = writer;
    const secondsLeft = ((watch.estimate - positions) * (search.seconds - start)) / positions;
    if (positions < PACED_POSITIONS || !(secondsLeft > 0)) return { positions };
    // The size is more often overestimated than not.
    const secondsLeftRange = { min: secondsLeft / 10, max: secondsLeft * 3 };
    return { positions, secondsLeft, secondsLeftRange, fraction: search.seconds / (search.seconds + secondsLeft) };
  };
  await buildStrategies(proving, soFar, builder.addStrategy);
  return writer.end();
}
