// Files and standard input as text.

import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import { fileError } from "../errors.js";

export const MAX_LINE_LENGTH = 64 * 1024;
export const STANDARD_INPUT = "-";

export interface Line {
  /** Counted from 1. */
  readonly number: number;
  /** Only its beginning, if it is too long. */
  readonly text: string;
  readonly isTooLong: boolean;
}

function openBytes(path: string): Readable {
  return path === STANDARD_INPUT ? process.stdin : createReadStream(path);
}

/** UTF-8, or whatever a byte-order mark says. Two bytes show the mark, so typed input never waits for more. */
async function* decode(bytes: Readable, path: string): AsyncGenerator<string> {
  try {
    yield* pipeline(bytes, new DecodeStream({ defaultEncoding: "utf-8", maxBytes: 2 }), () => {});
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** The text of a file, cut off just past `maxLength`. */
export async function readText(path: string, maxLength: number): Promise<string> {
  let text = "";
  for await (const piece of decode(openBytes(path), path)) {
    text += piece;
    if (text.length > maxLength) break;
  }
  return text;
}

/** The lines of a file, as many at a time as have arrived. Unlike readline, it never holds an endless line. */
export async function* readLines(path: string, bytes = openBytes(path)): AsyncGenerator<Line[]> {
  let number = 0;
  let unfinished = "";
  let endedInReturn = false;
  const lineOf = (text: string): Line => {
    const isTooLong = text.length > MAX_LINE_LENGTH;
    return { number: ++number, text: isTooLong ? `${text.slice(0, 40)}...` : text, isTooLong };
  };
  for await (const piece of decode(bytes, path)) {
    const texts = (endedInReturn ? piece.replace(/^\n/, "") : piece).split(/\r\n|\r|\n/);
    endedInReturn = piece.endsWith("\r");
    texts[0] = unfinished.length > MAX_LINE_LENGTH ? unfinished : unfinished + texts[0];
    unfinished = texts.pop() ?? "";
    yield texts.map(lineOf);
  }
  if (unfinished !== "") yield [lineOf(unfinished)];
}
