// A benchmark as an SVG.

import bytes from "bytes";
import type { BenchmarkReport } from "../../api.js";
import { heightOfLossBars, lossBars } from "./loss-bars.js";
import { sheet } from "./sheet.js";
import { polyline, rule, text } from "./svg.js";

type Run = BenchmarkReport["runs"][number];

const PANEL = { top: 92, width: 310, height: 220 };
const LEGEND_TOP = PANEL.top + PANEL.height + 62;
/** With more runs than this, only the two largest thread counts of a series get a bar. */
const MOST_BARS = 16;
const INKS = ["#0b5394", "#c55a11", "#2e7d32", "#8e44ad", "#00838f", "#b71c1c"];
const DASHES = ["none", "8 3", "2 3", "8 3 2 3"];
const IDEAL = 'stroke="#888" stroke-width="1.5" stroke-dasharray="4 4"';

interface Series {
  readonly name: string;
  readonly runs: Run[];
  readonly ink: string;
  readonly stroke: string;
}

function seriesOf({ runs }: BenchmarkReport): Series[] {
  const nameOf = ({ size, split, tableBytes }: Run): string =>
    `${size ? `${size}, ` : ""}${split} split, ${bytes(tableBytes)} table`;
  return [...new Set(runs.map(nameOf))].map((name, index) => {
    const ink = INKS[index % INKS.length];
    const own = runs.filter((run) => nameOf(run) === name).sort((a, b) => a.threads - b.threads);
    return {
      name,
      runs: own,
      ink,
      stroke: `stroke="${ink}" stroke-width="2.5" stroke-dasharray="${DASHES[index % DASHES.length]}"`,
    };
  });
}

/** A step of 1, 2 or 5 times a power of ten that reaches `top` in at most five. */
function tickStep(top: number): number {
  const power = 10 ** Math.floor(Math.log10(top / 5));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => 5 * step >= top) ?? power;
}

function panel(
  left: number,
  title: string,
  series: readonly Series[],
  measure: (run: Run) => number,
  ideal?: (threads: number) => number,
): string[] {
  const runs = series.flatMap((one) => one.runs);
  const counts = [...new Set(runs.map(({ threads }) => threads))].sort((a, b) => a - b);
  const fewest = counts[0];
  const most = counts[counts.length - 1];
  const highest = 1.08 * Math.max(1e-6, ...runs.map(measure), ideal?.(most) ?? 0);
  const step = tickStep(highest);
  const ticks = Array.from({ length: Math.ceil(highest / step) + 1 }, (_, tick) => tick * step);
  const bottom = PANEL.top + PANEL.height;
  // Counts usually double, so each doubling gets the same width.
  const x = (threads: number): number =>
    left + 24 + (PANEL.width - 48) * (most > fewest ? Math.log(threads / fewest) / Math.log(most / fewest) : 0.5);
  const y = (value: number): number => bottom - (PANEL.height * value) / ticks[ticks.length - 1];
  const centred = 'text-anchor="middle"';
  const isCrowded = (threads: number): boolean => runs.some((run) => run.threads === threads && run.oversubscribed);
  const idealPoints = ideal && counts.map((threads) => [x(threads), y(ideal(threads))]);
  return [
    text(left, PANEL.top - 14, title, 'font-weight="bold"'),
    ...ticks.flatMap((tick) => [
      rule(left, y(tick), PANEL.width, `stroke="${tick === 0 ? "#666" : "#e3e3e3"}"`),
      text(left - 8, y(tick) + 4, String(Number(tick.toPrecision(3))), 'text-anchor="end"'),
    ]),
    ...counts.map((threads) => text(x(threads), bottom + 18, `${threads}${isCrowded(threads) ? "*" : ""}`, centred)),
    text(left + PANEL.width / 2, bottom + 38, "threads", centred),
    ...(idealPoints ? [polyline(idealPoints, IDEAL)] : []),
    ...series.flatMap(({ runs: own, ink, stroke }) => [
      polyline(
        own.map((run) => [x(run.threads), y(measure(run))]),
        stroke,
      ),
      ...own.map(
        (run) => `<circle cx="${x(run.threads).toFixed(1)}" cy="${y(measure(run)).toFixed(1)}" r="4" fill="${ink}"/>`,
      ),
    ]),
  ];
}

export function chartOf(report: BenchmarkReport): string {
  const { machine, runs } = report;
  const series = seriesOf(report);
  const fewest = Math.min(...runs.map(({ threads }) => threads));
  const [{ simulated }] = runs;
  const cores = simulated ? Infinity : machine.cores;
  const legend = [...series, { name: simulated ? "ideal" : `ideal on ${cores} cores`, stroke: IDEAL }];
  const barsTop = LEGEND_TOP + 20 * Math.ceil(legend.length / 3);
  const bars = series.flatMap(({ name, runs: [, ...more] }) =>
    more.slice(runs.length > MOST_BARS ? -2 : 0).map((run) => ({
      run,
      label: `${series.length > 1 ? `${name.replace(/ split| table/g, "")}: ` : ""}${run.threads}${run.oversubscribed ? "*" : ""} threads`,
    })),
  );
  const height = barsTop + heightOfLossBars(bars.length);
  const crowding = runs.some((run) => run.oversubscribed) ? "; * more threads than cores" : "";
  const caveat = simulated ? "; SIMULATED, as if each thread had a core" : crowding;
  return sheet(
    report,
    `Speed-up, throughput and losses against threads${simulated ? " (simulated)" : ""}`,
    height,
    caveat,
    [
      ...panel(
        60,
        report.mode === "throughput" ? "Gain in throughput" : "Speed-up in time to solve",
        series,
        (run) => run.speedup,
        (threads) => Math.min(threads, cores) / Math.min(fewest, cores),
      ),
      ...panel(460, "Million nodes per second", series, (run) => run.nodesPerSecond / 1e6),
      ...legend.flatMap(({ name, stroke }, index) => {
        const x = 60 + 245 * (index % 3);
        const y = LEGEND_TOP + 20 * Math.floor(index / 3);
        return [rule(x, y - 4, 28, stroke), text(x + 36, y, name)];
      }),
      ...lossBars(barsTop, bars),
    ],
  );
}
