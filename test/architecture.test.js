import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/command.js";

const SOURCE = join(ROOT, "src");
/** Each folder may import those before it, as docs/architecture.md shows. */
const LAYERS =
  "errors.js waiting.js kernel games notation files engines build pool coordinator books cluster solver trees proofs play benchmark index.js cli".split(
    " ",
  );

function importsOf(path) {
  const targets = readFileSync(join(SOURCE, path.replace(/\.js$/, ".ts")), "utf8").matchAll(
    /(?:from |import\()"(\.[^"]+)"/g,
  );
  return [...targets].map(([, target]) => relative(SOURCE, join(SOURCE, dirname(path), target)));
}

const layerOf = (path) => LAYERS.indexOf(path.split(sep)[0].replace(/\.ts$/, ".js"));

test("imports run one way", () => {
  const files = readdirSync(SOURCE, { recursive: true }).filter((path) => path.endsWith(".ts"));
  const upward = files.flatMap((path) =>
    importsOf(path)
      .filter((target) => layerOf(target) > layerOf(path))
      .map((target) => `${path} -> ${target}`),
  );
  expect(files.filter((path) => layerOf(path) < 0)).toEqual([]);
  expect(upward).toEqual([]);
});

test("the verifier shares no code with any search", () => {
  const reached = new Set([join("proofs", "verify.js")]);
  for (const path of reached) for (const target of importsOf(path)) reached.add(target);
  expect(new Set([...reached].map((path) => path.split(sep)[0]))).toEqual(
    new Set(["proofs", "notation", "games", "errors.js"]),
  );
});

test("the library exports little", async () => {
  expect(Object.keys(await import("../dist/src/index.js")).sort()).toEqual(["ArbreError", "Solver", "benchmark"]);
});
