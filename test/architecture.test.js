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
  engines/kernel engines/budget engines/next-bound engines/engine engines/memory engines/general engines/kernel-loader
  engines/shared-engine engines/audit engines/quick-solve engines/trials engines/suggestions engines/colouring engines/witnesses engines/textbook
  parallel/pool parallel/coordinator
  solver/books solver/session solver/calls solver/trees solver/proofs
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
const textOf = (path) => readFileSync(join(SOURCE, path.replace(/\.js$/, ".ts")), "utf8");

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

function partsReachedFrom(path) {
  const reached = new Set([path]);
  for (const next of reached) for (const target of importsOf(next)) reached.add(target);
  return [...new Set([...reached].map(partOf))];
}

test("imports run one way", () => {
  expect(FILES.filter((path) => !partOf(path))).toEqual([]);
  expect(importsWhere((from, to) => !to || PARTS.indexOf(to) > PARTS.indexOf(from))).toEqual([]);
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
