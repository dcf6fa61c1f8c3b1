import type { LineRules } from "../../rules/games/grid.js";
import { EMPTY, type LineGame } from "../../rules/games/line-game.js";
import { PlyScale, ScoreScale } from "../../rules/values/score-scale.js";
import type { Bounds } from "../../rules/values/value.js";
import { Budget, NO_NODES } from "../budget.js";
import type { Engine } from "../engine.js";
import { allocateShared } from "../memory.js";
import { constantsFor, OPEN, type Tuning, tuningFor } from "./constants.js";
import { isPredicted, writeGeometry } from "./geometry.js";
import {
  bitOf,
  JOURNAL_BYTES,
  type Layout,
  type LayoutTuning,
  MOVE_SCORES,
  planLayout,
  SCRATCH_BYTES,
  WEIGHT_ROWS,
} from "./layout.js";
import { type Kernels, specialise } from "./specialise.js";

const NODES_PER_GRANT = 1024;
/** More than any hunt could spend. */
const MAX_EFFORT = 100;
/** Cheaper results take longer to send and store than they save. */
const LEAST_JOURNAL_NODES = 128;

export interface KernelPlan {
  readonly kind: "kernel";
  readonly module: WebAssembly.Module;
  readonly rules: LineRules;
  readonly layout: Layout;
  readonly sharesWork: boolean;
}

export interface SharedKernel extends KernelPlan {
  readonly memory: WebAssembly.Memory;
  readonly banks: readonly WebAssembly.Memory[];
}

export interface KernelExports {
  useThread(workspace: number, scratch: number, journal: number, localTable: number): void;
  childBytes(): number;
  test(bound: number): number;
  testByHunt(bound: number, effort: number): number;
  scoreMoves(bound: number): void;
  logOdds(bound: number): number;
  expectedWork(bound: number): number;
  weightRows(): number;
  remember(bound: number, verdict: number): void;
  beginJournal(leastNodes: number): void;
  endJournal(): number;
  rememberJournal(bytes: number): void;
  returnNodes(): number;
  tableProbes(): number;
  tableHits(): number;
}

export function planKernel(
  kernels: Kernels,
  rules: LineRules,
  threads: number,
  tableBytes: number,
  tuning?: Partial<Tuning> & LayoutTuning,
): KernelPlan {
  const layout = planLayout(rules, threads, tableBytes, tuning);
  const tuned = { ...tuningFor(rules, threads), ...tuning };
  const module = specialise(kernels(layout.build), constantsFor(rules, layout, tuned));
  return { kind: "kernel", module, rules, layout, sharesWork: tuned.sharing };
}

export function shareKernel(plan: KernelPlan): SharedKernel {
  const memory = allocateShared(plan.layout.totalBytes);
  writeGeometry(plan.rules, plan.layout, new Uint8Array(memory.buffer, 0, plan.layout.firstThread));
  const banks = Array.from({ length: plan.layout.banks }, () => allocateShared(plan.layout.bankBytes));
  return { ...plan, memory, banks };
}

/** One thread's kernel, linked to a copy over each bank. */
function instantiate({ module, memory, banks }: SharedKernel, grantNodes: () => number): KernelExports {
  const table = new WebAssembly.Table({ element: "anyfunc", initial: 1 });
  const over = (own: WebAssembly.Memory): WebAssembly.Exports =>
    new WebAssembly.Instance(module, { env: { memory: own, table }, budget: { grantNodes } }).exports;
  for (const { touchOwnBank, readOwnBank, writeOwnBank } of banks.map(over)) {
    for (const entryPoint of [touchOwnBank, readOwnBank, writeOwnBank]) table.grow(1, entryPoint);
  }
  return over(memory) as unknown as KernelExports;
}

/** The WebAssembly kernel as an Engine. Each thread has its own, over the same memory. */
export class KernelEngine implements Engine {
  readonly taskNodes = 65_536;
  readonly sharesWork: boolean;
  readonly hunts: boolean;
  protected readonly kernel: KernelExports;
  private readonly boards: Int32Array;
  private readonly moveScores: Int32Array;
  private readonly journal: Uint8Array;
  private readonly bits: Uint8Array;
  private budget = NO_NODES;

