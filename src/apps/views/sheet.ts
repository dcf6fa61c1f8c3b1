import type { BenchmarkReport } from "../../api.js";
import { describeMachine } from "./report.js";
import { text } from "./svg.js";

const WIDTH = 800;

/** A benchmark's chart under its heading. It has a background of its own, so it reads the same on light and dark pages. */
export function sheet(report: BenchmarkReport, title: string, height: number, note: string, parts: string[]): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#222">`,
    `<title>${title}</title>`,
    `<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="8" fill="#fff" stroke="#ccc"/>`,
    text(24, 30, `${report.game}; suite: ${report.suite}`, 'font-size="16" font-weight="bold"'),
    text(24, 50, `${describeMachine(report)}; medians of ${report.repeats}${note}`, 'fill="#555"'),
    ...parts,
    "</svg>\n",
  ].join("\n");
}
