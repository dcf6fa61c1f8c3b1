import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { ArbreError } from "../../errors.js";

/** One of the package's own files, by its path from the package's root. A bundler leaves them all behind. */
export function packageFile(path: string): string {
  try {
    return join(dirname(createRequire(import.meta.url).resolve("#arbre-package")), path);
  } catch {
    throw new ArbreError("WORKER_FAILED", 'arbre cannot run from inside a Node bundle: mark "arbre" as external');
  }
}
