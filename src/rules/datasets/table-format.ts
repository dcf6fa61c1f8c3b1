// CSV and TSV with a header.

import Papa from "papaparse";
import { type SpreadPosition, spreadPositionIn } from "./cell-columns.js";
import { MAX_LINE_LENGTH } from "./lines.js";
import { positionColumnIn, type Row, type RowFormat, rowOfFields } from "./row.js";

const DELIMITERS = ["\t", ";", ",", "|"];
const MARKDOWN_RULE = /^[\s|:]*-[-\s:]*\|[-\s|:]*$|^```/;
const MAX_LINES_IN_A_CELL = 100;

function parseCells(text: string, delimiter: string): Papa.ParseResult<string[]> {
  // People put a space after a comma, and then the library would not see the quote that opens a cell.
  const tight = text.replace(/(?<=^|[\t;,|]) *("(?:[^"]|"")*")/g, "$1");
  return Papa.parse<string[]>(tight, { delimiter, newline: "\n" });
}

function uniqueNames(cells: readonly string[]): string[] {
  const names: string[] = [];
  for (const [index, cell] of cells.entries()) {
    const name = cell.trim() || `column ${index + 1}`;
    names.push(names.includes(name) ? `${name} ${index + 1}` : name);
  }
  return names;
}

export class TableFormat implements RowFormat {
  /** The lines of a row whose quotes are still open. */
  private held: { text: string; line: number }[] = [];

  private constructor(
    private readonly delimiter: string,
    private readonly header: readonly string[],
    private readonly names: readonly string[],
    private readonly positionName: string,
    private readonly spread?: SpreadPosition,
  ) {}

  /** The format that this line is the header of, if it names a column of positions. */
  static underHeader(text: string, column?: string): TableFormat | undefined {
    for (const delimiter of DELIMITERS) {
      const [header = []] = parseCells(text.trimEnd(), delimiter).data;
      const names = uniqueNames(header);
      const positionName = positionColumnIn(names, column);
      if (positionName) return new TableFormat(delimiter, header, names, positionName);
      const spread = column === undefined && spreadPositionIn(header);
      if (spread) return new TableFormat(delimiter, header, names, "position", spread);
    }
    return undefined;
  }

  get isSingleColumn(): boolean {
    return this.names.length === 1;
  }

  /** A bad row has the table's columns too, since the first row fixes those of the output. */
  private badRow(line: number, position: string, error: string): Row {
    return { line, position, error, carried: this.rowOf([], line).carried };
  }

  read(text: string, line: number): Row[] {
    if (this.held.length === 0 && MARKDOWN_RULE.test(text)) return [];
    this.held.push({ text, line });
    const whole = this.held.map((part) => part.text).join("\n");
    const { data, errors } = parseCells(whole.trimEnd(), this.delimiter);
    if (errors.length === 0) return this.rowsOf(data[0] ?? [], this.held.splice(0)[0].line);
    const mayYetClose = errors.every(({ code }) => code === "MissingQuotes");
    return mayYetClose && this.held.length < MAX_LINES_IN_A_CELL && whole.length < MAX_LINE_LENGTH
      ? []
      : this.dropFirstHeld();
  }

  flush(): Row[] {
    return this.held.length === 0 ? [] : [...this.dropFirstHeld(), ...this.flush()];
  }

  /** A stray quote spoils its own row, and not the rows that it seemed to swallow. */
  private dropFirstHeld(): Row[] {
    const [first, ...rest] = this.held.splice(0);
    const bad = this.badRow(first.line, first.text, "a quote is not closed properly");
    return [bad, ...rest.flatMap(({ text, line }) => this.read(text, line))];
  }

  private rowsOf(cells: string[], line: number): Row[] {
    const filled = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    if (filled === 0 || this.header.every((name, index) => name === cells[index])) return [];
    if (filled <= this.names.length) return [this.rowOf(cells, line)];
    const error = `the row has ${filled} cells, but the header has ${this.names.length}`;
    return [this.badRow(line, cells.join(this.delimiter), error)];
  }

  private rowOf(cells: string[], line: number): Row {
    const { names, header, spread, positionName } = this;
    const whole = names.map((_, index) => cells[index] ?? "");
    const isKept = (at: number): boolean => !spread?.columns.includes(at) && whole[at] + header[at].trim() !== "";
    const fields = [...names.keys()].filter(isKept).map((at) => [names[at], whole[at]]);
    if (spread) fields.push([positionName, spread.textOf(whole)]);
    return rowOfFields(line, Object.fromEntries(fields), positionName);
  }
}
