// Follows each tutorial in a copy of the checkout: runs its commands, makes its edits, and finds the output that it quotes.
/** @module-tag long */

import { execSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ALL } from "../.build/stamps.js";
import { ROOT, scratchFiles } from "./support/command.js";

const file = scratchFiles();

/** The lesson on threads puts a function above the list of splits, and a line in it. */
function addToSplits(checkout, code) {
  const path = join(checkout, "src/parallel/coordinator/splits.ts");
  const list = "const BY_NAME = {\n";
  writeFileSync(
    path,
    readFileSync(path, "utf8").replace(list, code.startsWith("function") ? code + list : list + code),
  );
}

function follow(name) {
  const checkout = file(name);
  for (const path of [...ALL.inputs, "dist"]) cpSync(join(ROOT, path), join(checkout, path), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(checkout, "node_modules"));
  const blocks = [...readFileSync(join(ROOT, `docs/tutorials/${name}.md`), "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms)];
  expect(blocks.length).toBeGreaterThan(3);
  let output = "";
  for (const [, language, text] of blocks) {
    const lines = text.trim().split("\n");
    if (language === "ts") addToSplits(checkout, text);
    else if (language === "text") for (const line of lines) expect(output).toContain(line);
    else {
      const script = lines.join(" && ").replaceAll("npx arbre", "node dist/bundle/node/main.js");
      output = execSync(script, { cwd: checkout, encoding: "utf8", stdio: "pipe" });
      expect(output).not.toContain("not in the baseline");
    }
  }
}

test.each(["alpha-beta", "solve-a-variant"])("the tutorial %s can be followed", follow);
test.each(["nodes-per-second", "thread-counts"])("the tutorial %s can be followed", { tags: "thorough" }, follow);
