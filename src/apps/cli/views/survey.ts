import Papa from "papaparse";
import type { SurveyRow } from "../../../index.js";
import { formatCount, formatSeconds } from "../../views/words.js";
import { formatTable, markdownTable } from "./table.js";

const CSV_COLUMNS = ["size", "line", "variant", "outcome", "plies", "score", "bestMove", "nodes", "seconds", "error"];
const UNFINISHED = "?";
const UNPLAYABLE = "n/a";

function sidesOf({ size = "" }: SurveyRow): { columns: number; rows: number; slices: number } {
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
      (a.line ?? 0) - (b.line ?? 0) ||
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

/** One game, as in "5x4, line 4, misere, pits=3". */
export function formatGame({
  size,
  line,
  variant,
  params = {},
}: Pick<SurveyRow, "size" | "line" | "variant" | "params">): string {
  const own = Object.entries(params).map(([name, value]) => `${name}=${value}`);
  const parts = [size, line && `line ${line}`, variant !== "normal" && variant, ...own];
  return parts.filter(Boolean).join(", ") || variant;
}

/** A row for each game of a module, so that its designer sees how the work grows. */
function listOf(results: SurveyRow[]): string[][] {
  const workOf = (result: SurveyRow): string[] =>
    result.error === undefined ? [formatCount(result.nodes), formatSeconds(result.seconds)] : ["", ""];
  return [
    ["Game", "Result", "Nodes", "Time"],
    ...results.map((result) => [formatGame(result), cellOf(result), ...workOf(result)]),
  ];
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

export function formatSurvey(results: SurveyRow[], isModule: boolean, asMarkdown = false): string {
  const [head, ...rows] = isModule ? listOf(results) : gridOf(results);
  return `${asMarkdown ? markdownTable(head, rows) : formatTable(head, rows)}\n\n${legendOf(results)}`;
}

export function csvOf(results: SurveyRow[], isModule: boolean): string {
  const data = isModule ? results.map((result) => ({ ...result, game: formatGame(result) })) : inOrder(results);
  const fields = isModule ? ["game", ...CSV_COLUMNS] : CSV_COLUMNS;
  return Papa.unparse({ fields, data }, { newline: "\n", escapeFormulae: /^[=+@]/ });
}
