import { Bench } from "tinybench";
import { fewestTunedLike } from "../../engines/kernel-loader/constants.js";
import { refuseOption } from "../../errors.js";
import { checked } from "../../options.js";
import type { Split } from "../../parallel/coordinator/splits.js";
import type { Game, LoadedGame } from "../../rules/games/game.js";
import { chooseGame } from "../../rules/games/load.js";
import { refuseMargin } from "../../rules/games/options.js";
import { sha256Of } from "../../sha256.js";
import { type BenchTools, host } from "../session/host.js";
import { millisecondsOf } from "../session/options.js";
import { tableBytesOf, threadCount } from "../session/resources.js";
import { Solver } from "../solver.js";
import { compare, requireComparable } from "./baseline.js";
import { Contestant } from "./contestant.js";
import { BENCHMARK, type BenchmarkOptions } from "./options.js";
import { Referee } from "./referee.js";
import { type Algorithm, type BenchmarkReport, REPORT_VERSION, type Workload } from "./report.js";
import { median, pairedRatio, spreadOf, summarise } from "./statistics.js";
import { loadSuite, type SuiteRow } from "./suites.js";

const SIMULATED_THREADS = [2, 8, 32];

function defaultThreads(): number[] {
  const cores = threadCount();
  const counts = [];
  for (let threads = 1; threads < cores; threads *= 2) counts.push(threads);
  return [...counts, cores];
}

function distinct<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}

function algorithmsOf(game: Game, { algorithm = ["arbre"] }: BenchmarkOptions): Algorithm[] {
  const algorithms = distinct(algorithm);
  if (game.cycles && algorithms.some((name) => name !== "arbre"))
    refuseOption("play can go on for ever in this game, and so would a textbook search");
  return algorithms;
}

async function workloadOf(
  game: string,
  suite: string,
  rows: readonly SuiteRow[],
  options: BenchmarkOptions,
): Promise<Workload> {
  const isThroughput = options.time !== undefined || options.nodes !== undefined;
  if (isThroughput && (options.batch || options.peer !== undefined))
    refuseOption("`batch` and `peer` time whole solves, so they cannot go with `time` or `nodes`");
  const texts = rows.map(({ position }) => position.text).join("\n");
  const fingerprint = (await sha256Of(texts)).slice(0, 16);
  const solving = options.batch ? "batch" : "solve";
  const mode = isThroughput ? "throughput" : solving;
  return {
    game,
    suite,
    positions: rows.length,
    fingerprint,
    mode,
    weak: options.weak ?? false,
    book: options.book === undefined ? null : [options.book].flat().join(", "),
  };
}

