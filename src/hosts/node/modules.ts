import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ArbreError } from "../../errors.js";
import type { Modules } from "../../rules/games/load.js";
import { sha256Of } from "../../sha256.js";
import { fileError } from "../files/errors.js";
import { isTypeScript, urlOfTypeScript } from "../files/typescript.js";

export const nodeModules: Modules = {
  locate(name) {
    const path = name.startsWith("file:") ? fileURLToPath(name) : resolve(name);
    if (existsSync(path)) return path;
    throw new ArbreError("BAD_GAME", `there is no game module at ${path}`);
  },

  async hash(path) {
    try {
      return sha256Of(readFileSync(path, "utf8").replaceAll("\r\n", "\n"));
    } catch (error) {
      throw fileError("read", path, error);
    }
  },

  async import(path, sha256) {
    const url = isTypeScript(path) ? await urlOfTypeScript(path) : `${pathToFileURL(path).href}?${sha256.slice(0, 8)}`;
    return (await import(url)).default;
  },
};
