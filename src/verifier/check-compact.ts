// Checks a proof of version 2, or an outline, from the rules alone.

import { ArbreError } from "../errors.js";
import type { Game } from "../rules/games/game.js";
import { LineGame } from "../rules/games/line-game.js";
import { breathe } from "../waiting.js";
import { type Claim, flaw, proversOf, refuseFile, rootOf } from "./claim.js";
import { COMPACT, type CompactFile, type Format, maxRecords, OUTLINE } from "./compact-file.js";
import { OutlineCheck } from "./outline-check.js";
import { type Answer, RecordCheck } from "./record-check.js";
import type { Walk } from "./walk.js";

const RECORDS_PER_BREATH = 4096;

/** Hears of a strategy as its check begins, and gives what is to hear of each record and where it lies. */
export type Listener = (check: RecordCheck, first: Answer) => (answers: Answer[], offset: number) => void;

/** Takes a walk through each strategy. `begin` starts one, and gives what takes its steps. */
async function checkWalks<Check extends Walk>(
  format: Format,
  Check: new (...subject: ConstructorParameters<typeof Walk>) => Check,
  game: Game,
  claim: Claim,
  file: CompactFile,
  begin: (check: Check) => () => void,
): Promise<number> {
  if (!(game instanceof LineGame)) refuseFile("is a compact proof, but not of a line game");
  const root = rootOf(game, claim) as Uint8Array;
  const limit = maxRecords(game.cells, format);
  let records = 0;
  for (const prover of proversOf(claim)) {
    const check = new Check(game, root, prover, claim.outcome !== "draw");
    await file.untilRecord();
    const step = begin(check);
    while (check.checked < check.met) {
      if (check.checked % RECORDS_PER_BREATH === 0) await breathe();
      if (!file.hasRecord) await file.untilRecord();
      if (Math.max(file.records ?? 0, records + check.met) > limit)
        throw new ArbreError(
          "TOO_LARGE",
          `the ${format === OUTLINE ? "outline" : "proof"} has more than ${limit} positions, the limit on this board`,
        );
      step();
    }
    records += check.met;
  }
  await file.whole;
  if (!file.isAtEnd) flaw("its records go on after its strategy has ended");
  if (records !== file.records) flaw(`it has ${records} records, and says that it has ${file.records}`);
  return records;
}

/** Returns the number of records, or throws at the first flaw. */
export function checkCompact(game: Game, claim: Claim, file: CompactFile, listener?: Listener): Promise<number> {
  return checkWalks(COMPACT, RecordCheck, game, claim, file, (check) => {
    const first = check.begin(file);
    const onRecord = listener?.(check, first);
    return () => {
      const { offset } = file;
      const answers = check.step(file);
      onRecord?.(answers, offset);
    };
  });
}

/** Returns the strategies, each with its leaves, or throws at the first flaw. */
export async function checkOutline(game: Game, claim: Claim, file: CompactFile): Promise<OutlineCheck[]> {
  const checks: OutlineCheck[] = [];
  await checkWalks(OUTLINE, OutlineCheck, game, claim, file, (check) => {
    checks.push(check);
    check.begin();
    return () => check.step(file);
  });
  return checks;
}
