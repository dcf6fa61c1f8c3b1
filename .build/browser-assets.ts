// What the browser host imports as "#assets/...".

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";
import { FAMILIES } from "../src/engines/kernel-loader/families.js";
import { BUILDS, type Build } from "../src/engines/kernel-loader/specialise.js";
import { gameOf } from "../src/rules/games/load.js";
import { CompactBook } from "../src/solver/books/compact-book.js";
import { formatCompactBook, parseCompactBook } from "../src/solver/books/compact-format.js";
import { Shelf } from "../src/solver/books/shelf.js";

const TOP_PLIES = 4;
const BOOK = "src/solver/books/7x6.book";
const WEIGHTS = "src/engines/kernel-loader/weights";
const SUITES = "src/solver/benchmark/suites";

function writeModule(name: string, value: unknown): void {
  writeFileSync(`dist/assets/${name}.js`, `export default ${JSON.stringify(value)};\n`);
}

/** The book with no entries beyond its first plies. It keeps the others, empty, to show how deep the whole goes. */
function topOf(bytes: Uint8Array): Uint8Array {
  const { game, isWeak, shelves } = parseCompactBook(bytes, "the built-in book", gameOf({}));
  const kept = shelves.map((shelf, ply) => (ply <= TOP_PLIES ? shelf : new Shelf(game.rules, ply)));
  return formatCompactBook(new CompactBook(game, isWeak, kept));
}

/** The package has one module of each. They lie among the explorer's files, and bundlers read them there. */
export function writeLargeAssets(): void {
  for (const family of FAMILIES)
    writeModule(`../web/arbre/weights-${family}`, readFileSync(`${WEIGHTS}/${family}.weights`, "base64"));
  writeModule("../web/arbre/book-7x6", readFileSync(BOOK, "base64"));
}

export function writeBrowserAssets(): void {
  const kernelOf = (build: Build): object => ({
    code: readFileSync(`dist/assets/kernel-${build}.wasm`, "hex"),
    blanks: JSON.parse(readFileSync(`dist/assets/kernel-${build}.json`, "utf8")),
  });
  const worker = buildSync({
    entryPoints: ["dist/workers/browser.js"],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  const suites = readdirSync(SUITES).map((name) => [basename(name, ".txt"), readFileSync(`${SUITES}/${name}`, "utf8")]);
  for (const build of BUILDS) writeModule(`kernel-${build}`, kernelOf(build));
  writeModule("worker", worker.outputFiles[0].text);
  writeModule("book-top", Buffer.from(topOf(readFileSync(BOOK))).toString("base64"));
  writeModule("suites", Object.fromEntries(suites));
}
