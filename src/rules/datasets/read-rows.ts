// Reads a file of positions, in whichever format its first rows show it to be.

import { ArbreError } from "../../errors.js";
import { isTitle } from "../notation/prose.js";
import { JsonDocument, opensDocument } from "./json-document.js";
import { readJsonRows } from "./json-rows.js";
import { heapList, isUciRow, plainList, uciRows } from "./line-formats.js";
import type { Line } from "./lines.js";
import type { Row, RowFormat } from "./row.js";
import { TableFormat } from "./table-format.js";

/** How far down a header may stand. */
const MAX_TITLE_LINES = 20;
const SENTENCE = /^"?\p{Lu}\p{L}.*\s\p{L}/u;
const BLANK = /^[\s,;|"]*$/;
const LIST_HEADER = /^\s*(?:position|moves)\s+(?:score|outcome)\s*$/i;
/** A cell that is a number: the mark of data under a header. */
const NUMBER_CELL = /(?:^|[\t,;|])[\s"]*-?\d+[\s"]*(?:$|[\t,;|])/;
const FENCE = /^\s*(?:```|~~~)\w*\s*$/;

interface ExpectedRows {
  /** The column of the positions, if the user named it. */
  readonly column?: string;
  readonly areHeaps: boolean;
  readonly isSolid: boolean;
}

export class RowReader {
  private format?: RowFormat;
  /** The last line that could be a header. Until data comes, it may yet prove to be a title. */
  private header?: TableFormat;
  private hasHeader = false;
  /** Lines of prose at the top: titles if a header or a blank row follows, and otherwise rows. */
  private titles: Line[] = [];

  constructor(private readonly expected: ExpectedRows) {}

  read(line: Line): Row[] {
    const { text, number } = line;
    const { column, isSolid } = this.expected;
    // A table's cell may hold many lines, and a fence among them.
    if (FENCE.test(text) && !(this.format instanceof TableFormat)) return [];
    if (line.isTooLong)
      return [...this.flush(), { line: number, position: text, error: "the row is longer than 64KB" }];
    if (this.format) return this.format.read(text, number);
    if (BLANK.test(text)) {
      if (!this.header && SENTENCE.test(this.titles[0]?.text ?? "")) this.titles = [];
      return [];
    }

    if (opensDocument(text, isSolid)) this.format = new JsonDocument(column);
    else if (text.trimStart().startsWith("{")) this.format = { read: (row, at) => readJsonRows(row, at, column) };
    else if (isUciRow(text)) this.format = uciRows;
    if (this.format) return this.format.read(text, number);

    const isData = this.header !== undefined && NUMBER_CELL.test(text);
    const table = isData ? undefined : TableFormat.underHeader(text, column);
    if (table || LIST_HEADER.test(text)) {
      this.header = table?.isSingleColumn ? undefined : table;
      this.hasHeader = true;
      this.titles = [];
      return [];
    }
    this.titles.push(line);
    const isProse = !isData && isTitle(text) && !/^\s*start\b|^\S*\s+(?:win|draw|loss)\s*$|\S # --/i.test(text);
    return isProse && this.titles.length <= MAX_TITLE_LINES ? [] : this.settle();
  }

  flush(): Row[] {
    const held = !this.format && this.titles.length > 0 ? this.settle() : [];
    return [...held, ...(this.format?.flush?.() ?? [])];
  }

  private settle(): Row[] {
    const { column, areHeaps } = this.expected;
    if (column !== undefined && !this.hasHeader)
      throw new ArbreError("BAD_FILE", `no header has a column named "${column}"`);
    const format = this.header ?? (areHeaps ? heapList : plainList);
    this.format = format;
    return this.titles.flatMap(({ text, number }) => format.read(text, number));
  }
}
