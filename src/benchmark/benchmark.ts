import { createHash } from "node:crypto";
import { availableParallelism, cpus } from "node:os";
import { Bench } from "tinybench";
import { SPLITS, type Split } from "../coordinator/coordinator.js";
import { ArbreError, requireInteger } from "../errors.js";
import { type GameOptions, type GameSpec, loadGame, specOf } from "../games/spec.js";
import { askPeer } from "../node/peer.js";
import { type Plan, parseDuration, planOf, requireOneOf } from "../solver/options.js";
import { parseTableSize, threadCount } from "../solver/resources.js";
import { Session } from "../solver/session.js";
import { compare, requireComparable } from "./baseline.js";
import { Contestant } from "./contestant.js";
import { Referee } from "./referee.js";
import { type BenchmarkReport, REPORT_VERSION, type Workload } from "./report.js";
import { median, pairedRatio, spreadOf, summarise } from "./statistics.js";
import { loadSuite, type SuiteRow } from "./suites.js";

export interface BenchmarkOptions extends GameOptions {
  /** The default is 1, 2, 4, ... up to the cores available. */
  threads?: readonly number[];
  split?: readonly Split[];
  table?: readonly (number | string)[];
  repeat?: number;
  /** quick (the default), opening, midgame, empty, fhourstones, or the path of a file of positions. */
  suite?: string;
  /** The number of the leftmost column in a file of positions. */
  columnsFrom?: 0 | 1;
  weak?: boolean;
  /** Measure throughput alone, for this long a repeat. The default suite is then the empty board. */
  time?: number | string;
  /** Measure throughput alone, over about this many nodes a position. */
  nodes?: number;
  /** A book to take results from. By default none is used. */
  book?: string;
  /** Spread whole positions over the threads, instead of splitting each. */
  batch?: boolean;
  /** The shell command of a solver to time in turns with arbre. */
  peer?: string;
  /** How long the peer may be silent. The default is 200 times arbre's time, and at least 10 s. */
  peerTimeout?: number | string;
  /** An earlier report to compare with. */
  baseline?: BenchmarkReport;
  /** Makes the call reject. */
  signal?: AbortSignal;
  onProgress?: (progress: { done: number; total: number; running: string }) => void;
}

function defaultThreads(): number[] {
  const cores = threadCount();
  const counts = [];
  for (let threads = 1; threads < cores; threads *= 2) counts.push(threads);
  return [...counts, cores];
}

function distinct<Item>(what: string, items: readonly Item[]): Item[] {
  if (items.length === 0) throw new ArbreError("BAD_OPTION", `the list of ${what} is empty`);
  return [...new Set(items)];
}

function workloadOf(game: string, suite: string, rows: readonly SuiteRow[], options: BenchmarkOptions): Workload {
  const isThroughput = options.time !== undefined || options.nodes !== undefined;
  if (isThroughput && (options.batch || options.peer !== undefined)) {
    throw new ArbreError(
      "BAD_OPTION",
      "--batch and --peer time whole solves, so they cannot go with --time or --nodes",
    );
  }
  const texts = rows.map(({ position }) => position.text).join("\n");
  const fingerprint = createHash("sha256").update(texts).digest("hex").slice(0, 16);
  const mode = isThroughput ? "throughput" : options.batch ? "batch" : "solve";
  return {
    game,
    suite,
    positions: rows.length,
    fingerprint,
    mode,
    weak: options.weak ?? false,
    book: options.book ?? null,
  };
}

/** Starts a session for each size of pool and table. They are added to `sessions` for the caller to close. */
async function enter(spec: GameSpec, options: BenchmarkOptions, sessions: Session[]): Promise<Contestant[]> {
  const splits = distinct("splits", options.split ?? ["adaptive"]).map((split) =>
    requireOneOf("the split", split, SPLITS),
  );
  const counts = distinct("threads", options.threads ?? defaultThreads()).map((threads) => threadCount(threads));
  const contestants = [];
  for (const table of distinct("tables", options.table?.map(parseTableSize) ?? [undefined])) {
    const pools = [];
    for (const threads of counts) {
      const start = performance.now();
      const session = await Session.open(spec, { threads, table, book: options.book });
      sessions.push(session);
      pools.push({ session, seconds: (performance.now() - start) / 1000 });
    }
    for (const split of splits)
      contestants.push(...pools.map(({ session, seconds }) => new Contestant(session, split, seconds)));
  }
  return contestants;
}

