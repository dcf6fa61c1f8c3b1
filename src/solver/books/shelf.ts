import { cellCount, type LineRules } from "../../rules/games/grid.js";
import { ScoreScale } from "../../rules/values/score-scale.js";
import { digitCount } from "./position-code.js";

export interface CompactRecord {
  readonly code: bigint;
  readonly score: number;
  /** A best move, in the image that the code is of. */
  readonly move: number;
}

/** The records of one ply of a compact book. Each is one number, all are of one width, and they are sorted. */
export class Shelf {
  readonly scale: ScoreScale;
  readonly width: number;
  private readonly scores: number;
  private readonly moves: number;

  constructor(
    private readonly rules: LineRules,
    readonly ply: number,
    readonly bytes: Uint8Array = new Uint8Array(),
  ) {
    this.scale = new ScoreScale(cellCount(rules) - ply, rules.misere);
    this.scores = this.scale.range.max - this.scale.range.min + 1;
    this.moves = rules.gravity ? rules.columns : cellCount(rules);
    const largest = 3n ** BigInt(digitCount(rules, ply)) * BigInt(this.scores * this.moves) - 1n;
    this.width = Math.ceil(largest.toString(16).length / 2);
  }

  get size(): number {
    return this.bytes.length / this.width;
  }

  at(index: number): CompactRecord {
    let number = 0n;
    for (let at = index * this.width; at < (index + 1) * this.width; at++)
      number = (number << 8n) | BigInt(this.bytes[at]);
    const verdicts = BigInt(this.scores * this.moves);
    const verdict = Number(number % verdicts);
    const score = Math.floor(verdict / this.moves) + this.scale.range.min;
    return { code: number / verdicts, score, move: verdict % this.moves };
  }

  /** A binary search. */
  find(code: bigint): CompactRecord | undefined {
    let low = 0;
    let high = this.size;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const record = this.at(middle);
      if (record.code === code) return record;
      if (record.code < code) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  /** A shelf with these records too. */
  with(more: readonly CompactRecord[]): Shelf {
    const old = Array.from({ length: this.size }, (_, index) => this.at(index));
    const byCode = new Map([...more, ...old].map((record) => [record.code, record]));
    const records = [...byCode.values()].sort((a, b) => (a.code < b.code ? -1 : 1));
    const bytes = new Uint8Array(records.length * this.width);
    for (const [index, { code, score, move }] of records.entries()) {
      const verdict = (score - this.scale.range.min) * this.moves + move;
      let number = code * BigInt(this.scores * this.moves) + BigInt(verdict);
      for (let at = (index + 1) * this.width - 1; number > 0n; at--, number >>= 8n) bytes[at] = Number(number & 255n);
    }
    return new Shelf(this.rules, this.ply, bytes);
  }
}
