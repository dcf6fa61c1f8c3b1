import type { LineRules } from "../../games/grid.js";
import { EMPTY, type LineGame } from "../../games/line-game.js";
import { ScoreScale } from "../../values/score-scale.js";
import type { Bounds } from "../../values/value.js";
import { type Budget, NO_NODES } from "../budget.js";
import type { Engine } from "../engine.js";
import { allocateShared } from "../memory.js";
import { constantsFor, OPEN, type Tuning, tuningFor, writeGeometry } from "./constants.js";
import { bitOf, type Layout, planLayout } from "./layout.js";
import { type Kernels, specialise } from "./specialise.js";

const NODES_PER_GRANT = 1024;

export interface KernelPlan {
  readonly kind: "kernel";
  readonly module: WebAssembly.Module;
  readonly rules: LineRules;
  readonly layout: Layout;
}

export interface SharedKernel extends KernelPlan {
  readonly memory: WebAssembly.Memory;
}

interface KernelExports {
  useThread(workspace: number, localTable: number): void;
  childBytes(): number;
  test(bound: number): number;
  rank(bit: number, bound: number): number;
  remember(bound: number, verdict: number): void;
  returnNodes(): number;
  tableProbes(): number;
  tableHits(): number;
}

export function planKernel(
  kernels: Kernels,
  rules: LineRules,
  threads: number,
  tableBytes: number,
  tuning?: Partial<Tuning>,
): KernelPlan {
  const layout = planLayout(rules, threads, tableBytes);
  const module = specialise(kernels(layout.boardBits), constantsFor(rules, layout, { ...tuningFor(rules), ...tuning }));
  return { kind: "kernel", module, rules, layout };
}

export function shareKernel(plan: KernelPlan): SharedKernel {
  const memory = allocateShared(plan.layout.totalBytes);
  writeGeometry(plan.rules, new Uint8Array(memory.buffer, 0, plan.layout.firstThread));
  return { ...plan, memory };
}

/** The WebAssembly kernel as an Engine. Only one thread at a time may search in a thread. */
export class KernelEngine implements Engine {
  readonly taskNodes = 65_536;
  private readonly kernel: KernelExports;
  private readonly boards: Int32Array;
  private readonly bits: Uint8Array;
  private budget = NO_NODES;

  constructor(
    private readonly game: LineGame,
    { module, memory, layout }: SharedKernel,
    thread: number,
  ) {
    const imports = { env: { memory }, budget: { grantNodes: () => this.budget.grant(NODES_PER_GRANT) } };
    this.kernel = new WebAssembly.Instance(module, imports).exports as unknown as KernelExports;
    if (this.kernel.childBytes() > layout.childBytes) throw new Error("layout.ts leaves too little room for a Child");
    const workspace = layout.firstThread + thread * layout.threadBytes;
    this.kernel.useThread(workspace, workspace + layout.workspaceBytes);
    this.boards = new Int32Array(memory.buffer, workspace, 8);
    this.bits = Uint8Array.from({ length: game.cells }, (_, cell) => bitOf(game.rules, cell));
  }

  orderedMoves(state: Uint8Array, bound: number): number[] {
    const score = this.load(state).scoreAtLeast(bound);
    const rank = (move: number): number => this.kernel.rank(this.bits[this.game.landing(state, move)], score);
    return this.game
      .moves(state)
      .map((move) => ({ move, rank: rank(move) }))
      .sort((a, b) => b.rank - a.rank)
      .map(({ move }) => move);
  }

  test(state: Uint8Array, bound: number, budget: Budget): Bounds {
    const scale = this.load(state);
    const score = scale.scoreAtLeast(bound);
    let { min, max } = scale.range;
    if (min < score && score <= max) {
      this.budget = budget;
      const verdict = this.kernel.test(score);
      budget.refund(this.kernel.returnNodes());
      if (verdict >= score) min = verdict;
      else if (verdict !== OPEN) max = verdict;
    }
    return { min: scale.valueOf(min), max: scale.valueOf(max) };
  }

  remember(state: Uint8Array, bounds: Bounds): void {
    const scale = this.load(state);
    const { min, max } = scale.scoresWithin(bounds);
    if (min > scale.range.min) this.kernel.remember(min, min);
    if (max < scale.range.max) this.kernel.remember(max + 1, max);
    this.kernel.returnNodes();
  }

  tableUse(): { probes: number; hits: number } {
    return { probes: this.kernel.tableProbes(), hits: this.kernel.tableHits() };
  }

  /** Hands the kernel a position, and returns the scale on which it is scored. */
  private load(state: Uint8Array): ScoreScale {
    const { boards, bits } = this;
    const mover = state[bits.length];
    let empties = 0;
    for (let word = 0; word < boards.length; word++) boards[word] = 0;
    for (let cell = 0; cell < bits.length; cell++) {
      if (state[cell] === EMPTY) empties++;
      else boards[(state[cell] === mover ? 0 : 4) + (bits[cell] >> 5)] |= 1 << bits[cell];
    }
    return new ScoreScale(empties, this.game.rules.misere);
  }
}