/** Starts a solver for each size of pool and table. They are added to `solvers` for the caller to close. */
async function enter(
  game: Game,
  algorithms: Algorithm[],
  options: BenchmarkOptions,
  tools: BenchTools,
  solvers: Solver[],
): Promise<Contestant[]> {
  const splits = distinct<Split>(options.split ?? ["adaptive"]);
  const counts = distinct(
    [
      ...(options.simulate ? [1] : []),
      ...(options.threads ?? (options.simulate ? SIMULATED_THREADS : defaultThreads())),
    ].map((threads) => threadCount(threads)),
  );
  const tables = distinct(options.table?.map(tableBytesOf) ?? [undefined]);
  const startPool = async (
    threads: number,
    table?: number,
    tunedFor?: number,
  ): Promise<ConstructorParameters<typeof Contestant>[0]> => {
    const start = performance.now();
    const solver = new Solver({
      game: game as LoadedGame,
      threads,
      table,
      book: options.book,
      tunedFor,
      isSimulated: options.simulate && threads > 1,
    });
    solvers.push(solver);
    await solver.ready();
    return { solver, startupSeconds: (performance.now() - start) / 1000, session: await solver.session };
  };
  const contestants: Contestant[] = [];
  for (const algorithm of algorithms) {
    const isReal = algorithm === "arbre";
    for (const table of isReal ? tables : tables.slice(0, 1)) {
      const pools = [];
      for (const threads of isReal ? counts : [1]) pools.push(await startPool(threads, table));
      for (const split of isReal ? splits : splits.slice(0, 1))
        contestants.push(...pools.map((pool) => new Contestant(pool, algorithm, split, options, tools)));
    }
  }
  // A node costs more under the tuning for many threads, so each tuning has its own pace. All splits share it.
  const pacers = new Map<string, Contestant>();
  for (const contestant of options.simulate ? contestants.filter(({ algorithm }) => algorithm === "arbre") : []) {
    const { tableBytes } = contestant;
    const tunedFor = fewestTunedLike(contestant.threads);
    const key = `${tableBytes} ${tunedFor}`;
    const pool = pacers.has(key) ? undefined : await startPool(1, tableBytes, tunedFor);
    if (pool) pacers.set(key, new Contestant(pool, "arbre", "adaptive", options, tools));
    contestant.pacer = pacers.get(key);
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
  { askPeer }: BenchTools,
  signal?: AbortSignal,
): Promise<{ seconds: number; startup: number }> {
  const texts = rows.map(({ position }) => position.text);
  const whole = await secondsFor(async () => referee.judgePeer(await askPeer(command, texts, patience, signal)));
  const startup = await secondsFor(() => askPeer(command, [], patience, signal));
  return { seconds: Math.max(whole - startup, 1e-6), startup };
}

/** @param vet hears what is to be measured, before any of it is */
async function measure(options: BenchmarkOptions, vet: (workload: Workload) => void): Promise<BenchmarkReport> {
  const { peer, time, nodes, signal } = options;
  const [game, tools] = await Promise.all([chooseGame(options, host.modules), host.loadBenchTools()]);
  const repeats = options.repeat ?? 5;
  const peerTimeout = options.peerTimeout === undefined ? undefined : millisecondsOf(options.peerTimeout);
  refuseMargin(game, "bench");
  const algorithms = algorithmsOf(game, options);
  const isUsual = time === undefined && nodes === undefined && algorithms.every((name) => name === "arbre");
  const suite = options.suite ?? (isUsual ? "quick" : "empty");
  const rows = await loadSuite(tools, game, suite, options.columnsFrom);
  const workload = await workloadOf(game.name, suite, rows, options);
  vet(workload);

  const solvers: Solver[] = [];
  try {
    const contestants = await enter(game, algorithms, options, tools, solvers);
    const runners = [...new Set(contestants.flatMap(({ pacer }) => pacer ?? [])), ...contestants];
    const referee = new Referee(rows, workload.weak, workload.mode === "throughput");
    const peerSamples = [];
    let done = 0;
    const announce = (running: string): void => {
      signal?.throwIfAborted();
      options.onProgress?.({
        done: done++,
        total: repeats * (runners.length + (peer === undefined ? 0 : 1)),
        running,
      });
    };
    for (const contestant of runners) await contestant.warmUp(rows);
    for (let repeat = 0; repeat < repeats; repeat++) {
      for (const contestant of runners) {
        const { algorithm, threads, split } = contestant;
        announce(algorithm === "arbre" ? `threads: ${threads}, split: ${split}` : algorithm);
        await contestant.prepare();
        contestant.record(await secondsFor(() => contestant.solve(rows)));
        signal?.throwIfAborted();
        referee.judge(contestant.results);
      }
      if (peer === undefined) continue;
      announce("the peer");
      const patience = peerTimeout ?? Math.max(10_000, 200_000 * contestants[0].samples[0].seconds);
      peerSamples.push(await timePeer(peer, rows, patience, referee, tools, signal));
    }

    const machine = { processor: tools.processor, cores: host.cores, node: tools.runtime };
    const runs = contestants.map((contestant) => summarise(contestant, contestants, workload.mode, machine.cores));
    const report: BenchmarkReport = {
      version: REPORT_VERSION,
      date: new Date().toISOString(),
      machine,
      ...workload,
      repeats,
      runs,
    };
    if (options.simulate) for (const run of runs) run.simulated = true;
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
    await Promise.all(solvers.map((solver) => solver.close()));
  }
}

function joined(reports: readonly BenchmarkReport[], sizes: readonly string[]): BenchmarkReport {
  return {
    ...reports[0],
    game: reports.map(({ game }) => game).join("; "),
    positions: reports.reduce((total, { positions }) => total + positions, 0),
    fingerprint: reports.map(({ fingerprint }) => fingerprint).join(),
    runs: reports.flatMap(({ runs }, index) => runs.map((run) => ({ size: sizes[index], ...run }))),
  };
}

/** Measures time to solve and throughput for each configuration, and checks every answer. */
export async function benchmark(options: BenchmarkOptions = {}): Promise<BenchmarkReport> {
  const { size = "", baseline, simulate, peer, time } = checked(BENCHMARK, options);
  const sizes = distinct(
    String(size)
      .split(",")
      .map((one) => one.trim()),
  );
  if (simulate && (peer !== undefined || time !== undefined || !host.sharesMemory))
    refuseOption("`simulate` needs shared memory, and cannot go with `peer` or `time`");
  if (sizes.length > 1 && peer !== undefined) refuseOption("a peer solves one board: give one `size`");
  const vet = (workload: Workload): void =>
    baseline === undefined ? undefined : requireComparable(baseline, workload);
  const reports = [];
  if (sizes.length === 1) reports.push(await measure(options, vet));
  else {
    for (const one of sizes) await chooseGame({ ...options, size: one }, host.modules);
    for (const one of sizes) reports.push(await measure({ ...options, size: one }, () => {}));
  }
  const report = sizes.length === 1 ? reports[0] : joined(reports, sizes);
  vet(report);
  if (baseline) for (const run of report.runs) run.baseline = compare(run, baseline);
  return report;
}
