import type { Configuration, Loss, Run, Sample, Workload } from "./report.js";

/** Threads with work count as kept waiting if they got less than this share of its time on a core. */
const FAIR_SHARE = 0.85;
/** Processor time is counted too coarsely to judge shorter work. */
const MIN_JUDGED_SECONDS = 0.1;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
}

export function spreadOf(values: readonly number[]): number {
  return (Math.max(...values) - Math.min(...values)) / 2 / median(values);
}

/** Samples with the same index were taken one after the other, so their ratio cancels most of a machine's drift. */
export function pairedRatio(above: readonly number[], below: readonly number[]): number {
  return median(above.map((value, index) => value / below[index]));
}

/** What each sample cost: its time, or in a run of fixed length its time per node. */
export function costsOf(samples: readonly Sample[], mode: Workload["mode"]): number[] {
  return samples.map(({ seconds, nodes }) => (mode === "throughput" ? seconds / Math.max(nodes, 1) : seconds));
}

export interface Measured extends Configuration {
  readonly startupSeconds: number;
  readonly samples: Sample[];
  readonly isSimulated?: boolean;
}

function busyShare({ seconds, idleSeconds }: Sample): number {
  return Math.max(1 - idleSeconds / seconds, Number.EPSILON);
}

/** Of the threads' time some was idle. Of the rest some went to extra nodes, and what is still missing, to slower ones. */
function lossOf(samples: readonly Sample[], base: readonly Sample[], efficiency: number, extraNodes: number): Loss {
  const busy = pairedRatio(samples.map(busyShare), base.map(busyShare));
  const useful = busy / (1 + extraNodes);
  return { extraNodes: busy - useful, idle: 1 - busy, slowerNodes: useful - efficiency };
}

function isContended({ samples, threads }: Measured, cores: number): boolean {
  const shares = samples.map((sample) => {
    const wanted = sample.seconds * Math.min(threads * busyShare(sample), cores);
    return wanted < MIN_JUDGED_SECONDS || sample.cpuSeconds === 0 ? 1 : sample.cpuSeconds / wanted;
  });
  return median(shares) < FAIR_SHARE;
}

export function summarise(measured: Measured, all: readonly Measured[], mode: Workload["mode"], cores: number): Run {
  const { algorithm, threads, split, tableBytes, startupSeconds, samples } = measured;
  const base = all
    .filter((other) => other.algorithm === algorithm && other.split === split && other.tableBytes === tableBytes)
    .reduce((a, b) => (b.threads < a.threads ? b : a));
  const middle = (name: keyof Sample, of = samples): number => median(of.map((sample) => sample[name] ?? 0));
  const speedup = pairedRatio(costsOf(base.samples, mode), costsOf(samples, mode));
  const efficiency = (speedup * base.threads) / threads;
  const extraNodes =
    mode === "throughput" ? null : Math.max(middle("nodes"), 1) / Math.max(middle("nodes", base.samples), 1) - 1;
  return {
    algorithm,
    threads,
    split,
    tableBytes,
    seconds: middle("seconds"),
    spread: spreadOf(costsOf(samples, mode)),
    nodes: Math.round(middle("nodes")),
    ...(samples[0].visited !== undefined && { visited: Math.round(middle("visited")) }),
    nodesPerSecond: Math.round(median(samples.map(({ nodes, seconds }) => nodes / seconds))),
    speedup,
    efficiency,
    extraNodes,
    loss: lossOf(samples, base.samples, efficiency, extraNodes ?? 0),
    contended: !measured.isSimulated && isContended(measured, cores),
    oversubscribed: !measured.isSimulated && threads > cores,
    startupSeconds,
    cpuSeconds: middle("cpuSeconds"),
    idleSeconds: middle("idleSeconds"),
    tasks: Math.round(middle("tasks")),
    tableHitRate: middle("tableHitRate"),
    samples,
  };
}
