// A list of rows as one JSON document, or objects that are indented over many lines. It is read as it arrives.

import { readJsonRow } from "./line-formats.js";
import { MAX_LINE_LENGTH } from "./lines.js";
import type { Row, RowFormat } from "./row.js";

const TOKEN = /"(?:\\.|[^"\\])*"|[{}[\],]|[^"{}[\],]+|"/g;

export function opensDocument(line: string): boolean {
  return /^\s*(?:\[\s*(?:\{|$)|\{\s*$)/.test(line);
}

export class JsonDocument implements RowFormat {
  /** The object that is still open, and the line on which it began. */
  private held = "";
  private line = 0;
  private depth = 0;

  constructor(private readonly column?: string) {}

  read(text: string, line: number): Row[] {
    return (text.match(TOKEN) ?? []).flatMap((token) => {
      if (this.depth === 0 && token !== "{") return this.strayRows(token.trim(), line);
      if (this.depth === 0) this.line = line;
      if (this.held.length <= MAX_LINE_LENGTH) this.held += token;
      this.depth += Number(token === "{") - Number(token === "}");
      return this.depth === 0 ? this.flush() : [];
    });
  }

  flush(): Row[] {
    const { held, line } = this;
    this.held = "";
    if (held.length <= MAX_LINE_LENGTH) return readJsonRow(held, line, this.column);
    return [{ line, position: `${held.slice(0, 40)}...`, error: "the row is longer than 64KB" }];
  }

  /** A bare number could be a whole position or one move of a longer one. */
  private strayRows(token: string, line: number): Row[] {
    if (/^[[\],]?$|^```/.test(token)) return [];
    if (/^".+"$/.test(token)) return readJsonRow(`{"position":${token}}`, line);
    return [{ line, position: token, error: "a row of a JSON list is an object, or a position in quotes" }];
  }
}
