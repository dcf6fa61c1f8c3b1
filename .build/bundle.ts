// Node takes longer to load a hundred small modules than to solve an endgame, so it gets them in a few files.

import { chmodSync, copyFileSync, rmSync } from "node:fs";
import { buildSync } from "esbuild";

const FOLDER = "dist/bundle/node";
const ENTRIES = {
  index: "dist/src/index.js",
  main: "dist/src/apps/cli/main.js",
  watchdog: "dist/src/apps/cli/watchdog.js",
  worker: "dist/workers/node.js",
};

export function writeNodeBundle(): void {
  rmSync(FOLDER, { recursive: true, force: true });
  buildSync({
    entryPoints: ENTRIES,
    outdir: FOLDER,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  copyFileSync("workers/node-loader.cjs", `${FOLDER}/loader.cjs`);
  chmodSync(`${FOLDER}/main.js`, 0o755);
}
