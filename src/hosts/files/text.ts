// Files and standard input as text.

import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { fileError } from "./errors.js";

export const STANDARD_INPUT = "-";

export async function* streamBytes(path: string, highWaterMark?: number): AsyncGenerator<Uint8Array> {
  try {
    yield* path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark });
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** UTF-8, or whatever a byte-order mark says. Two bytes show the mark, so typed input never waits for more. */
export async function* streamText(path: string, bytes?: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const { DecodeStream } = await import("encoding-sniffer");
  const source = bytes ?? (path === STANDARD_INPUT ? process.stdin : createReadStream(path));
  try {
    yield* pipeline(source, new DecodeStream({ defaultEncoding: "utf-8", maxBytes: 2 }), () => {});
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** The text of a file, cut off just past `maxLength`. Its `bytes` are given if it is open already. */
export async function readText(path: string, maxLength: number, bytes?: AsyncIterable<Uint8Array>): Promise<string> {
  let text = "";
  for await (const piece of streamText(path, bytes)) {
    text += piece;
    if (text.length > maxLength) break;
  }
  return text;
}
