import usualKernel from "#assets/kernel-64";
import { ArbreError } from "../../errors.js";
import { BUILT_IN } from "../../solver/books/parse.js";
import type { BenchTools, Host } from "../../solver/session/host.js";
import { download } from "./download.js";
import { browserModules } from "./modules.js";
import { startWebWorkers } from "./workers.js";

/** A table gets a quarter of this. Phones fail on a shared memory much over 256 MB. */
const MEMORY_BYTES = 2 ** 30;

/** A bundler follows only imports that are written out. */
const KERNEL_MODULES = {
  "64": async () => ({ default: usualKernel }),
  "128": () => import("#assets/kernel-128"),
  "64-solid": () => import("#assets/kernel-64-solid"),
  "128-solid": () => import("#assets/kernel-128-solid"),
};
const WEIGHT_MODULES = {
  plain: () => import("#assets/weights-plain"),
  cylinder: () => import("#assets/weights-cylinder"),
  five: () => import("#assets/weights-five"),
  misere: () => import("#assets/weights-misere"),
};
const kernels: Record<string, typeof usualKernel> = { "64": usualKernel };

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const bytes = atob(text);
  return new Uint8Array(bytes.length).map((_, at) => bytes.charCodeAt(at));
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
  // A page is not told how much memory there is.
  maxTableBytes: 2 ** 32,
  // WebKitGTK isolates a page, and still gives it no shared memory.
  sharesMemory: globalThis.crossOriginIsolated === true && "SharedArrayBuffer" in globalThis,
  kernels: (build) => ({ ...kernels[build], code: fromHex(kernels[build].code) }),
  async fetchKernel(build) {
    kernels[build] = (await KERNEL_MODULES[build]()).default;
  },
  loadWeights: async (family) => fromBase64((await WEIGHT_MODULES[family]()).default),
  startWorkers: startWebWorkers,
  modules: browserModules,
  storage: {
    readBook: async (name) =>
      name === BUILT_IN ? fromBase64((await import("#assets/book")).default) : download(name, "BAD_FILE"),
    readBuiltInTop: async () => fromBase64((await import("#assets/book-top")).default),
    openToAppend: needsNode("writing a book or a checkpoint"),
    makeFolder: needsNode("a checkpoint"),
  },
  loadCluster: needsNode("a cluster"),
  loadBenchTools: async () => benchTools,
};
