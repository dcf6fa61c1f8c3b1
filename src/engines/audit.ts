// Checks the kernel's cut-offs where a real search makes them: a sample of the positions that each rule settles
// is solved by a second kernel, which has none of those rules.

import { EMPTY, FIRST, type LineGame, rivalOf, SECOND } from "../rules/games/line-game.js";
import { ScoreScale } from "../rules/values/score-scale.js";
import { decides } from "../rules/values/value.js";
import { Budget } from "./budget.js";
import { MOVER, ownerOf, RIVAL } from "./kernel-loader/boards.js";
import { KernelEngine } from "./kernel-loader/kernel-engine.js";
import { planKernel, shareKernel } from "./kernel-loader/shared-kernel.js";
import type { Kernels } from "./kernel-loader/specialise.js";
import { loadWeights } from "./shared-engine.js";

/** In the order of kernel/audit.ts. */
const RULES = [
  "no line left",
  "a win in three",
  "the pairing",
  "traps",
  "a shifted column",
  "refuted lines",
  "one claimed column",
  "the misère pairing",
  "the pairing's length",
  "avoidance",
  "idle moves",
  "dominated moves",
  "the breaker's game",
  "a chain",
  "the table",
  "a stored reason",
];

const TABLE_BYTES = 64 * 2 ** 20;
/** The second kernel has no reasons, symmetries or tight layout either, so that a fault in the keys is not common to both. */
export const WITHOUT_RULES = {
  usesRules: false,
  partitions: false,
  symmetryPlies: -1,
  prefersTight: false,
  adviceWork: 0,
};
/** Each rule, at each depth, earns this many nodes of checking for each node of the search. */
const EARNINGS = 0.25;
/** In nodes: what it takes to hand a position over, and the most that one may take. */
const CHECK = { overhead: 20, most: 300_000 };
/** A depth is given up once so many more of its positions were too large than were solved. */
const PATIENCE = 2;

/** The cut-offs of one rule, in positions with one number of empty cells. */
export interface Stratum {
  readonly rule: string;
  readonly emptyCells: number;
  seen: number;
  checked: number;
  tooLarge: number;
  nodes: number;
}

export interface FalseCutOff {
  readonly rule: string;
  readonly state: Uint8Array;
  /** The rule's claim, on the score of the side to move. */
  readonly claim: { min: number } | { max: number };
}

export class Auditor extends KernelEngine {
  checked = 0;
  readonly faults: FalseCutOff[] = [];
  /** By rule, and then by empty cells. */
  readonly strata: Stratum[][];
  private readonly plain: KernelEngine;
  /** Counts the nodes of all its searches. */
  private readonly work = new Budget();

  constructor(kernels: Kernels, game: LineGame, weights?: Uint8Array) {
    const [checked, plain] = [{ checked: true }, WITHOUT_RULES].map((tuning) =>
      shareKernel(planKernel(kernels, game.rules, 1, TABLE_BYTES, tuning)),
    );
    if (weights) for (const shared of [checked, plain]) loadWeights(shared, weights);
    super(game, checked, 0);
    this.plain = new KernelEngine(game, plain, 0);
    const empty = { seen: 0, checked: 0, tooLarge: 0, nodes: 0 };
    this.strata = RULES.map((rule) =>
      Array.from({ length: game.cells + 1 }, (_, emptyCells) => ({ rule, emptyCells, ...empty })),
    );
  }

  /** Searches a position as a solve would, for at most so many nodes. */
  auditSearch(state: Uint8Array, bound: number, nodes: number): void {
    this.search(state, bound, this.work.part({ nodes }));
  }

  protected override hearCutOff(rule: number, empties: number, bound: number, verdict: number): void {
    const stratum = this.strata[rule][empties];
    stratum.seen++;
    if (stratum.nodes > EARNINGS * this.work.nodes || stratum.tooLarge >= stratum.checked + PATIENCE) return;

    const isMinimum = verdict >= bound;
    const scale = new ScoreScale(empties, this.game.rules.misere);
    const state = this.shownState(empties);
    const budget = new Budget({ nodes: CHECK.most });
    const tested = isMinimum ? scale.valueOf(verdict) : scale.valueOf(verdict) + 1;
    const found = this.plain.search(state, tested, budget);
    stratum.nodes += CHECK.overhead + budget.nodes;
    if (!decides(found, tested)) return void stratum.tooLarge++;

    stratum.checked++;
    this.checked++;
    if (found.min >= tested !== isMinimum)
      this.faults.push({ rule: stratum.rule, state, claim: isMinimum ? { min: verdict } : { max: verdict } });
  }

  private shownState(empties: number): Uint8Array {
    const { cells } = this.game;
    const mover = (cells - empties) % 2 === 0 ? FIRST : SECOND;
    const stones = new Uint8Array(cells).map((_, cell) => {
      const owner = ownerOf(this.shown, cell);
      if (owner === MOVER) return mover;
      return owner === RIVAL ? rivalOf(mover) : EMPTY;
    });
    return this.game.setUp(stones, mover === FIRST ? "first" : "second");
  }
}
