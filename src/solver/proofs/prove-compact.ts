// Builds a proof of version 2 a round at a time. The threads make the records, and the verifier, which
// checks each before it is written, says which positions come next.

import { Budget } from "../../engines/budget.js";
import { type Oracle, RecordMaker, type RecordsWanted } from "../../engines/witnesses/records.js";
import { type Estimate, Search } from "../../parallel/coordinator/search.js";
import { runAlone } from "../../parallel/coordinator/whole-task.js";
import type { Player } from "../../rules/games/game.js";
import { EMPTY, type LineGame } from "../../rules/games/line-game.js";
import type { Position } from "../../rules/notation/position.js";
import { exactly, pliesOf } from "../../rules/values/value.js";
import { proversOf } from "../../verifier/claim.js";
import type { CompactProof } from "../../verifier/compact-file.js";
import { COMPACT, NumberReader } from "../../verifier/compact-file.js";
import { RecordCheck } from "../../verifier/record-check.js";
import { breathe, StopToken } from "../../waiting.js";
import { solveInOrder } from "../calls/in-order.js";
import { host } from "../session/host.js";
import type { Progress } from "../session/result.js";
import type { Session } from "../session/session.js";
import type { Settings } from "../session/settings.js";
import { CompactWriter, encodeNumbers, type WriteBytes } from "./compact-writer.js";
import { SizeWatch } from "./size-watch.js";
import { colouredValues, findClaim, recordLimit, requireLineGame, stopped } from "./subject.js";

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
  /** The records that have been written. */
  positions = 0;
  private colouring?: { oracle: Oracle; marks: Uint8Array };

  constructor(
    private readonly session: Session,
    private readonly game: LineGame,
    private readonly search: Search,
    private readonly writer: CompactWriter,
    private readonly watch: SizeWatch,
  ) {}

  /** @param value the least that the root is worth to the prover */
  async addStrategy(prover: Player, value: number): Promise<void> {
    const { game, search, watch } = this;
    const root = search.subject as Uint8Array;
    const check = new RecordCheck(game, root, prover, value > 0);
    const before = this.positions;
    if (game.rules.popout && value === 0) await this.colour();
    const begins = game.toMove(root) === prover;
    const first = begins ? await this.make({ states: [root], prover, bound: value, marks: newMarks(1) }) : [];
    const bytes = encodeNumbers(first.flat());
    check.begin(new NumberReader(bytes));
    await this.writer.add(bytes);

    const plies = game.rules.popout ? pliesOf(value) : Math.min(pliesOf(value), game.count(root, EMPTY));
    for (let ply = begins ? 2 : 1, lastSize = 1; check.checked < check.met; ply += 2) {
      const size = check.met - check.checked;
      if (!this.colouring) watch.atRound(before + check.met, size, size / lastSize, Math.ceil((plies - ply) / 2));
      lastSize = size;
      // A win must come no later than was proven, or play could wander for ever.
      await this.addRound(check, { prover, bound: value > 0 ? value + ply : 0, marks: newMarks(size) });
    }
  }

  private async addRound(check: RecordCheck, wanted: Omit<RecordsWanted, "states">): Promise<void> {
    const make = (states: Uint8Array[], release: (taken: number) => void): Promise<number[][]> => {
      release(states.length);
      return this.make({ ...wanted, states });
    };
    await StopToken.during(undefined, async (token) => {
      for await (const records of solveInOrder(check.waiting(), 2 * this.session.threads, make, token)) {
        const bytes = encodeNumbers(records.flat());
        const numbers = new NumberReader(bytes);
        for (const _ of records) check.step(numbers);
        this.positions += records.length;
        this.watch.requireRoom(this.positions + check.met - check.checked);
        await this.writer.add(bytes);
      }
    });
  }

  private async make(input: RecordsWanted): Promise<number[][]> {
    const { session, search, colouring } = this;
    if (!colouring)
      return (await runAlone(session.dispatcher, search, { kind: "records", input, limits: {} })) ?? stopped();
    await breathe();
    if (search.isStopped) stopped();
    return (
      new RecordMaker(this.game, colouring.oracle, { ...input, marks: colouring.marks }, new Budget()).make() ??
      stopped()
    );
  }

  private async colour(): Promise<void> {
    const valueAt = await colouredValues(this.session, this.search);
    const oracle: Oracle = {
      test: (state) => exactly(valueAt(state)),
      orderedMoves: (state) => this.game.moves(state as Uint8Array),
    };
    this.colouring = { oracle, marks: new Uint8Array(LASTING_MARK_BYTES) };
  }
}

export async function proveCompactly(
  session: Session,
  position: Position,
  settings: Settings,
  { maxPositions, write }: { maxPositions?: number; write?: WriteBytes },
): Promise<CompactProof> {
  const game = requireLineGame(session.game, "--compact");
  const limit = recordLimit(game, maxPositions);
  const watch = new SizeWatch(limit, maxPositions !== undefined, settings.notify);
  const search = new Search(position.state, settings.token);
  await search.excluding(session.pool.whenReady());

  const watchSolving = (progress: Progress): void => {
    watch.whileSolving(search, game.expectedNodes(position.state as Uint8Array));
    settings.onProgress?.(progress);
  };
  const { claim, bounds } = await session.run(search, settings.limits, { ...settings, onProgress: watchSolving }, () =>
    findClaim(session, position, settings, search),
  );
  watch.afterSolving(search.nodes);

  const writer = new CompactWriter(COMPACT, claim, write);
  const builder = new CompactBuilder(session, game, search, writer, watch);
  const start = search.seconds;
  const secondsLeft = (): Estimate | undefined => {
    const { positions } = builder;
    const likely = ((watch.estimate - positions) * (search.seconds - start)) / positions;
    // The size is more often overestimated than not.
    return positions < PACED_POSITIONS ? undefined : { min: likely / 10, likely, max: likely * 3 };
  };
  search.outlooks.set(position.state, { secondsLeft });
  const onProgress = (progress: Progress): void => settings.onProgress?.({ ...progress, positions: builder.positions });
  return session.run(search, settings.limits, { ...settings, onProgress }, async () => {
    await writer.begin();
    for (const prover of proversOf(claim)) await builder.addStrategy(prover, Math.max(bounds.min, -bounds.max));
    return writer.end(builder.positions);
  });
}
