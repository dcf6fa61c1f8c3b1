/** @module-tag long */

import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ALL } from "../.build/stamps.js";
import { ROOT, scratchFiles } from "./support/command.js";

const checkout = scratchFiles()("checkout");

test("the command says when the source has changed since the build, and not when it was only touched", () => {
  for (const path of [...ALL.inputs, ALL.stamp, "dist/bundle"])
    cpSync(join(ROOT, path), join(checkout, path), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(checkout, "node_modules"));
  const main = join(checkout, "dist/bundle/node/main.js");
  const run = () => spawnSync(process.execPath, [main, "--version"], { encoding: "utf8" });
  const source = join(checkout, "src/errors.ts");
  const later = new Date(Date.now() + 60_000);

  utimesSync(source, later, later);
  expect(run()).toMatchObject({ status: 0, stderr: "" });
  appendFileSync(source, "// A change.\n");
  utimesSync(source, later, later);
  expect(run()).toMatchObject({ status: 0, stderr: expect.stringContaining("npm run build") });
});
