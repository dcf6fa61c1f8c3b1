// A list of rows as one JSON document, or objects that are indented over many lines. It is read as it arrives.

import { readJsonRows } from "./json-rows.js";
import type { Row, RowFormat } from "./row.js";

const TOKEN = /"(?:\\.|[^"\\])*"|[{}[\],]|[^"{}[\],]+|"/g;
/** An object may be all the rows of the file, and it is held whole. */
const MAX_ITEM_LENGTH = 100e6;

/** Lists nested three deep on one line are one position if they are planes of 0 and 1, or a solid board. */
export function opensDocument(line: string, isSolid: boolean): boolean {
  const isListOfBoards = !isSolid && /^\s*\[\s*\[\s*\[.*(?:["2]|-1)/.test(line);
  return isListOfBoards || /^\s*(?:\[\s*(?:\{|$|"\d{3,}")|\{\s*$)/.test(line);
}

export class JsonDocument implements RowFormat {
  /** The object or list that is still open, and the line on which it began. */
  private held = "";
  private line = 0;
  private depth = 0;
  /** Whether the list of all the rows is open. */
  private isInList = false;

  constructor(private readonly column?: string) {}

  read(text: string, line: number): Row[] {
    return (text.match(TOKEN) ?? []).flatMap((token) => {
      const opensRow = token === "{" || (token === "[" && this.isInList);
      if (this.depth === 0 && !opensRow) return this.rowsBetween(token.trim(), line);
      if (this.depth === 0) this.line = line;
      if (this.held.length <= MAX_ITEM_LENGTH) this.held += token;
      this.depth += Number(token === "{" || token === "[") - Number(token === "}" || token === "]");
      return this.depth === 0 ? this.flush() : [];
    });
  }

  flush(): Row[] {
    const { held, line } = this;
    this.held = "";
    if (held.length <= MAX_ITEM_LENGTH) return readJsonRows(held, line, this.column);
    return [{ line, position: `${held.slice(0, 40)}...`, error: "the object is longer than 100MB: use JSON Lines" }];
  }

  /** A bare number could be a whole position or one move of a longer one. */
  private rowsBetween(token: string, line: number): Row[] {
    if (token === "[" || token === "]") this.isInList = token === "[";
    if (/^[[\],]?$/.test(token)) return [];
    if (/^".+"$/.test(token)) return readJsonRows(token, line);
    return [{ line, position: token, error: "a row of a JSON list is an object, a list, or a position in quotes" }];
  }
}
