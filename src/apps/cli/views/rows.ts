// The three ways in which batch writes a row.

import { stringify } from "lossless-json";
import Papa from "papaparse";
import type { Result, Row, RowResult } from "../../../index.js";
import { printable } from "../terminal.js";

type RowValues = NonNullable<RowResult["result"]>;

export interface RowWriter {
  good(row: Row, result: RowValues): string;
  bad(row: Row, error: string): string;
  /** Why a row cannot be written as it should be, if it cannot. */
  faultOf?(row: Row): string | undefined;
}

function brief({ margin, score, outcome }: Pick<Result, "margin" | "score" | "outcome">): string | number {
  return margin ?? score ?? outcome;
}

function briefMoves({ moves = [] }: RowValues): string[] {
  return moves.map((value) => `${value.move}=${brief(value)}`);
}

function briefReview({ review = [] }: RowValues): string[] {
  return review.map(({ move, verdict }) => `${move}=${verdict}`);
}

function cellOf(result: RowValues, name: keyof RowValues): unknown {
  if (name === "review") return briefReview(result).join(" ");
  return name === "bestMoves" ? result.bestMoves?.join(" ") : result[name];
}

function cellText(cell: unknown): string {
  return typeof cell === "object" && cell !== null ? String(stringify(cell)) : String(cell ?? "");
}

function oneLine(text: string): string {
  return printable(text.replace(/[\r\n\t]+/g, " "));
}

/** A carried column whose name is taken by one of arbre's gets a prefix. */
function carriedName(name: string, taken: readonly string[]): string {
  return taken.some((other) => other.toLowerCase() === name.toLowerCase()) ? carriedName(`input_${name}`, taken) : name;
}

function jsonWithCarried(fields: object, { carried }: Row): string {
  if (!carried) return JSON.stringify(fields);
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined);
  for (const [name, cell] of Object.entries(carried))
    entries.push([
      carriedName(
        name,
        entries.map(([taken]) => taken),
      ),
      cell,
    ]);
  return String(stringify(Object.fromEntries(entries)));
}

/** `POSITION SCORE`. Carried columns follow after tabs, but for the label that the score stands in for. */
export const textWriter: RowWriter = {
  good(row, result) {
    const text = `${result.position} ${brief(result)}`;
    if (!result.moves && !row.carried && !result.verdict && !result.review) return text;
    const judged = result.verdict ? [`${result.move}=${result.verdict}`] : briefReview(result);
    const carried = Object.entries(row.carried ?? {}).filter(([name]) => name !== row.labelName);
    return [
      oneLine([text, ...judged, ...briefMoves(result)].join(" ")),
      ...carried.map(([, cell]) => oneLine(cellText(cell))),
    ].join("\t");
  },
  bad: (row, error) => oneLine(`${row.position} error: ${error}`),
};

export const jsonWriter: RowWriter = {
  good: (row, result) => jsonWithCarried(result, row),
  bad: (row, error) => jsonWithCarried({ line: row.line, input: row.position, error }, row),
};

const RESULT_COLUMNS = ["position", "toMove", "outcome", "score", "plies", "bestMove"] as const;
/** What a spreadsheet would run as a formula. A plain negative number is not one. */
const FORMULA = /^(?![+-]\d+(?:[.,]\d+)?$)\s*[=+\-@]|^[\t\r]/;

export class CsvWriter implements RowWriter {
  private readonly moveColumns: string[];
  private readonly resultColumns: readonly (keyof RowValues)[];
  private carriedNames?: string[];

  constructor(
    private readonly moves: string[] | undefined,
    { analyzes, extraColumns }: { analyzes: boolean; extraColumns: (keyof RowValues)[] },
  ) {
    this.moveColumns = analyzes ? [...(this.moves?.map((move) => `move_${move}`) ?? ["moves"]), "bestMoves"] : [];
    this.resultColumns = [...RESULT_COLUMNS, ...extraColumns];
  }

  good(row: Row, result: RowValues): string {
    const values = new Map(result.moves?.map((value) => [value.move, brief(value)]));
    const moveCells = result.moves
      ? [
          ...(this.moves?.map((move) => values.get(move)) ?? [briefMoves(result).join(" ")]),
          result.bestMoves?.join(" "),
        ]
      : [];
    return this.format(row, [
      ...this.resultColumns.map((name) => cellOf(result, name)),
      ...moveCells,
      this.faultOf(row),
    ]);
  }

  bad(row: Row, error: string): string {
    const blanks = Array(this.resultColumns.length + this.moveColumns.length - 1).fill("");
    return this.format(row, [
      row.position,
      ...blanks,
      `line ${row.line}: ${[error, this.faultOf(row)].filter(Boolean).join("; ")}`,
    ]);
  }

  /** The first row fixes the columns. */
  private format({ carried = {} }: Row, cells: unknown[]): string {
    const lines = [];
    if (!this.carriedNames) {
      this.carriedNames = Object.keys(carried);
      const header: string[] = [...this.resultColumns, ...this.moveColumns, "error"];
      for (const name of this.carriedNames) header.push(carriedName(name, header));
      lines.push(header);
    }
    lines.push([...cells, ...this.carriedNames.map((name) => carried[name])].map(cellText));
    return Papa.unparse(lines, { newline: "\n", escapeFormulae: FORMULA });
  }

  /** The message has the fields that have no column, so they are not lost. */
  faultOf({ carried = {} }: Row): string | undefined {
    const homeless = Object.entries(carried).filter(([name]) => this.carriedNames?.includes(name) === false);
    if (homeless.length === 0) return undefined;
    return `the first row gave the CSV no column for ${stringify(Object.fromEntries(homeless))}: --json keeps all`;
  }
}
