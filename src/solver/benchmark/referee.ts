import { ArbreError } from "../../errors.js";
import { differenceFrom } from "../calls/check.js";
import type { Result } from "../session/result.js";
import type { SuiteRow } from "./suites.js";

function wrong({ line, position }: SuiteRow, reason: string): ArbreError {
  return new ArbreError("CHECK_FAILED", `the benchmark failed on line ${line} (${position.text}): ${reason}`);
}

/** What a contestant found of one position. */
export type Claimed = Pick<Result, "toMove" | "outcome" | "exact" | "plies" | "score" | "nodes"> & { visited?: number };

/** Checks every answer against the suite, and against the first answer given. */
export class Referee {
  private readonly first: Claimed[] = [];

  constructor(
    private readonly rows: readonly SuiteRow[],
    private readonly weak: boolean,
    private readonly allowsUnfinished: boolean,
  ) {}

  judge(results: readonly Claimed[]): void {
    for (const [index, result] of results.entries()) {
      const row = this.rows[index];
      const weak = this.weak || result.visited !== undefined;
      const isFinished = weak ? result.outcome !== "unknown" : result.exact;
      if (!isFinished && this.allowsUnfinished) continue;
      if (!isFinished) throw wrong(row, "it could not be solved; `time` measures throughput alone");
      const difference = row.label && differenceFrom(row.label, result, weak);
      if (difference) throw wrong(row, difference);
      const first = this.first[index] ?? result;
      this.first[index] = first.exact ? first : result;
      const [then, now] = [first, result].map(
        ({ outcome, plies }) => `${outcome}${plies && first.exact && result.exact ? ` in ${plies}` : ""}`,
      );
      if (then !== now) throw wrong(row, `one run found a ${then}, and another a ${now}`);
    }
  }

  judgePeer(scores: readonly number[]): void {
    for (const [index, score] of scores.entries()) {
      const ours = this.first[index];
      if (differenceFrom({ score }, ours, this.weak || ours.score === null)) {
        throw wrong(this.rows[index], `the peer says ${score}, and arbre ${ours.score ?? ours.outcome}`);
      }
    }
  }
}
