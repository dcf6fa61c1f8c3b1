import type { Summary } from "../../../index.js";
import { formatTable } from "./table.js";

const COUNTS = ["best", "slower", "mistake", "blunder", "illegal", "unknown"] as const;

export function formatSummary(summary: Summary): string {
  const rows = [...summary.byPly, { ...summary, ply: "all" }].map((tally) => [
    String(tally.ply ?? "?"),
    ...COUNTS.map((verdict) => String(tally[verdict])),
    tally.accuracy === null ? "" : `${(100 * tally.accuracy).toFixed(1)}%`,
  ]);
  return formatTable(["ply", ...COUNTS, "accuracy"], rows);
}
