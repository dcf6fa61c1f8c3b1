// The manual names many files, and must not outlive them.

import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/command.js";

const FILES = ["src", "test", "bench", "workers"].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true }).map((path) => `/${folder}/${path.replaceAll(sep, "/")}`),
);

test.each(["architecture", "search", "contributing"])("each source file that %s.md names is there", (page) => {
  const names = readFileSync(join(ROOT, `docs/${page}.md`), "utf8").match(/(?<=`)[\w/.-]+\.[jt]s(?=`)/g);
  expect(names.filter((name) => !FILES.some((file) => file.endsWith(`/${name}`)))).toEqual([]);
});