/** Times one call. tinybench's own repeats would run back to back, and ours must take turns. */
async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const bench = new Bench({ time: 0, iterations: 1, warmup: false, throws: true });
  const [{ result }] = await bench.add("work", work, { async: true }).run();
  return "latency" in result ? result.latency.mean / 1000 : Number.NaN;
}

/** The peer's start-up is what it takes on no input. That is set apart, as arbre's is. */
async function timePeer(
  command: string,
  rows: readonly SuiteRow[],
  patience: number,
  referee: Referee,
  { signal }: Plan,
): Promise<{ seconds: number; startup: number }> {
  const texts = rows.map(({ position }) => position.text);
  const whole = await secondsFor(async () => referee.judgePeer(await askPeer(command, texts, patience, signal)));
  const startup = await secondsFor(() => askPeer(command, [], patience, signal));
  return { seconds: Math.max(whole - startup, 1e-6), startup };
}

/** Measures time to solve and throughput for each configuration, and checks every answer. */
export async function benchmark(options: BenchmarkOptions = {}): Promise<BenchmarkReport> {
  const { peer, baseline, weak, time, nodes, signal = new AbortController().signal } = options;
  const spec = specOf(options);
  const game = await loadGame(spec);
  const plan = planOf({ weak, time, nodes }, signal);
  const repeats = requireInteger("the number of repeats", options.repeat ?? 5, 1, 10_000);
  const peerTimeout = options.peerTimeout === undefined ? undefined : parseDuration(options.peerTimeout);
  const suite = options.suite ?? (time === undefined && nodes === undefined ? "quick" : "empty");
  const rows = await loadSuite(spec, game, suite, options.columnsFrom);
  const workload = workloadOf(game.name, suite, rows, options);
  if (baseline !== undefined) requireComparable(baseline, workload);

  const sessions: Session[] = [];
  try {
    const contestants = await enter(spec, options, sessions);
    const referee = new Referee(rows, workload.weak, workload.mode === "throughput");
    const peerSamples = [];
    let done = 0;
    const announce = (running: string): void => {
      signal.throwIfAborted();
      options.onProgress?.({
        done: done++,
        total: repeats * (contestants.length + (peer === undefined ? 0 : 1)),
        running,
      });
    };
    for (const contestant of contestants) await contestant.warmUp(rows, plan);
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const contestant of contestants) {
        announce(`threads: ${contestant.threads}, split: ${contestant.split}`);
        contestant.prepare();
        contestant.record(
          await secondsFor(() =>
            options.batch ? contestant.solveAsBatch(rows, plan) : contestant.solveEach(rows, plan),
          ),
        );
        signal.throwIfAborted();
        referee.judge(contestant.results);
      }
      if (peer === undefined) continue;
      announce("the peer");
      const patience = peerTimeout ?? Math.max(10_000, 200_000 * contestants[0].samples[0].seconds);
      peerSamples.push(await timePeer(peer, rows, patience, referee, plan));
    }

    const machine = {
      processor: cpus()[0]?.model.trim() ?? "unknown",
      cores: availableParallelism(),
      node: process.versions.node,
    };
    const runs = contestants.map((contestant) => summarise(contestant, contestants, workload.mode, machine.cores));
    const report: BenchmarkReport = {
      version: REPORT_VERSION,
      date: new Date().toISOString(),
      machine,
      ...workload,
      repeats,
      runs,
    };
    if (baseline) for (const run of runs) run.baseline = compare(run, baseline);
    if (peer !== undefined) {
      const samples = peerSamples.map(({ seconds }) => seconds);
      const startupSeconds = median(peerSamples.map(({ startup }) => startup));
      report.peer = { command: peer, seconds: median(samples), spread: spreadOf(samples), startupSeconds, samples };
      for (const run of runs)
        run.peerRatio = pairedRatio(
          samples,
          run.samples.map(({ seconds }) => seconds),
        );
    }
    return report;
  } finally {
    await Promise.all(sessions.map((session) => session.close()));
  }
}
