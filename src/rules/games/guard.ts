// A user's game, checked at every call: a search would take junk from it for a value.

import { ArbreError, asArbreError } from "../../errors.js";
import type { Game, GameSpec, State } from "./game.js";

const REQUIRED = ["start", "moves", "play", "toMove", "result"] as const;
const OPTIONAL = ["key", "symmetries", "evaluate", "order", "formatMove", "draw"] as const;
const STATE_TYPES: unknown[] = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array];
const MAX_STATE_BYTES = 1024;

type Method = (typeof REQUIRED | typeof OPTIONAL)[number];
type Promised = [words: string, isKept: (answer: unknown, first: unknown, second: unknown) => boolean];

/** A Buffer is a Uint8Array, but its slice() shares memory instead of copying. */
function isState(value: unknown): value is State {
  return STATE_TYPES.includes((value as State | undefined)?.constructor);
}

function isLike(value: unknown, sample: State): boolean {
  return (value as State | undefined)?.constructor === sample.constructor && (value as State).length === sample.length;
}

function isList(value: unknown): value is unknown[] {
  return Array.isArray(value) || isState(value);
}

function isReordering(answer: unknown, moves: number[]): boolean {
  if (!isList(answer) || answer.length !== moves.length) return false;
  const listed = new Set(answer);
  return moves.every((move) => listed.has(move));
}

function promisesOfAGame(): Partial<Record<Method, Promised>> {
  let firstKey: State | undefined;
  const isKey = (key: unknown): boolean => {
    if (isState(key)) firstKey ??= key;
    return firstKey !== undefined && isLike(key, firstKey);
  };
  return {
    start: [
      `a typed array of integers, such as a Uint8Array, of up to ${MAX_STATE_BYTES} bytes`,
      (state) => isState(state) && state.byteLength <= MAX_STATE_BYTES,
    ],
    moves: ["an array of whole numbers", (moves) => isList(moves) && moves.every(Number.isInteger)],
    toMove: ['"first" or "second"', (player) => player === "first" || player === "second"],
    result: [
      '"first", "second", "draw" or undefined',
      (result) => result === undefined || result === "first" || result === "second" || result === "draw",
    ],
    key: ["a typed array of integers, of one type and length", isKey],
    symmetries: [
      "an array of states",
      (images, state) => Array.isArray(images) && images.every((image) => isLike(image, state as State)),
    ],
    evaluate: ["a number", (value) => typeof value === "number" && !Number.isNaN(value)],
    order: ["the same moves that it was given", (ordered, _state, moves) => isReordering(ordered, moves as number[])],
    formatMove: ["text", (text) => typeof text === "string"],
    draw: ["text", (text) => typeof text === "string"],
  };
}

/** A game's own words must not reach a terminal as commands. */
function withoutControls(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (control) => `^${control.charCodeAt(0)}`);
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return `[${(value as unknown[]).slice(0, 20).map(String)}]`;
  return typeof value === "object" && value !== null ? `an object` : String(value);
}

function guardedMethod(game: Game, name: Method, source: string, promised?: Promised): unknown {
  const method = game[name] as (first: unknown, second: unknown) => unknown;
  const [words, isKept] = promised ?? [];
  const mayDecline = (OPTIONAL as readonly string[]).includes(name);
  return (first: unknown, second: unknown): unknown => {
    let answer: unknown;
    try {
      // order() may sort its list in place, and the check needs the list as it was.
      answer = method.call(game, first, name === "order" ? (second as number[]).slice() : second);
    } catch (error) {
      throw asArbreError(error, "BAD_GAME", `${name}() in ${source} threw:\n`);
    }
    if (mayDecline && (answer ?? undefined) === undefined && name !== "key") return undefined;
    if (name === "formatMove" && typeof answer === "number") return String(answer);
    if (isKept && !isKept(answer, first, second)) {
      throw new ArbreError("BAD_GAME", `${name}() in ${source} gave ${shown(answer)}, but must give ${words}`);
    }
    if ((name === "moves" || name === "order") && !Array.isArray(answer)) return Array.from(answer as State);
    return typeof answer === "string" && mayDecline ? withoutControls(answer) : answer;
  };
}

/** The same game, with whatever goes wrong in a method reported as that method's fault. */
export function guarded(game: Game, source: string, spec?: GameSpec): Game {
  const promises = promisesOfAGame();
  const copy: Record<string, unknown> = {
    name: withoutControls(String(game.name ?? source)),
    cycles: game.cycles === true,
    spec,
  };
  for (const name of [...REQUIRED, ...OPTIONAL]) {
    if (game[name] === undefined && (OPTIONAL as readonly string[]).includes(name)) continue;
    if (typeof game[name] !== "function") {
      throw new ArbreError("BAD_GAME", `the game that ${source} exports needs a function ${name}()`);
    }
    copy[name] = guardedMethod(game, name, source, promises[name]);
  }
  const checked = copy as unknown as Game;
  checked.start();
  return checked;
}
