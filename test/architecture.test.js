import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/command.js";

const SOURCE = join(ROOT, "src");

/** The parts of `src`. Each may import those before it, as docs/architecture.md shows. */
const CORE = `
  errors nesting options waiting sha256
  rules/games rules/notation rules/values rules/datasets
  verifier
  engines/kernel engines/kernel-compiler engines/budget engines/next-bound engines/engine engines/memory engines/monte-carlo engines/general engines/kernel-loader
  engines/shared-engine engines/audit engines/quick-solve engines/suggestions engines/retrograde engines/witnesses engines/textbook
  parallel/pool parallel/coordinator
  solver/books solver/session solver/estimates solver/calls solver/trees solver/proofs
  solver/solver solver/scorecard solver/book-tools solver/random-play solver/sampling solver/datasets solver/serve solver/survey solver/benchmark
  api`.match(/\S+/g);
const OUTER = "hosts/files hosts/cluster hosts/node hosts/browser index browser apps/views apps/web apps/cli".split(
  " ",
);
const PARTS = [...CORE, ...OUTER];

const FILES = readdirSync(SOURCE, { recursive: true })
  .filter((path) => /\.tsx?$/.test(path))
  .map((path) => path.replaceAll(sep, "/"));
const partOf = (path) => PARTS.find((part) => new RegExp(`^${part}[./]`).test(path));
const withoutEnding = (path) => path.replace(/\.[jt]sx?$/, "");
const SOURCES = new Map(FILES.map((path) => [withoutEnding(path), path]));
const sourceOf = (path) => SOURCES.get(withoutEnding(path));
const TEXTS = new Map(FILES.map((path) => [path, readFileSync(join(SOURCE, path), "utf8")]));
const textOf = (path) => TEXTS.get(sourceOf(path));

function importsOf(path) {
  const targets = textOf(path).matchAll(/(?:from |import\()"(\.[^"]+)"/g);
  return [...targets].map(([, target]) => posix.join(posix.dirname(path), target));
}

function importsWhere(isWrong) {
  return FILES.flatMap((path) =>
    importsOf(path)
      .filter((target) => isWrong(partOf(path), partOf(target)))
      .map((target) => `${path} -> ${target}`),
  );
}

const importsBeyond = (part, allowed) => importsWhere((from, to) => from === part && ![part, ...allowed].includes(to));

function filesReachedFrom(path) {
  const reached = new Set([sourceOf(path)]);
  for (const next of reached) for (const target of importsOf(next)) reached.add(sourceOf(target));
  return reached;
}

const partsReachedFrom = (path) => [...new Set([...filesReachedFrom(path)].map(partOf))];

test("imports run one way", () => {
  expect(FILES.filter((path) => !partOf(path))).toEqual([]);
  expect(importsWhere((from, to) => !to || PARTS.indexOf(to) > PARTS.indexOf(from))).toEqual([]);
});

test("no file imports itself through others", () => {
  const isOnCircle = (path) => importsOf(path).some((target) => filesReachedFrom(target).has(sourceOf(path)));
  expect(FILES.filter(isOnCircle)).toEqual([]);
});

test("the tests have the folders of the source, and there are at most eight", () => {
  const foldersOf = (path) =>
    readdirSync(path, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
  expect(foldersOf(join(ROOT, "test")).sort()).toEqual([...foldersOf(SOURCE), "fixtures", "support"].sort());
  expect(foldersOf(SOURCE).length).toBeLessThanOrEqual(8);
});

test("the core and the browser's host know nothing of Node", () => {
  const usesNode = (path) =>
    /"node:|\b(?:process|Buffer|NodeJS)\b/.test(textOf(path).replace(/\/\*.*?\*\/|\/\/.*?$/gms, ""));
  const portable = [...CORE, "browser", "hosts/browser"];
  expect(FILES.filter((path) => portable.includes(partOf(path)) && usesNode(path))).toEqual([]);
  expect(partsReachedFrom("browser.js").filter((part) => !portable.includes(part))).toEqual([]);
});

test("the command uses only what the package exports, and plain files", () => {
  expect(importsBeyond("apps/cli", ["index", "apps/views", "hosts/files"])).toEqual([]);
  expect(partsReachedFrom("hosts/files/text.js")).toEqual(["hosts/files", "errors"]);
});

test("the explorer uses only what the package exports", () => {
  expect(importsBeyond("apps/web", ["browser", "apps/views"])).toEqual([]);
  expect(importsBeyond("apps/views", ["api"])).toEqual([]);
});

test("the verifier shares no code with any search, beyond the rules", () => {
  expect(importsBeyond("verifier", ["rules/notation", "rules/games", "waiting", "errors", "nesting"])).toEqual([]);
  const users = ["verifier", "solver/proofs", "solver/solver", "api"];
  expect(importsWhere((from, to) => to === "verifier" && !users.includes(from))).toEqual([]);
});
