// What the browser host imports as "#assets/...".

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";

const SUITES = "src/solver/benchmark/suites";

function writeModule(name: string, value: unknown): void {
  writeFileSync(`dist/assets/${name}.js`, `export default ${JSON.stringify(value)};\n`);
}

export function writeBrowserAssets(): void {
  const kernelOf = (bits: number): object => ({
    code: readFileSync(`dist/assets/kernel-${bits}.wasm`, "hex"),
    blanks: JSON.parse(readFileSync(`dist/assets/kernel-${bits}.json`, "utf8")),
  });
  const worker = buildSync({
    entryPoints: ["dist/workers/browser.js"],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  const suites = readdirSync(SUITES).map((name) => [basename(name, ".txt"), readFileSync(`${SUITES}/${name}`, "utf8")]);
  writeModule("kernels", { 64: kernelOf(64), 128: kernelOf(128) });
  writeModule("weights", readFileSync("src/engines/kernel/order/predictor.weights", "base64"));
  writeModule("worker", worker.outputFiles[0].text);
  writeModule("book", readFileSync("src/solver/books/7x6.book", "utf8"));
  writeModule("suites", Object.fromEntries(suites));
}
