// Games that users write.

import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { ArbreError, asArbreError, fileError } from "../errors.js";
import type { Game } from "./game.js";

const REQUIRED = ["start", "moves", "play", "toMove", "result"] as const;
const OPTIONAL = ["key", "symmetries", "evaluate", "order", "formatMove", "draw"] as const;
const STATE_TYPES = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array];
const MAX_STATE_BYTES = 1024;

/** What the functions that decide a value may return. A search would take anything else for a loss. */
const ANSWERS: Record<string, unknown[] | undefined> = {
  toMove: ["first", "second"],
  result: ["first", "second", "draw", undefined],
};

/** The same game, with whatever a method throws reported as that game's fault. */
function guarded(game: Game, path: string): Game {
  const copy: Record<string, unknown> = { name: String(game.name ?? path), cycles: game.cycles === true };
  for (const name of [...REQUIRED, ...OPTIONAL]) {
    const method: unknown = game[name];
    if (method === undefined && (OPTIONAL as readonly string[]).includes(name)) continue;
    if (typeof method !== "function") {
      throw new ArbreError("BAD_GAME", `the game that ${path} exports needs a function ${name}()`);
    }
    const answers = ANSWERS[name];
    copy[name] = (first: unknown, second: unknown): unknown => {
      try {
        const answer: unknown = method.call(game, first, second);
        if (!answers || answers.includes(answer)) return answer;
        throw new ArbreError(
          "BAD_GAME",
          `${name}() in ${path} gave ${inspect(answer)}, but must give one of ${inspect(answers)}`,
        );
      } catch (error) {
        throw asArbreError(error, "BAD_GAME", `${name}() in ${path} threw:\n`);
      }
    };
  }
  return copy as unknown as Game;
}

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
  const module = await import(`${pathToFileURL(path).href}?${sha256.slice(0, 8)}`).catch((error: unknown) => {
    const hint = error instanceof SyntaxError ? " (`node --check` shows where)" : "";
    throw asArbreError(error, "BAD_GAME", `${path} failed to load${hint}:\n`);
  });
  if (typeof module.default !== "object" || module.default === null) {
    throw new ArbreError("BAD_GAME", `${path} must have a game object as its default export`);
  }
  const game = guarded(module.default, path);
  const start = game.start();
  // A Buffer is a Uint8Array, but its slice() shares memory instead of copying.
  if (!STATE_TYPES.some((type) => start?.constructor === type) || start.byteLength > MAX_STATE_BYTES) {
    throw new ArbreError(
      "BAD_GAME",
      `start() in ${path} must return a typed array of integers, such as a Uint8Array, of up to ${MAX_STATE_BYTES} bytes`,
    );
  }
  return game;
}
