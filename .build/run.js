// The build's entry point. npx runs it before every command, and twice at once in a pipeline, so a build
// that is current writes nothing, and one that is not holds a lock. It is JavaScript, since it comes before tsc.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const MANIFESTS = ["package.json", "package-lock.json", "tsconfig.json"];
const ALL = { stamp: "dist/all.sha256", inputs: [...MANIFESTS, ".build", "src", "workers", "bench"] };
const KERNELS = {
  stamp: "dist/assets/kernels.sha256",
  inputs: [...MANIFESTS, ".build", "src/engines/kernel", "src/engines/kernel-compiler"],
};
const TSC = "node_modules/typescript/bin/tsc";
/** A build that was killed leaves its lock, which counts for nothing after `stale` milliseconds. */
const LOCKING = { lockfilePath: "dist/lock", stale: 30_000, retries: { retries: 3000, factor: 1, minTimeout: 200 } };

function digestOf(paths, hash = createHash("sha256")) {
  for (const path of paths.filter(existsSync)) {
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
    else
      digestOf(
        readdirSync(path).map((name) => join(path, name)),
        hash,
      );
  }
  return hash;
}

function isCurrent({ stamp, inputs }) {
  return existsSync(stamp) && readFileSync(stamp, "utf8") === digestOf(inputs).digest("hex");
}

async function unlessCurrent(step, make) {
  if (isCurrent(step)) return;
  // Taken first, so that an edit during the build calls for another.
  const digest = digestOf(step.inputs).digest("hex");
  rmSync(step.stamp, { force: true });
  await make();
  writeFileSync(step.stamp, digest);
}

async function build() {
  for (const folder of ["src", "bench"]) rmSync(`dist/${folder}`, { recursive: true, force: true });
  if (spawnSync(process.execPath, [TSC], { stdio: ["ignore", 2, 2] }).status !== 0) process.exit(1);
  const { writeKernels, writeBundles } = await import("../dist/.build/main.js");
  await unlessCurrent(KERNELS, writeKernels);
  writeBundles();
}

if (!isCurrent(ALL)) {
  mkdirSync("dist/assets", { recursive: true });
  const { default: lockfile } = await import("proper-lockfile");
  const unlock = await lockfile.lock("dist", LOCKING);
  await unlessCurrent(ALL, build).finally(unlock);
}
