// The lower part of a benchmark's chart: a stacked bar for each run, of where its threads' time went.

import type { BenchmarkReport } from "../../api.js";
import { CAUSES } from "./report.js";
import { rectangle, text } from "./svg.js";

type Run = BenchmarkReport["runs"][number];

const BARS = { left: 290, width: 480, height: 18, pitch: 24 };
const HEADING_HEIGHT = 44;
/** They differ in lightness too, and always come in this order. */
const PARTS = [
  { name: "useful work", fill: "#1b4f72", ink: "#fff" },
  ...CAUSES.map(([, name], index) => ({ name, fill: ["#f0a860", "#e3e3e3", "#9fc5a0"][index], ink: "#222" })),
];

export function heightOfLossBars(bars: number): number {
  return bars === 0 ? 0 : HEADING_HEIGHT + bars * BARS.pitch + 16;
}

/** A gain is no length, so the other shares are scaled to fill the bar. */
function bar(top: number, label: string, run: Run): string[] {
  const shares = [run.efficiency, ...CAUSES.map(([cause]) => run.loss[cause])].map((share) => Math.max(share, 0));
  const scale = BARS.width / shares.reduce((total, share) => total + share);
  let left = BARS.left;
  const parts = shares.flatMap((share, index) => {
    const { fill, ink } = PARTS[index];
    const x = left;
    const width = share * scale;
    left += width;
    const figure = text(
      x + width / 2,
      top + 13,
      `${Math.round(100 * share)}%`,
      `text-anchor="middle" font-size="11" fill="${ink}"`,
    );
    return [rectangle(x, top, width, BARS.height, fill), ...(width > 24 ? [figure] : [])];
  });
  return [text(BARS.left - 8, top + 13, label, 'text-anchor="end"'), ...parts];
}

export function lossBars(top: number, bars: readonly { label: string; run: Run }[]): string[] {
  if (bars.length === 0) return [];
  return [
    text(60, top + 28, "Where the threads' time goes", 'font-weight="bold"'),
    ...PARTS.flatMap(({ name, fill }, index) => {
      const x = BARS.left + (BARS.width / PARTS.length) * index;
      return [rectangle(x, top + 17, 12, 12, fill), text(x + 18, top + 28, name)];
    }),
    ...bars.flatMap(({ label, run }, index) => bar(top + HEADING_HEIGHT + index * BARS.pitch, label, run)),
  ];
}
