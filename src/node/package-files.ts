import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ArbreError } from "../errors.js";

/** One of the package's own files, by its path from the package's root. A bundler leaves them all behind. */
export function packageFile(path: string): string {
  const locate = (name: string): string => fileURLToPath(new URL(`../../../${name}`, import.meta.url));
  if (import.meta.url && existsSync(locate("dist/assets/kernel-64.wasm"))) return locate(path);
  throw new ArbreError("WORKER_FAILED", 'arbre cannot run from inside a Node bundle: mark "arbre" as external');
}
