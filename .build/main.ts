// The steps of the build that follow tsc. run.js says when each is needed.

import { writeFileSync } from "node:fs";
import { BUILDS } from "../src/engines/kernel-loader/specialise.js";
import { writeBrowserAssets, writeLargeAssets } from "./browser-assets.js";
import { writeNodeBundle } from "./bundle.js";
import { writeExplorer } from "./explorer.js";
import { compileTemplates } from "./kernel-templates.js";

export async function writeKernels(): Promise<void> {
  const kernels = await compileTemplates("src/engines/kernel", BUILDS);
  for (const build of BUILDS) {
    const { code, blanks } = kernels(build);
    writeFileSync(`dist/assets/kernel-${build}.wasm`, code);
    writeFileSync(`dist/assets/kernel-${build}.json`, JSON.stringify(blanks));
  }
}

export function writeBundles(): void {
  writeBrowserAssets();
  writeNodeBundle();
  writeExplorer();
  writeLargeAssets();
}
