import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ArbreError } from "../errors.js";

/** One of the package's own files, by its path from the package's root. A bundler leaves them all behind. */
export function packageFile(path: string): string {
  const fromHere = `../../../${path}`;
  const file = import.meta.url?.endsWith("/node/package-files.js") && fileURLToPath(new URL(fromHere, import.meta.url));
  if (file && existsSync(file)) return file;
  throw new ArbreError("WORKER_FAILED", 'arbre cannot run from inside a Node bundle: mark "arbre" as external');
}
