// The benchmark belongs to no view, so that it goes on, and its results stay, while the person is in another.

import { useLayoutEffect, useState } from "preact/hooks";
import { type BenchmarkReport, benchmark } from "../../../browser.js";
import { optionsOf, type Rules, startOf } from "../state/rules.js";
import { explain } from "./failure.js";
import { dropSolver, TABLE } from "./solver.js";

export type Split = BenchmarkReport["runs"][number]["split"];

export interface Plan {
  readonly suite: "quick" | "midgame" | "opening" | "empty" | "timed";
  readonly repeat: number;
  readonly split: Split;
}

/** How far a benchmark has come. */
export interface Measurement {
  readonly game: string;
  readonly passes?: { done: number; total: number };
  readonly rates: readonly number[];
  readonly fastest: number;
}

/** A report, with its files as URLs. */
export interface Measured {
  readonly report: BenchmarkReport;
  readonly chart: string;
  readonly csv: string;
}

interface Bench {
  readonly plan: Plan;
  readonly running?: Measurement;
  /** One for each workload, the latest first. */
  readonly results: readonly Measured[];
  readonly error?: string;
}

let bench: Bench = { plan: { suite: "quick", repeat: 3, split: "adaptive" }, results: [] };
let controller = new AbortController();
let ending = Promise.resolve();
const listeners = new Set<(bench: Bench) => void>();

function update(change: Partial<Bench>): void {
  bench = { ...bench, ...change };
  for (const listener of listeners) listener(bench);
}

export function useBenchmark(): Bench {
  const [, setBench] = useState(bench);
  useLayoutEffect(() => {
    listeners.add(setBench);
    return () => listeners.delete(setBench);
  }, []);
  return bench;
}

/** The same for reports whose figures can be compared. */
export function workloadOf({ game, suite, mode, repeats }: BenchmarkReport): string {
  return `${game} ${suite} ${mode} ${repeats}`;
}

function asUrl(type: string, text: string): string {
  return `data:${type};charset=utf-8,${encodeURIComponent(text)}`;
}

async function measure(rules: Rules, { suite, repeat, split }: Plan, signal: AbortSignal): Promise<void> {
  let running: Measurement = { game: startOf(rules).game.name, rates: [], fastest: 1 };
  const add = (more: Partial<Measurement>): void => {
    running = { ...running, ...more };
    if (!signal.aborted) update({ running, error: undefined });
  };
  add({});
  const [{ chartOf }, { csvOf }] = await Promise.all([import("../../views/chart.js"), import("../../views/report.js")]);
  const latest = await benchmark({
    ...optionsOf(rules),
    ...(suite === "timed" ? { time: "2s" } : { suite }),
    repeat,
    split: [split],
    table: [TABLE],
    signal,
    onProgress: (passes) => add({ passes }),
    onThroughput: (rates) => add({ rates, fastest: Math.max(running.fastest, ...rates) }),
  });
  const earlier = bench.results.find(({ report }) => workloadOf(report) === workloadOf(latest));
  const otherSplits = earlier?.report.runs.filter((run) => run.split !== split) ?? [];
  const report = { ...latest, runs: [...otherSplits, ...latest.runs] };
  const measured = {
    report,
    chart: asUrl("image/svg+xml", chartOf(report)),
    csv: asUrl("text/csv", `${csvOf(report)}\n`),
  };
  if (signal.aborted) return;
  update({ running: undefined, results: [measured, ...bench.results.filter((one) => one !== earlier)] });
}

export function choosePlan(plan: Plan): void {
  update({ plan });
}

export function startBenchmark(rules: Rules, plan: Plan): void {
  stopBenchmark();
  dropSolver();
  controller = new AbortController();
  const { signal } = controller;
  ending = measure(rules, plan, signal).catch((error) => {
    if (!signal.aborted) update({ running: undefined, error: explain(error) });
  });
}

export function stopBenchmark(): void {
  controller.abort();
  update({ running: undefined });
}

/** Any other search waits for this, since it would take cores from the benchmark and spoil its figures. */
export function afterBenchmark(): Promise<void> {
  return ending;
}
