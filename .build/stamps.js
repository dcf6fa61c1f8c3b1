// Whether a step of the build is current: its stamp holds the digest of the inputs that it was made from.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const MANIFESTS = ["package.json", "package-lock.json", "tsconfig.json"];

export const ALL = { stamp: "dist/all.sha256", inputs: [...MANIFESTS, ".build", "src", "workers", "bench"] };
export const KERNELS = {
  stamp: "dist/assets/kernels.sha256",
  inputs: [...MANIFESTS, ".build", "src/engines/kernel", "src/engines/kernel-compiler"],
};

/** The files at or under a path. Every command in a checkout lists them, so this avoids `join` and a call for each file. */
function filesAt(path, isFolder = statSync(ROOT + path, { throwIfNoEntry: false })?.isDirectory()) {
  if (!isFolder) return isFolder === undefined ? [] : [path];
  const entries = readdirSync(ROOT + path, { withFileTypes: true });
  return entries.flatMap((entry) => filesAt(`${path}/${entry.name}`, entry.isDirectory()));
}

export function digestOf({ inputs }) {
  // Loaded only now, since that takes longer than to find that no file is new.
  const hash = createRequire(import.meta.url)("node:crypto").createHash("sha256");
  for (const path of inputs.flatMap((input) => filesAt(input))) hash.update(path).update(readFileSync(ROOT + path));
  return hash.digest("hex");
}

export function isCurrent(step) {
  const stamp = ROOT + step.stamp;
  return existsSync(stamp) && readFileSync(stamp, "utf8") === digestOf(step);
}

/** Whether the command's own source has changed. It reads the files only if one is newer than the build. */
export function isStale() {
  const changeOf = (path) => statSync(ROOT + path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const built = changeOf(ALL.stamp);
  return [...filesAt("src"), ...filesAt("workers")].some((path) => changeOf(path) > built) && !isCurrent(ALL);
}
