// A kernel for one set of rules: its code, the memory that its threads share, and each thread's instance.

import { ArbreError } from "../../errors.js";
import type { LineRules } from "../../rules/games/grid.js";
import { allocateShared } from "../memory.js";
import { lowerRulesOf } from "./adviser.js";
import { constantsFor, type Tuning, tuningFor } from "./constants.js";
import { writeGeometry } from "./geometry.js";
import { type Layout, type LayoutTuning, planLayout } from "./layout.js";
import { type Kernels, specialise } from "./specialise.js";

/** An adviser has one of its own, and so on. Each takes a memory, and beyond the third they would have little to do. */
const MOST_ADVISERS = 3;
const ADVISER_TABLE = { share: 1 / 8, min: 2 ** 16, max: 2 ** 28 };

export interface KernelPlan {
  readonly kind: "kernel";
  readonly module: WebAssembly.Module;
  readonly rules: LineRules;
  readonly layout: Layout;
  readonly sharesWork: boolean;
  readonly adviser?: KernelPlan;
}

export interface SharedKernel extends KernelPlan {
  readonly memory: WebAssembly.Memory;
  readonly banks: readonly WebAssembly.Memory[];
  readonly adviser?: SharedKernel;
}

export interface KernelExports {
  useThread(
    thread: number,
    workspace: number,
    scratch: number,
    entry: number,
    ownTable: number,
    reasonBuckets: number,
  ): void;
  childBytes(): number;
  search(bound: number): number;
  vary(seed: number): void;
  searchThreatSpace(bound: number, effort: number): number;
  scoreMoves(bound: number, leastWork: number): void;
  logOdds(bound: number): number;
  expectedWork(bound: number): number;
  weightRows(): number;
  remember(bound: number, verdict: number): void;
  entryBytes(): number;
  readEntry(leastWork: number): number;
  rememberEntry(): void;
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
  advisers = MOST_ADVISERS,
): KernelPlan {
  const layout = planLayout(rules, threads, tableBytes, tuning);
  const tuned = { ...tuningFor(rules, threads), ...tuning };
  const module = specialise(kernels(layout.build), constantsFor(rules, layout, tuned));
  const lower = advisers > 0 && tuned.adviceWork > 0 ? lowerRulesOf(rules) : undefined;
  const { share, min, max } = ADVISER_TABLE;
  const adviserBytes = Math.min(Math.max(Math.floor(share * tableBytes), min), max);
  const adviser = lower && planKernel(kernels, lower, threads, adviserBytes, tuning, advisers - 1);
  return { kind: "kernel", module, rules, layout, sharesWork: tuned.sharing, adviser };
}

/** Where there is no address space for an adviser, the search does without. */
function shareAdviser({ adviser }: KernelPlan): SharedKernel | undefined {
  try {
    return adviser && shareKernel(adviser);
  } catch (error) {
    if (error instanceof ArbreError) return undefined;
    throw error;
  }
}

export function shareKernel(plan: KernelPlan): SharedKernel {
  const memory = allocateShared(plan.layout.totalBytes);
  writeGeometry(plan.rules, plan.layout, new Uint8Array(memory.buffer, 0, plan.layout.firstThread));
  const banks = Array.from({ length: plan.layout.banks }, () => allocateShared(plan.layout.bankBytes));
  return { ...plan, memory, banks, adviser: shareAdviser(plan) };
}

/** What a kernel asks of its host. The kernel's files of these names describe them. */
interface Imports {
  readonly budget: { grantNodes(): number };
  readonly advice: { askAdviser(bound: number, nodes: number): number };
  readonly audit: { reportCutOff(rule: number, empties: number, bound: number, verdict: number): void };
}

/** One thread's kernel, linked to a copy over each bank. */
export function instantiate({ module, memory, banks }: SharedKernel, imports: Imports): KernelExports {
  const table = new WebAssembly.Table({ element: "anyfunc", initial: 1 });
  const over = (own: WebAssembly.Memory): WebAssembly.Exports =>
    new WebAssembly.Instance(module, { env: { memory: own, table }, ...imports }).exports;
  for (const { touchOwnBank, readOwnBank, writeOwnBank } of banks.map(over)) {
    for (const entryPoint of [touchOwnBank, readOwnBank, writeOwnBank]) table.grow(1, entryPoint);
  }
  return over(memory) as unknown as KernelExports;
}
