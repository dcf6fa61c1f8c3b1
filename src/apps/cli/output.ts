// Every result leaves through here, for standard output or for a file. It is written whole, or the command fails.

import { fstatSync, writeFileSync } from "node:fs";
import { fileError } from "../../hosts/files/errors.js";
import { EXIT, notify } from "./terminal.js";

const CHUNK_LENGTH = 64 * 1024;

// Node keeps the last plain stat. If that is a pipe's, it stops following links as it loads modules, and a package that is
// installed by links comes out empty. A bigint stat is kept elsewhere.
const target = fstatSync(process.stdout.fd, { bigint: true });
/** A pipe or a terminal. On anything else, Node's own stream passes over a write that fell short. */
const isStream = process.stdout.isTTY || target.isFIFO() || target.isSocket() || process.platform === "win32";
let held = "";

function giveUp(error: unknown): never {
  // The reader has gone, as `head` does once it has enough.
  if ((error as NodeJS.ErrnoException).code === "EPIPE") process.exit();
  notify(fileError("write", "the output", error).message);
  process.exit(EXIT.badUsage);
}

process.stdout.on("error", giveUp);

/** Resolves once all output so far is with the system. No text may be held. */
export function writeBytes(content: string | Uint8Array): Promise<void> {
  if (isStream)
    return new Promise((done) => process.stdout.write(content, (error) => (error ? giveUp(error) : done())));
  try {
    writeFileSync(process.stdout.fd, content);
  } catch (error) {
    giveUp(error);
  }
  return Promise.resolve();
}

export function flush(): Promise<void> {
  const text = held;
  held = "";
  return writeBytes(text);
}

export function write(text: string): Promise<void> {
  held += text;
  return flush();
}

export function print(text: string): void {
  void write(`${text}\n`);
}

/**
 * Prints one of many lines. They go in few writes, but are never held back while the program waits.
 * A promise that it returns must be awaited, or a slow reader would let them pile up.
 */
export function printRow(line: string): Promise<void> | undefined {
  if (held === "") setImmediate(flush);
  held += `${line}\n`;
  return held.length > CHUNK_LENGTH || process.stdout.writableNeedDrain ? flush() : undefined;
}
