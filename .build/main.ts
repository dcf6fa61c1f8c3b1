// The part of the build that follows tsc. npx runs it again, so it skips a kernel that is current.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { BoardBits } from "../src/engines/kernel/specialise.js";
import { writeBrowserAssets } from "./browser-assets.js";
import { writeNodeBundle } from "./bundle.js";
import { compileKernel } from "./compile-kernel.js";
import { writeExplorer } from "./explorer.js";
import { makeTemplate } from "./make-template.js";

const KERNEL = "src/kernel";
const STAMP = "dist/.build/kernel.sha256";
const BOARD_FILES: [BoardBits, string][] = [
  [64, "board.ts"],
  [128, "wide-board.ts"],
];

function fingerprint(): string {
  const hash = createHash("sha256").update(readFileSync("package.json"));
  for (const folder of [KERNEL, ".build"]) {
    for (const name of readdirSync(folder).filter((one) => one.endsWith(".ts")))
      hash.update(readFileSync(join(folder, name)));
  }
  return hash.digest("hex");
}

mkdirSync("dist/assets", { recursive: true });
const current = fingerprint();
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== current) {
  for (const [bits, boardFile] of BOARD_FILES) {
    const { code, blanks } = makeTemplate(await compileKernel(KERNEL, boardFile));
    writeFileSync(`dist/assets/kernel-${bits}.wasm`, code);
    writeFileSync(`dist/assets/kernel-${bits}.json`, JSON.stringify(blanks));
  }
  writeFileSync(STAMP, current);
}
writeBrowserAssets();
writeNodeBundle();
writeExplorer();
