// Checks a proof of version 2 from the rules alone.

import { ArbreError } from "../errors.js";
import type { Game } from "../rules/games/game.js";
import { LineGame } from "../rules/games/line-game.js";
import { breathe } from "../waiting.js";
import { type Claim, flaw, proversOf, refuseFile, rootOf } from "./claim.js";
import { type CompactFile, maxRecords } from "./compact-file.js";
import { type Answer, RecordCheck } from "./record-check.js";

const RECORDS_PER_BREATH = 4096;

/** Hears of a strategy as its check begins, and gives what is to hear of each record and where it lies. */
export type Listener = (check: RecordCheck, first: Answer) => (answers: Answer[], offset: number) => void;

/** Returns the number of records, or throws at the first flaw. */
export async function checkCompact(game: Game, claim: Claim, file: CompactFile, listener?: Listener): Promise<number> {
  if (!(game instanceof LineGame)) refuseFile("is a compact proof, but not of a line game");
  const root = rootOf(game, claim) as Uint8Array;
  const limit = maxRecords(game.cells);
  let records = 0;
  for (const prover of proversOf(claim)) {
    const check = new RecordCheck(game, root, prover, claim.outcome !== "draw");
    await file.untilRecord();
    const first = check.begin(file);
    const onRecord = listener?.(check, first);
    while (check.checked < check.met) {
      if (check.checked % RECORDS_PER_BREATH === 0) await breathe();
      if (!file.hasRecord) await file.untilRecord();
      if (Math.max(file.records ?? 0, records + check.met) > limit)
        throw new ArbreError("TOO_LARGE", `the proof has more than ${limit} positions, the limit on this board`);
      const { offset } = file;
      const answers = check.step(file);
      onRecord?.(answers, offset);
    }
    records += check.met;
  }
  await file.whole;
  if (!file.isAtEnd) flaw("its records go on after its strategy has ended");
  if (records !== file.records) flaw(`it has ${records} records, and says that it has ${file.records}`);
  return records;
}
