import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ArbreError } from "../../errors.js";
import type { Modules } from "../../rules/games/load.js";
import { sha256Of } from "../../sha256.js";
import { fileError } from "../files/errors.js";
import { compileForNode, isTypeScript } from "../files/typescript.js";

/** It goes by way of a file, since Node reads no source map in a data URL. The map lets a stack trace name the user's own lines. */
async function importTypeScript(path: string): Promise<unknown> {
  const { code } = await compileForNode(path);
  const folder = mkdtempSync(join(tmpdir(), "arbre-"));
  try {
    const compiled = join(folder, "game.mjs");
    writeFileSync(compiled, code);
    process.setSourceMapsEnabled(true);
    return (await import(pathToFileURL(compiled).href)).default;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const nodeModules: Modules = {
  locate(name) {
    const path = name.startsWith("file:") ? fileURLToPath(name) : resolve(name);
    if (existsSync(path)) return path;
    throw new ArbreError("BAD_GAME", `there is no game module at ${path}`);
  },

  /** That of a module in TypeScript covers the files that it imports too, so a book notices a change in any. */
  async hash(path) {
    const sources = isTypeScript(path) ? (await compileForNode(path)).sources : [path];
    try {
      return sha256Of(sources.map((source) => readFileSync(source, "utf8").replaceAll("\r\n", "\n")).join("\0"));
    } catch (error) {
      throw fileError("read", path, error);
    }
  },

  async import(path, sha256) {
    if (isTypeScript(path)) return importTypeScript(path);
    return (await import(`${pathToFileURL(path).href}?${sha256.slice(0, 8)}`)).default;
  },
};
