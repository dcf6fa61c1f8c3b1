// A benchmark of several algorithms as an SVG: a bar for the nodes of each, and one for its time.

import type { BenchmarkReport } from "../../api.js";
import { sheet } from "./sheet.js";
import { rectangle, text } from "./svg.js";
import { formatCount, formatSeconds } from "./words.js";

const BARS = { top: 104, width: 200, height: 18, pitch: 26 };
const COLUMNS = { names: 150, nodes: 160, seconds: 480 };

/** The algorithms differ by powers of ten, so each of those is the same length. */
function bars(left: number, title: string, values: number[], format: (value: number) => string, ink: string): string[] {
  const powers = values.map((value) => Math.log10(Math.max(value, 1e-6)));
  const floor = Math.floor(Math.min(...powers) - 0.5);
  const scale = BARS.width / (Math.max(...powers) - floor);
  return [
    text(left, BARS.top - 14, `${title}, on a logarithmic scale`, 'font-weight="bold"'),
    ...values.flatMap((value, index) => {
      const top = BARS.top + index * BARS.pitch;
      const width = scale * (powers[index] - floor);
      return [rectangle(left, top, width, BARS.height, ink), text(left + width + 6, top + 13, format(value))];
    }),
  ];
}

export function algorithmChartOf(report: BenchmarkReport): string {
  const { runs, mode } = report;
  const names = runs.map(({ algorithm, threads }) => `${algorithm}${threads > 1 ? `, ${threads} threads` : ""}`);
  const nodes = runs.map((run) => run.nodes);
  const seconds = runs.map((run) => run.seconds);
  const note = mode === "throughput" ? "; each was stopped at a limit, if it had not ended" : "";
  return sheet(report, "Nodes and time of each algorithm", BARS.top + runs.length * BARS.pitch + 16, note, [
    ...names.map((name, index) => text(COLUMNS.names, BARS.top + index * BARS.pitch + 13, name, 'text-anchor="end"')),
    ...bars(COLUMNS.nodes, "Nodes", nodes, formatCount, "#0b5394"),
    ...bars(COLUMNS.seconds, "Time", seconds, formatSeconds, "#c55a11"),
  ]);
}
