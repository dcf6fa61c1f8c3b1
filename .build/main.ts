// The steps of the build that follow tsc. run.js says when each is needed.

import { writeFileSync } from "node:fs";
import { writeBrowserAssets } from "./browser-assets.js";
import { writeNodeBundle } from "./bundle.js";
import { writeExplorer } from "./explorer.js";
import { compileTemplates } from "./kernel-templates.js";

export async function writeKernels(): Promise<void> {
  const kernels = await compileTemplates("src/engines/kernel");
  for (const bits of [64, 128] as const) {
    const { code, blanks } = kernels(bits);
    writeFileSync(`dist/assets/kernel-${bits}.wasm`, code);
    writeFileSync(`dist/assets/kernel-${bits}.json`, JSON.stringify(blanks));
  }
}

export function writeBundles(): void {
  writeBrowserAssets();
  writeNodeBundle();
  writeExplorer();
}
