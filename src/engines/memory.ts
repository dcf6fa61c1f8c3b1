import { ArbreError } from "../errors.js";

const PAGE_BYTES = 64 * 1024;
const MAX_PAGES = 65_536;
const MAX_BALLAST = 128 * 2 ** 20;

/**
 * V8 does not count shared memory when it decides to collect, so dropped tables would pile up.
 * It does count a plain buffer, which costs nothing while it is untouched.
 */
const ballast = new WeakMap<WebAssembly.Memory, ArrayBuffer>();

/** Zeroed memory that threads can share. Pages cost nothing until they are touched. */
export function allocateShared(bytes: number): WebAssembly.Memory {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  if (pages > MAX_PAGES) {
    throw new ArbreError(
      "BAD_OPTION",
      "the table and the threads' own memory must fit together in WebAssembly's 4GB: choose a smaller table",
    );
  }
  try {
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
    ballast.set(memory, new ArrayBuffer(Math.min(bytes, MAX_BALLAST)));
    return memory;
  } catch (cause) {
    throw new ArbreError(
      "OUT_OF_MEMORY",
      "cannot allocate the table: choose a smaller one, or raise `ulimit -v` (WebAssembly reserves about 10GB of address space)",
      { cause },
    );
  }
}
