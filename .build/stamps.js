// Whether a step of the build is current: its stamp holds the digest of the inputs that it was made from.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const MANIFESTS = ["package.json", "package-lock.json", "tsconfig.json"];

export const ALL = { stamp: "dist/all.sha256", inputs: [...MANIFESTS, ".build", "src", "workers", "bench"] };
export const KERNELS = {
  stamp: "dist/assets/kernels.sha256",
  inputs: [...MANIFESTS, ".build", "src/engines/kernel", "src/engines/kernel-compiler"],
};

/** The files at or under some paths, each with the time of its last change. */
function filesOf(paths) {
  return paths.flatMap((path) => {
    const stats = statSync(join(ROOT, path), { throwIfNoEntry: false });
    if (!stats?.isDirectory()) return stats ? [{ path, changed: stats.mtimeMs }] : [];
    return filesOf(readdirSync(join(ROOT, path)).map((name) => join(path, name)));
  });
}

export function digestOf({ inputs }) {
  const hash = createHash("sha256");
  for (const { path } of filesOf(inputs)) hash.update(path).update(readFileSync(join(ROOT, path)));
  return hash.digest("hex");
}

export function isCurrent(step) {
  const stamp = join(ROOT, step.stamp);
  return existsSync(stamp) && readFileSync(stamp, "utf8") === digestOf(step);
}

/** Every command in a checkout asks this, so it reads the sources only if one is newer than the build. */
export function isStale() {
  const [built] = filesOf([ALL.stamp]);
  return !built || (filesOf(ALL.inputs).some(({ changed }) => changed > built.changed) && !isCurrent(ALL));
}
