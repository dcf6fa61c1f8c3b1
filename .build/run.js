// The build's entry point. npx may run it before every command, and twice at once in a pipeline, so a build
// that is current writes nothing, and one that is not holds a lock. It is JavaScript, since it comes before tsc.

import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { ALL, digestOf, isCurrent, KERNELS } from "./stamps.js";

const TSC = "node_modules/typescript/bin/tsc";
/** A build that was killed leaves its lock, which counts for nothing after `stale` milliseconds. */
const LOCKING = { lockfilePath: "dist/lock", stale: 30_000, retries: { retries: 3000, factor: 1, minTimeout: 200 } };

async function unlessCurrent(step, make) {
  if (isCurrent(step)) return;
  // Taken first, so that an edit during the build calls for another.
  const digest = digestOf(step);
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
