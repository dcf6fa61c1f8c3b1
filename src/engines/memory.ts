import { ArbreError, refuseOption } from "../errors.js";

const PAGE_BYTES = 64 * 1024;
export const MAX_MEMORY_BYTES = 2 ** 32;
const MAX_BALLAST = 128 * 2 ** 20;

/**
 * V8 does not count shared memory when it decides to collect, so dropped tables would pile up.
 * It does count a plain buffer, which costs nothing while it is untouched.
 */
const ballast = new WeakMap<WebAssembly.Memory, ArrayBuffer>();

/** Zeroed memory that threads can share. Pages cost nothing until they are touched. */
export function allocateShared(bytes: number): WebAssembly.Memory {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  if (bytes > MAX_MEMORY_BYTES) refuseOption("for this game the table can be at most 4GB: choose a smaller one");
  try {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
    ballast.set(memory, new ArrayBuffer(Math.min(bytes, MAX_BALLAST)));
    return memory;
  } catch (cause) {
    throw new ArbreError(
      "OUT_OF_MEMORY",
      "cannot allocate the table: choose a smaller one, or raise `ulimit -v` (a solver needs 12GB of address space and half a GB for each thread; a table of over 4GB needs five times its size more)",
      { cause },
    );
  }
}
