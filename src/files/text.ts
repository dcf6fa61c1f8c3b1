// Files and standard input as text.

import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { fileError } from "./errors.js";

export const STANDARD_INPUT = "-";

/** UTF-8, or whatever a byte-order mark says. Two bytes show the mark, so typed input never waits for more. */
export async function* streamText(path: string): AsyncGenerator<string> {
  const { DecodeStream } = await import("encoding-sniffer");
  const bytes = path === STANDARD_INPUT ? process.stdin : createReadStream(path);
  try {
    yield* pipeline(bytes, new DecodeStream({ defaultEncoding: "utf-8", maxBytes: 2 }), () => {});
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** The text of a file, cut off just past `maxLength`. */
export async function readText(path: string, maxLength: number): Promise<string> {
  let text = "";
  for await (const piece of streamText(path)) {
    text += piece;
    if (text.length > maxLength) break;
  }
  return text;
}
