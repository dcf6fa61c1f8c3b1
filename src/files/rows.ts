// Reads a file of positions, in whichever format its first rows show it to be.

import type { Readable } from "node:stream";
import { isTitle } from "../notation/parse.js";
import { isUciRow, jsonLines, plainList, uciRows } from "./line-formats.js";
import type { Row, RowFormat } from "./row.js";
import { TableFormat } from "./table-format.js";
import { type Line, readLines } from "./text.js";

/** How far down a header may stand. */
const MAX_TITLE_LINES = 20;
const SENTENCE = /^"?\p{Lu}\p{L}.*\s\p{L}/u;

class RowReader {
  private format?: RowFormat;
  /** Lines of prose at the top: titles if a header or a blank row follows, and otherwise rows. */
  private readonly titles: Line[] = [];

  read(line: Line): Row[] {
    const { text, number } = line;
    if (line.isTooLong)
      return [...this.flush(), { line: number, position: text, error: "the row is longer than 64KB" }];
    if (this.format) return this.format.read(text, number);
    if (/^[\s,;|"]*$/.test(text)) {
      if (SENTENCE.test(this.titles[0]?.text ?? "")) this.titles.length = 0;
      return [];
    }

    if (text.trimStart().startsWith("{")) this.format = jsonLines;
    else if (isUciRow(text)) this.format = uciRows;
    if (this.format) return this.format.read(text, number);

    const table = TableFormat.underHeader(text);
    if (table && !table.isSingleColumn) this.format = table;
    else if (table || /^\s*(?:position|moves)\s+(?:score|outcome)\s*$/i.test(text)) this.titles.length = 0;
    else {
      this.titles.push(line);
      const isProse = isTitle(text) && !/^\s*start\b|^\S*\s+(?:win|draw|loss)\s*$/i.test(text);
      if (!isProse || this.titles.length > MAX_TITLE_LINES) return this.settleOnPlainList();
    }
    return [];
  }

  flush(): Row[] {
    if (this.format) return this.format.flush?.() ?? [];
    return this.titles.length > 0 ? this.settleOnPlainList() : [];
  }

  private settleOnPlainList(): Row[] {
    this.format = plainList;
    return this.titles.flatMap(({ text, number }) => plainList.read(text, number));
  }
}

/** The rows of a file, as many at a time as have arrived. */
export async function* readRows(path: string, bytes?: Readable): AsyncGenerator<Row[]> {
  const reader = new RowReader();
  for await (const lines of readLines(path, bytes)) yield lines.flatMap((line) => reader.read(line));
  yield reader.flush();
}
