import { Scorecard, type Summary } from "../../../index.js";
import { formatTable } from "./table.js";

export function formatSummary(summary: Summary): string {
  const rows = [...summary.byPly, { ...summary, ply: "all" }].map((tally) => [
    String(tally.ply ?? "?"),
    ...Scorecard.verdicts.map((verdict) => String(tally[verdict])),
    tally.accuracy === null ? "" : `${(100 * tally.accuracy).toFixed(1)}%`,
  ]);
  return formatTable(["ply", ...Scorecard.verdicts, "accuracy"], rows);
}
