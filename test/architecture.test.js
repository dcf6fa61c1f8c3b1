import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/command.js";

const SOURCE = join(ROOT, "src");
/** Each may import those before it, as docs/architecture.md shows. */
const CORE = [
  ...[
    "errors",
    "waiting",
    "sha256",
    "kernel",
    "trainer",
    "games",
    "notation",
    "verifier",
    "datasets",
    "values",
    "engines",
    "search",
    "pool",
  ],
  ...["coordinator", "books", "host", "solver", "trees", "proofs", "library", "survey", "benchmark", "api"],
];
const LAYERS = [...CORE, "files", "cluster", "node", "browser", "index", "views", "web", "cli"];
const FILES = readdirSync(SOURCE, { recursive: true }).filter((path) => /\.tsx?$/.test(path));

const layerOf = (path) => path.split(sep)[0].replace(/\.[jt]s$/, "");
const textOf = (path) => readFileSync(join(SOURCE, path.replace(/\.js$/, ".ts")), "utf8");

function importsOf(path) {
  const targets = textOf(path).matchAll(/(?:from |import\()"(\.[^"]+)"/g);
  return [...targets].map(([, target]) => relative(SOURCE, join(SOURCE, dirname(path), target)));
}

function importsWhere(isWrong) {
  return FILES.flatMap((path) =>
    importsOf(path)
      .filter((target) => isWrong(layerOf(path), layerOf(target)))
      .map((target) => `${path} -> ${target}`),
  );
}

function layersReachedFrom(path) {
  const reached = new Set([path]);
  for (const next of reached) for (const target of importsOf(next)) reached.add(target);
  return new Set([...reached].map(layerOf));
}

test("imports run one way", () => {
  expect(FILES.filter((path) => !LAYERS.includes(layerOf(path)))).toEqual([]);
  expect(importsWhere((from, to) => LAYERS.indexOf(to) > LAYERS.indexOf(from))).toEqual([]);
});

test("the core and the browser's host know nothing of Node", () => {
  const usesNode = (path) =>
    /"node:|\b(?:process|Buffer|NodeJS)\b/.test(textOf(path).replace(/\/\*.*?\*\/|\/\/.*?$/gms, ""));
  expect(FILES.filter((path) => [...CORE, "browser"].includes(layerOf(path)) && usesNode(path))).toEqual([]);
  expect([...layersReachedFrom("browser.js")].filter((layer) => !CORE.includes(layer))).toEqual(["browser"]);
});

test("the command uses only what the package exports, and plain files", () => {
  expect(importsWhere((from, to) => from === "cli" && !["cli", "index", "views", "files"].includes(to))).toEqual([]);
  expect(layersReachedFrom(join("files", "text.js"))).toEqual(new Set(["files", "errors"]));
});

test("the explorer uses only what the package exports", () => {
  expect(importsWhere((from, to) => from === "web" && !["web", "browser", "views"].includes(to))).toEqual([]);
  expect(FILES.filter((path) => layerOf(path) === "web" && /\/browser\//.test(textOf(path)))).toEqual([]);
  expect(importsWhere((from, to) => from === "views" && !["views", "api"].includes(to))).toEqual([]);
});

test("the verifier shares no code with any search, beyond the rules", () => {
  expect(
    importsWhere(
      (from, to) => from === "verifier" && !["verifier", "notation", "games", "waiting", "errors"].includes(to),
    ),
  ).toEqual([]);
  expect(
    importsWhere((from, to) => to === "verifier" && !["verifier", "proofs", "library", "api"].includes(from)),
  ).toEqual([]);
});
