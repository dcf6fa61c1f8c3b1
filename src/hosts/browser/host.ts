import kernels from "#assets/kernels";
import { ArbreError } from "../../errors.js";
import { BUILT_IN } from "../../solver/books/parse.js";
import type { BenchTools, Host } from "../../solver/session/host.js";
import { download } from "./download.js";
import { browserModules } from "./modules.js";
import { startWebWorkers } from "./workers.js";

/** A table gets a quarter of this. Phones fail on a shared memory much over 256 MB. */
const MEMORY_BYTES = 2 ** 30;

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
}

function fromHex(text: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(text.length / 2).map((_, at) => Number.parseInt(text.slice(2 * at, 2 * at + 2), 16));
}

function needsNode(what: string): () => Promise<never> {
  return () => Promise.reject(new ArbreError("BAD_OPTION", `${what} needs Node, and cannot be had in a browser`));
}

const benchTools: BenchTools = {
  processor: "this device",
  runtime:
    globalThis.navigator?.userAgent.match(/(?:Firefox|Edg|Chrome|Version)\/\d+/)?.[0].replace("Version", "Safari") ??
    "a browser",
  cpuSeconds: () => 0,
  async *readSuite(name, isBuiltIn) {
    yield isBuiltIn
      ? (await import("#assets/suites")).default[name]
      : new TextDecoder().decode(await download(name, "BAD_FILE"));
  },
  askPeer: needsNode("a peer"),
};

export const browserHost: Host = {
  cores: globalThis.navigator?.hardwareConcurrency ?? 1,
  memoryBytes: MEMORY_BYTES,
  // WebKitGTK isolates a page, and still gives it no shared memory.
  sharesMemory: globalThis.crossOriginIsolated === true && "SharedArrayBuffer" in globalThis,
  kernels: (bits) => ({ ...kernels[bits], code: fromHex(kernels[bits].code) }),
  loadWeights: async () => fromBase64((await import("#assets/weights")).default),
  startWorkers: startWebWorkers,
  modules: browserModules,
  storage: {
    readBook: async (name) =>
      name === BUILT_IN ? new TextEncoder().encode((await import("#assets/book")).default) : download(name, "BAD_FILE"),
    openToAppend: needsNode("writing a book or a checkpoint"),
    makeFolder: needsNode("a checkpoint"),
  },
  loadCluster: needsNode("a cluster"),
  loadBenchTools: async () => benchTools,
};
