// All that the core needs of a platform. The package's entry point for each platform installs one.

import type { Engine, Journal } from "../../engines/engine.js";
import type { Family } from "../../engines/kernel-loader/families.js";
import type { Build, Kernels } from "../../engines/kernel-loader/specialise.js";
import type { Notify } from "../../errors.js";
import type { Dispatcher } from "../../parallel/pool/dispatcher.js";
import type { ClusterKind, StartWorkers } from "../../parallel/pool/tasks.js";
import type { Game } from "../../rules/games/game.js";
import type { Modules } from "../../rules/games/load.js";
import type { StoredRules } from "../../rules/games/stored-rules.js";
import type { StopToken } from "../../waiting.js";
import type { Storage } from "../books/storage.js";

export interface Host {
  readonly cores: number;
  /** The memory that tables and graphs may be sized from. */
  readonly memoryBytes: number;
  /** The largest table that a user may ask for. */
  readonly maxTableBytes: number;
  /** Where threads cannot share memory there is one worker, with a table of its own. */
  readonly sharesMemory: boolean;
  readonly kernels: Kernels;
  /** Where a build must be downloaded, this comes before `kernels` is asked for it. */
  fetchKernel?(build: Build): Promise<void>;
  /** The predictor's, packed. */
  loadWeights(family: Family): Uint8Array | Promise<Uint8Array>;
  readonly startWorkers: StartWorkers;
  readonly modules: Modules;
  readonly storage: Storage;
  loadCluster(): Promise<ClusterHost>;
  loadBenchTools(): Promise<BenchTools>;
}

/** What a worker of a cluster uses of a session. */
export interface WorkerSession {
  readonly game: Game;
  readonly engine: Engine;
  readonly dispatcher: Dispatcher;
  readonly threads: number;
  readonly tableBytes: number;
  close(): Promise<void>;
}

/** Gives a worker its own threads and table for one game. It rejects if the worker may not, or cannot, play by those rules. */
export type OpenSession = (rules: StoredRules) => Promise<WorkerSession>;

export interface ClusterLink {
  /** For the parts of a search, and for a batch's rows. */
  readonly parts: Dispatcher<ClusterKind>;
  readonly rows: Dispatcher<ClusterKind>;
  /** Hears what the workers prove. */
  journal?: Journal;
  /** That of all the workers together. */
  total(means: "threads" | "tableBytes"): number;
  close(): Promise<void>;
}

interface ClusterHost {
  /** The workers that serve a game at a Redis server. */
  connect(url: string, game: Game, notify: Notify): Promise<ClusterLink>;
  /** Works for the coordinators at a Redis server, until a stop. */
  serve(url: string, open: OpenSession, notify: Notify, token: StopToken): Promise<void>;
}

export interface BenchTools {
  readonly processor: string;
  /** The version of Node, or the name of the browser. */
  readonly runtime: string;
  /** The processor time that this program has used, or 0 where that cannot be known. */
  cpuSeconds(): number;
  /** The text of a built-in suite, or else of a file. */
  readSuite(nameOrPath: string, isBuiltIn: boolean): AsyncIterable<string>;
  /** Runs another solver from start to end on `positions`, and returns its scores. `onScore` hears of each as it comes. */
  askPeer(
    command: string,
    positions: readonly string[],
    patience: number,
    signal?: AbortSignal,
    onScore?: (score: number) => void,
  ): Promise<number[]>;
}

export let host: Host;

export function installHost(platform: Host): void {
  host = platform;
}
