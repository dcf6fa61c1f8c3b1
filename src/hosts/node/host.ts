import { readFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { BUILT_IN } from "../../solver/books/parse.js";
import type { Host } from "../../solver/session/host.js";
import { makeBookFolder, readBookFile } from "./book-files.js";
import { nodeModules } from "./modules.js";
import { packageFile } from "./package-files.js";
import { startPiscina } from "./workers.js";

/** A container may have only a share of the machine's. */
const MEMORY_BYTES = Math.min(totalmem(), process.constrainedMemory() || Infinity);
/** About what Node and a few threads take beside the table. */
const OWN_BYTES = 128 * 2 ** 20;

/** Loads a rarely needed part of the host. In a bundle it fails first, with words that say what to do. */
function whenUnbundled<Part>(load: () => Promise<Part>): Promise<Part> {
  packageFile("package.json");
  return load();
}

/** The package holds it once, as a module of one string for browsers. To import that would take longer than to cut it out. */
function readBuiltInBook(): Uint8Array {
  return Buffer.from(readFileSync(packageFile("dist/web/arbre/book-7x6.js"), "latin1").split('"')[1], "base64");
}

export const nodeHost: Host = {
  cores: availableParallelism(),
  memoryBytes: MEMORY_BYTES,
  maxTableBytes: Math.max(MEMORY_BYTES - OWN_BYTES, MEMORY_BYTES / 4),
  sharesMemory: true,
  kernels: (build) => ({
    code: readFileSync(packageFile(`dist/assets/kernel-${build}.wasm`)),
    blanks: JSON.parse(readFileSync(packageFile(`dist/assets/kernel-${build}.json`), "utf8")),
  }),
  loadWeights: (family) => readFileSync(packageFile(`src/engines/kernel-loader/weights/${family}.weights`)),
  startWorkers: startPiscina,
  modules: nodeModules,
  storage: {
    readBook: async (name) => (name === BUILT_IN ? readBuiltInBook() : readBookFile(name)),
    openToAppend: async (path) => (await whenUnbundled(() => import("./locked-file.js"))).LockedFile.open(path),
    makeFolder: async (path) => makeBookFolder(path),
  },
  async loadCluster() {
    const [{ Cluster }, { serve }] = await whenUnbundled(() =>
      Promise.all([import("../cluster/cluster.js"), import("../cluster/serve.js")]),
    );
    return { connect: Cluster.open, serve };
  },
  loadBenchTools: async () => (await whenUnbundled(() => import("./bench-tools.js"))).benchTools,
};
