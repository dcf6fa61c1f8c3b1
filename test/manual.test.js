// The manual names many files, and must not outlive them.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";
import { apiReference } from "../dist/.build/api-reference.js";
import * as arbre from "../dist/src/index.js";
import { ROOT } from "./support/command.js";

const FILES = ["src", "test", "bench", "workers"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true }).map((path) => `/${folder}/${path.replaceAll(sep, "/")}`),
);

test.each(["architecture", "search", "contributing"])("each source file that %s.md names is there", (page) => {
  const names = readFileSync(join(ROOT, `docs/${page}.md`), "utf8").match(/(?<=`)[\w/.-]+\.[jt]s(?=`)/g);
  expect(names.filter((name) => !FILES.some((file) => file.endsWith(`/${name}`)))).toEqual([]);
});

test("each file that a comment names is there", () => {
  const comments = FILES.filter((file) => /^\/src.*\.tsx?$/.test(file)).flatMap(
    (file) => readFileSync(join(ROOT, file), "utf8").match(/^\s*(?:\/\/|\/?\*).*/gm) ?? [],
  );
  const names = comments.join().match(/[\w/-]+\.ts\b/g);
  expect(names.filter((name) => !FILES.some((file) => file.endsWith(`/${name}`)))).toEqual([]);
});

test("the reference of the API has every export, and is what `npm run docs` writes", () => {
  const page = readFileSync(join(ROOT, "docs/api.md"), "utf8");
  expect(Object.keys(arbre).filter((name) => !page.includes(`### ${name}\n`))).toEqual([]);
  expect(page).toBe(apiReference());
});

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true }).map((path) => `docs/${path}`),
];
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d -]/gu, "")
    .trim()
    .replaceAll(" ", "-");

test.each(PAGES.filter((page) => page.endsWith(".md")))("each link in %s leads somewhere", (page) => {
  const links = [...readFileSync(join(ROOT, page), "utf8").matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)];
  const isBroken = ([, target, anchor]) => {
    const path = target ? join(ROOT, page, "..", target) : join(ROOT, page);
    if (!existsSync(path)) return true;
    return (
      anchor &&
      !readFileSync(path, "utf8")
        .match(/^#+ .*/gm)
        .map(anchorOf)
        .includes(anchor)
    );
  };
  expect(links.filter(isBroken).map(([link]) => link)).toEqual([]);
});
