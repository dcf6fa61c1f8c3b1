import Papa from "papaparse";
import type { SurveyRow } from "../../../index.js";
import { formatTable } from "./table.js";

const CSV_COLUMNS = ["size", "line", "variant", "outcome", "plies", "score", "bestMove", "nodes", "seconds", "error"];
const UNFINISHED = "?";
const UNPLAYABLE = "n/a";

function sidesOf({ size }: SurveyRow): { columns: number; rows: number; slices: number } {
  const [columns, rows, slices = 1] = size.split("x").map(Number);
  return { columns, rows, slices };
}

function rulesOf(result: SurveyRow): string {
  const { slices } = sidesOf(result);
  return `${result.variant}, line ${result.line}${slices === 1 ? "" : `, ${slices} slices`}`;
}

function inOrder(results: SurveyRow[]): SurveyRow[] {
  const isVariant = ({ variant }: SurveyRow): number => Number(variant !== "normal");
  return results.toSorted(
    (a, b) =>
      isVariant(a) - isVariant(b) ||
      Number(a.variant > b.variant) - Number(a.variant < b.variant) ||
      a.line - b.line ||
      sidesOf(a).slices - sidesOf(b).slices ||
      sidesOf(a).rows - sidesOf(b).rows ||
      sidesOf(a).columns - sidesOf(b).columns,
  );
}

function cellOf(result: SurveyRow): string {
  if (result.error !== undefined) return UNPLAYABLE;
  const winner = { win: "1st", loss: "2nd", draw: "draw", unknown: UNFINISHED }[result.outcome];
  return result.outcome === "draw" || result.plies === null ? winner : `${winner}, ${result.plies}`;
}

/** A header, and a row for each set of rules and number of rows. */
function gridOf(results: SurveyRow[]): string[][] {
  const widths = [...new Set(results.map((result) => sidesOf(result).columns))].sort((a, b) => a - b);
  const grid = [["Rules", "Rows", ...widths.map((width, index) => (index === 0 ? `${width} columns` : String(width)))]];
  let last: SurveyRow | undefined;
  for (const result of inOrder(results)) {
    const { columns, rows } = sidesOf(result);
    const hasNewRules = !last || rulesOf(last) !== rulesOf(result);
    if (hasNewRules || sidesOf(last as SurveyRow).rows !== rows) {
      grid.push([hasNewRules ? rulesOf(result) : "", String(rows), ...widths.map(() => "")]);
    }
    grid[grid.length - 1][2 + widths.indexOf(columns)] = cellOf(result);
    last = result;
  }
  return grid;
}

function legendOf(results: SurveyRow[]): string {
  const cells = results.map(cellOf);
  const reasons = new Set(results.flatMap(({ error }) => error ?? []));
  return [
    "Each cell gives the winner, and the move on which the game ends.",
    ...(cells.includes("1st") || cells.includes("2nd") ? ["A winner alone: the move was not proven."] : []),
    ...(cells.includes(UNFINISHED) ? [`${UNFINISHED}: not finished.`] : []),
    ...[...reasons].map((reason) => `${UNPLAYABLE}: ${reason}.`),
  ].join("\n");
}

export function formatSurvey(results: SurveyRow[]): string {
  const [head, ...rows] = gridOf(results);
  return `${formatTable(head, rows)}\n\n${legendOf(results)}`;
}

export function markdownOf(results: SurveyRow[]): string {
  const [head, ...rows] = gridOf(results);
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  return `${lines.join("\n")}\n\n${legendOf(results)}`;
}

export function csvOf(results: SurveyRow[]): string {
  return Papa.unparse({ fields: CSV_COLUMNS, data: inOrder(results) }, { newline: "\n" });
}
