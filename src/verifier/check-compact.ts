// Checks a compact proof, or an outline, from the rules alone.

import { ArbreError } from "../errors.js";
import type { Game } from "../rules/games/game.js";
import { LineGame } from "../rules/games/line-game.js";
import { breathe } from "../waiting.js";
import { type Claim, flaw, proversOf, refuseFile, rootOf } from "./claim.js";
import { type CompactFile, type Format, isOutline, maxRecords } from "./compact-file.js";
import { OutlineCheck } from "./outline-check.js";
import { type Answer, RecordCheck } from "./record-check.js";

const RECORDS_PER_BREATH = 4096;

/** Hears of a strategy as its check begins, and gives what is to hear of each record and where it lies. */
export type Listener = (check: RecordCheck, first: Answer) => (answers: Answer[], offset: number) => void;

/** Walks each strategy, and gives those of an outline, which have their leaves. It throws at the first flaw. */
export async function checkWalks(
  game: Game,
  claim: Claim,
  format: Format,
  file: CompactFile,
  listener?: Listener,
): Promise<OutlineCheck[]> {
  if (!(game instanceof LineGame)) refuseFile("is a compact proof, but not of a line game");
  const root = rootOf(game, claim) as Uint8Array;
  const limit = maxRecords(game.cells, format);
  const [name, Check] = isOutline(format) ? ["outline", OutlineCheck] : ["proof", RecordCheck];
  const outlines = [];
  let records = 0;
  for (const prover of proversOf(claim)) {
    const check = new Check(game, root, prover, claim.outcome !== "draw");
    check.version = format.version;
    await file.untilRecord();
    const first = check.begin(file);
    const onRecord = first && listener?.(check as RecordCheck, first);
    while (check.checked < check.met) {
      if (check.checked % RECORDS_PER_BREATH === 0) await breathe();
      if (!file.hasRecord) await file.untilRecord();
      if (Math.max(file.records ?? 0, records + check.met) > limit)
        throw new ArbreError("TOO_LARGE", `the ${name} has more than ${limit} positions, the limit on this board`);
      const { offset } = file;
      const answers = check.step(file);
      if (answers) onRecord?.(answers, offset);
    }
    records += check.met;
    if (check instanceof OutlineCheck) outlines.push(check);
  }
  await file.whole;
  if (!file.isAtEnd) flaw("its records go on after its strategy has ended");
  if (records !== file.records) flaw(`it has ${records} records, and says that it has ${file.records}`);
  return outlines;
}
