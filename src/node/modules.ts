// Games that users write.

import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { ArbreError, asArbreError, fileError } from "../errors.js";
import type { Game } from "../games/game.js";
import { gameCalls, guarded } from "../games/guard.js";

export function hashOfModule(path: string): string {
  if (!existsSync(path)) throw new ArbreError("BAD_GAME", `there is no game module at ${path}`);
  try {
    return createHash("sha256").update(readFileSync(path, "utf8").replaceAll("\r\n", "\n")).digest("hex");
  } catch (error) {
    throw fileError("read", path, error);
  }
}

/** All threads must get the same rules. The hash guards against an edit, and gets past Node's cache of an older text. */
export async function importGame(path: string, sha256: string): Promise<Game> {
  if (hashOfModule(path) !== sha256) throw new ArbreError("BAD_GAME", `${path} was edited while it was in use`);
  gameCalls[0]++;
  const module = await import(`${pathToFileURL(path).href}?${sha256.slice(0, 8)}`)
    .catch((error: unknown) => {
      const hint = error instanceof SyntaxError ? " (`node --check` shows where)" : "";
      throw asArbreError(error, "BAD_GAME", `${path} failed to load${hint}:\n`);
    })
    .finally(() => gameCalls[0]++);
  if (typeof module.default !== "object" || module.default === null) {
    throw new ArbreError("BAD_GAME", `${path} must have a game object as its default export`);
  }
  return guarded(module.default, path);
}
