// What a benchmark measured. `bench --json` saves this, and `--baseline` reads it back.

import type { Split } from "../../parallel/coordinator/splits.js";

/** Three textbook searches, and the real one. */
export type Algorithm = "minimax" | "alphabeta" | "table" | "arbre";

export const REPORT_VERSION = 1;

export interface Configuration {
  /** Older reports have none, and are of `arbre`. */
  algorithm?: Algorithm;
  threads: number;
  split: Split;
  tableBytes: number;
}

/** One pass over the suite. */
export interface Sample {
  seconds: number;
  nodes: number;
  /** In a textbook search: the positions that it met. Unlike its nodes, they include finished games. */
  visited?: number;
  cpuSeconds: number;
  /** The time outside tasks, for the average thread. */
  idleSeconds: number;
  tasks: number;
  /** The share of table look-ups that spared a search. */
  tableHitRate: number;
}

/** Where the threads' time went, against the fewest threads. With the efficiency these add up to 1; a gain is negative. */
export interface Loss {
  extraNodes: number;
  idle: number;
  slowerNodes: number;
}

/** A configuration's samples, and their medians. */
export interface Run extends Configuration, Sample {
  /** Present where the report has several. */
  size?: string;
  /** Present if the times are a model's: those that the threads would take with a core each. */
  simulated?: true;
  /** Half the range of the samples' times, as a share of the median. */
  spread: number;
  nodesPerSecond: number;
  /** Against the fewest threads with the same algorithm, split and table: the median over the repeats. */
  speedup: number;
  efficiency: number;
  /** 0.1 means a tenth more nodes than the fewest threads took. Null when only throughput is measured. */
  extraNodes: number | null;
  loss: Loss;
  /** Whether other programs took the processor from threads that had work. */
  contended: boolean;
  /** Whether there are more threads than cores. */
  oversubscribed: boolean;
  startupSeconds: number;
  samples: Sample[];
  /** The peer's time over arbre's: the median over the repeats. */
  peerRatio?: number;
  baseline?: Comparison;
}

export interface Comparison {
  /** The time now over the time then; for throughput, the time per node. */
  ratio: number;
  verdict: "faster" | "slower" | "within the noise" | "too few repeats to tell";
}

interface PeerRun {
  command: string;
  seconds: number;
  spread: number;
  startupSeconds: number;
  samples: number[];
}

/** What has to match for two reports to be comparable. */
export interface Workload {
  game: string;
  suite: string;
  positions: number;
  /** A hash of the suite's positions. */
  fingerprint: string;
  mode: "solve" | "batch" | "throughput";
  weak: boolean;
  book: string | null;
}

export interface BenchmarkReport extends Workload {
  version: number;
  date: string;
  machine: { processor: string; cores: number; node: string };
  repeats: number;
  runs: Run[];
  peer?: PeerRun;
}
