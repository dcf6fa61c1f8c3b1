// A user's game, checked at every call: a search would take junk from it for a value.

import { ArbreError, asArbreError, refuseOption } from "../../errors.js";
import { type Game, type GameSpec, MAX_MARGIN, type State } from "./game.js";

const REQUIRED = ["start", "moves", "play", "toMove", "result"] as const;
const OPTIONAL = ["key", "symmetries", "evaluate", "margin", "order", "formatMove", "draw", "parse"] as const;
const STATE_TYPES: unknown[] = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array];
const MAX_STATE_BYTES = 1024;
const RESULTS_BY_SIGN = ["second", "draw", "first"];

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

function promisesOf(game: Game): Partial<Record<Method, Promised>> {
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
    margin: [
      "a whole number within maxMargin, whose sign agrees with result()",
      (margin, state) =>
        Number.isInteger(margin) &&
        Math.abs(margin as number) <= (game.maxMargin as number) &&
        game.result(state as State) === RESULTS_BY_SIGN[Math.sign(margin as number) + 1],
    ],
    order: ["the same moves that it was given", (ordered, _state, moves) => isReordering(ordered, moves as number[])],
    formatMove: ["text", (text) => typeof text === "string"],
    draw: ["text", (text) => typeof text === "string"],
    parse: ["a state, or undefined", (state) => isLike(state, game.start())],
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
    if (mayDecline && (answer ?? undefined) === undefined && name !== "key" && name !== "margin") return undefined;
    if (name === "formatMove" && typeof answer === "number") return String(answer);
    if (isKept && !isKept(answer, first, second)) {
      throw new ArbreError("BAD_GAME", `${name}() in ${source} gave ${shown(answer)}, but must give ${words}`);
    }
    // A game may fill the same array again at its next call, and a search keeps these for longer.
    if (name === "moves" || name === "order")
      return Array.isArray(answer) ? answer.slice() : Array.from(answer as State);
    if (name === "key") return (answer as State).slice();
    if (name === "parse") return (answer as State).slice();
    return typeof answer === "string" && mayDecline ? withoutControls(answer) : answer;
  };
}

/** Why a game cannot be played for its margin, if it cannot. */
export function faultOfMargin({ margin, maxMargin = Number.NaN, cycles }: Game): string | undefined {
  if (typeof margin !== "function") return "it has no function margin()";
  if (!(Number.isInteger(maxMargin) && maxMargin >= 0 && maxMargin <= MAX_MARGIN))
    return `its maxMargin must be a whole number from 0 to ${MAX_MARGIN}`;
  return cycles ? "it has cycles, and endless play has no margin" : undefined;
}

/** The same game, with whatever goes wrong in a method reported as that method's fault. */
export function guarded(game: Game, source: string, spec?: GameSpec): Game {
  const promises = promisesOf(game);
  const isForMargin = spec?.kind === "module" && spec.parameters.margin === true;
  const fault = isForMargin && faultOfMargin(game);
  if (fault) refuseOption(`\`margin\` has no meaning in ${source}: ${fault}`);
  const copy: Record<string, unknown> = {
    name: withoutControls(String(game.name ?? source)),
    cycles: game.cycles === true,
    maxMargin: game.maxMargin,
    isForMargin,
    spec,
  };
  for (const name of [...REQUIRED, ...OPTIONAL]) {
    if (game[name] === undefined && (OPTIONAL as readonly string[]).includes(name)) continue;
    // A module may have data of its own under these names.
    if ((name === "margin" || name === "parse") && typeof game[name] !== "function") continue;
    if (typeof game[name] !== "function") {
      throw new ArbreError("BAD_GAME", `the game that ${source} exports needs a function ${name}()`);
    }
    copy[name] = guardedMethod(game, name, source, promises[name]);
  }
  const checked = copy as unknown as Game;
  checked.start();
  return checked;
}
