import type { MoveVerdict, RowResult } from "./session/result.js";

const VERDICTS = ["best", "slower", "mistake", "blunder", "illegal", "unknown"] as const;

interface Tally extends Record<MoveVerdict, number> {
  /** The share of the known verdicts that kept the outcome; null if none is known. */
  accuracy: number | null;
}

export interface Summary extends Tally {
  rows: number;
  /** By the moves that had been played before, in order. The ply is null where a position does not tell. */
  byPly: (Tally & { ply: number | null; rows: number })[];
}

function tallyOf(counts: readonly number[]): Tally {
  const named = Object.fromEntries(VERDICTS.map((verdict, index) => [verdict, counts[index]])) as unknown as Tally;
  const known = counts.reduce((total, count) => total + count) - named.unknown;
  return { ...named, accuracy: known > 0 ? (named.best + named.slower) / known : null };
}

/** Adds up the results of a batch with `judge` or `review`. */
export class Scorecard {
  /** In the order of a table's columns. */
  static readonly verdicts = VERDICTS;
  #rows = 0;
  readonly #counts = new Map<number | null, number[]>();

  /** A bad row has no result, and counts for nothing. */
  add(result: RowResult["result"]): void {
    if (!result) return;
    this.#rows++;
    if (result.verdict) this.#count(result.ply ?? null, result.verdict);
    for (const { ply, verdict } of result.review ?? []) this.#count(ply - 1, verdict);
  }

  get summary(): Summary {
    const plies = [...this.#counts].sort(([a], [b]) => (a ?? Infinity) - (b ?? Infinity));
    const totals = VERDICTS.map((_, index) => plies.reduce((total, [, counts]) => total + counts[index], 0));
    const byPly = plies.map(([ply, counts]) => ({ ply, rows: counts.reduce((a, b) => a + b), ...tallyOf(counts) }));
    return { rows: this.#rows, ...tallyOf(totals), byPly };
  }

  #count(ply: number | null, verdict: MoveVerdict): void {
    const counts = this.#counts.get(ply) ?? VERDICTS.map(() => 0);
    counts[VERDICTS.indexOf(verdict)]++;
    this.#counts.set(ply, counts);
  }
}
