// What every view of a benchmark has in common.

import Papa from "papaparse";
import type { BenchmarkReport } from "../../api.js";
import { counted } from "./words.js";

type Cause = keyof BenchmarkReport["runs"][number]["loss"];

export const CAUSES: [Cause, string][] = [
  ["extraNodes", "extra nodes"],
  ["idle", "idle time"],
  ["slowerNodes", "slower nodes"],
];

export function comparesAlgorithms({ runs }: BenchmarkReport): boolean {
  return runs.some(({ visited }) => visited !== undefined);
}

/** In a browser, `node` holds its name. */
export function describeMachine({ machine }: BenchmarkReport): string {
  return `${machine.processor}, ${counted(machine.cores, "core")}, ${/^v?\d/.test(machine.node) ? "Node " : ""}${machine.node}`;
}

/** The table's rows, with plain numbers under the names that they have in JSON. What was not measured is left empty. */
export function csvOf({ runs, game, suite, mode }: BenchmarkReport): string {
  const rows = runs.map(({ samples: _, algorithm, visited, loss, peerRatio, baseline, ...run }) => ({
    ...run,
    ...(run.cpuSeconds === 0 && { cpuSeconds: null, contended: null }),
    lossExtraNodes: loss.extraNodes,
    lossIdle: loss.idle,
    lossSlowerNodes: loss.slowerNodes,
    peerRatio,
    baselineRatio: baseline?.ratio,
    baselineVerdict: baseline?.verdict,
    game,
    suite,
    mode,
    algorithm,
    visited,
  }));
  return Papa.unparse(rows, { newline: "\n", escapeFormulae: true });
}
