// Node takes longer to load a hundred small modules than to solve an endgame, so it gets them in a few files.

import { chmodSync, copyFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { licencesOf } from "./licences.js";

const FOLDER = "dist/bundle/node";
const ENTRIES = {
  index: "dist/src/index.js",
  main: "dist/src/apps/cli/main.js",
  watchdog: "dist/src/apps/cli/watchdog.js",
  worker: "dist/workers/node.js",
};
/** Every command and every thread loads these small packages, and uses only a part of the first. */
const BUNDLED = ["valibot", "bytes", "ms", "fastest-levenshtein"];

export function writeNodeBundle(): void {
  rmSync(FOLDER, { recursive: true, force: true });
  const { metafile } = buildSync({
    entryPoints: ENTRIES,
    outdir: FOLDER,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
    alias: Object.fromEntries(BUNDLED.map((name) => [name, fileURLToPath(import.meta.resolve(name))])),
    metafile: true,
    sourcemap: true,
    sourcesContent: false,
  });
  writeFileSync(`${FOLDER}/licences.txt`, licencesOf(Object.keys(metafile.inputs)));
  copyFileSync("workers/node-loader.cjs", `${FOLDER}/loader.cjs`);
  chmodSync(`${FOLDER}/main.js`, 0o755);
}