  constructor(
    private readonly game: LineGame,
    shared: SharedKernel,
    thread: number,
  ) {
    const { memory, layout } = shared;
    this.sharesWork = shared.sharesWork;
    this.hunts = game.rules.slices !== undefined && !game.rules.misere;
    this.kernel = instantiate(shared, () => this.budget.grant(NODES_PER_GRANT));
    if (this.kernel.childBytes() > layout.childBytes || this.kernel.weightRows() !== WEIGHT_ROWS) {
      throw new Error("layout.ts does not fit the kernel");
    }
    const workspace = layout.firstThread + thread * layout.threadBytes;
    const scratch = workspace + layout.workspaceBytes;
    const journal = scratch + SCRATCH_BYTES;
    this.kernel.useThread(workspace, scratch, journal, journal + JOURNAL_BYTES);
    this.journal = new Uint8Array(memory.buffer, journal, JOURNAL_BYTES);
    this.moveScores = new Int32Array(memory.buffer, workspace + MOVE_SCORES, 128);
    this.boards = new Int32Array(memory.buffer, workspace, 8);
    this.bits = Uint8Array.from({ length: game.cells }, (_, cell) => bitOf(game.rules, cell, layout.stride));
  }

  orderedMoves(state: Uint8Array, bound: number): number[] {
    // The look-ahead limits itself.
    this.budget = new Budget();
    this.kernel.scoreMoves(this.load(state).scoreAtLeast(bound));
    this.kernel.returnNodes();
    const scoreOf = (move: number): number => this.moveScores[this.bits[this.game.cellOf(state, move)]];
    return this.game.moves(state).sort((a, b) => scoreOf(b) - scoreOf(a));
  }

  chanceOfPassing(state: Uint8Array, bound: number): number | undefined {
    const logOdds = this.kernel.logOdds(this.load(state).scoreAtLeast(bound));
    // Exactly 0 comes of rules that the predictor does not serve, or of weights that are not loaded yet.
    return Math.abs(logOdds) > 0 ? 1 / (1 + Math.exp(-logOdds)) : undefined;
  }

  expectedNodes(state: Uint8Array, bound: number): number | undefined {
    if (!isPredicted(this.game.rules)) return undefined;
    return 2 ** this.kernel.expectedWork(this.load(state).scoreAtLeast(bound));
  }

  test(state: Uint8Array, bound: number, budget: Budget): Bounds {
    return this.ask(state, bound, budget, this.kernel.test);
  }

  hunt(state: Uint8Array, bound: number, budget: Budget): Bounds {
    return this.ask(state, bound, budget, (score) => {
      let verdict = OPEN;
      for (let effort = 0; effort <= MAX_EFFORT && verdict === OPEN; effort++) {
        verdict = this.kernel.testByHunt(score, effort);
        budget.refund(this.kernel.returnNodes());
        if (budget.isSpent) break;
      }
      return verdict;
    });
  }

  remember(state: Uint8Array, bounds: Bounds): void {
    const scale = this.load(state);
    const { min, max } = scale.scoresWithin(bounds);
    if (min > scale.range.min) this.kernel.remember(min, min);
    if (max < scale.range.max) this.kernel.remember(max + 1, max);
    this.kernel.returnNodes();
  }

  beginJournal(): void {
    this.kernel.beginJournal(LEAST_JOURNAL_NODES);
  }

  endJournal(): Uint8Array {
    return this.journal.slice(0, this.kernel.endJournal());
  }

  rememberJournal(journal: Uint8Array): void {
    if (journal.length > JOURNAL_BYTES) return;
    this.journal.set(journal);
    this.kernel.rememberJournal(journal.length);
  }

  tableUse(): { probes: number; hits: number } {
    return { probes: this.kernel.tableProbes(), hits: this.kernel.tableHits() };
  }

  private ask(state: Uint8Array, bound: number, budget: Budget, verdictOn: (score: number) => number): Bounds {
    const scale = this.load(state);
    const score = scale.scoreAtLeast(bound);
    let { min, max } = scale.range;
    if (min < score && score <= max) {
      this.budget = budget;
      const verdict = verdictOn(score);
      budget.refund(this.kernel.returnNodes());
      if (verdict >= score) min = verdict;
      else if (verdict !== OPEN) max = verdict;
    }
    return scale.valuesWithin({ min, max });
  }

  /** Hands the kernel a position, and returns the scale on which it is scored. */
  protected load(state: Uint8Array): ScoreScale {
    const { boards, bits } = this;
    const mover = state[bits.length];
    let empties = 0;
    for (let word = 0; word < boards.length; word++) boards[word] = 0;
    for (let cell = 0; cell < bits.length; cell++) {
      if (state[cell] === EMPTY) empties++;
      else boards[(state[cell] === mover ? 0 : 4) + (bits[cell] >> 5)] |= 1 << bits[cell];
    }
    return this.game.rules.popout ? new PlyScale() : new ScoreScale(empties, this.game.rules.misere);
  }
}
