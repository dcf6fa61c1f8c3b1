import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { fileError } from "../errors.js";

/** Refuses a path that cannot be written, before the work that would fill it. */
export function requireWritable(path: string): void {
  try {
    accessSync(existsSync(path) ? path : dirname(resolve(path)), constants.W_OK);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw { code: "EISDIR" };
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** A failure leaves whatever the file held before. */
export function writeWhole(path: string, text: string): void {
  try {
    writeFileAtomic.sync(path, text);
  } catch (error) {
    throw fileError("write", path, error);
  }
}
