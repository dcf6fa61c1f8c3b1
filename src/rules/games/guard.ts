// A user's game, checked at every call: a search would take junk from it for a value.

import { ArbreError, asArbreError, refuseOption } from "../../errors.js";
import { type Game, type GameSpec, MAX_MARGIN, type State } from "./game.js";

const REQUIRED = ["start", "moves", "play", "toMove", "result"] as const;
const OPTIONAL = ["key", "symmetries", "evaluate", "margin", "order", "formatMove", "draw", "parse"] as const;
const STATE_TYPES: unknown[] = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array];
const MAX_STATE_BYTES = 1024;
const FEW_MOVES = 32;
const RESULTS_BY_SIGN = ["second", "draw", "first"];

type Method = (typeof REQUIRED | typeof OPTIONAL)[number];

/** What each must give. */
const PROMISES: Partial<Record<Method, string>> = {
  start: `a typed array of integers, such as a Uint8Array, of up to ${MAX_STATE_BYTES} bytes`,
  moves: "an array of whole numbers",
  toMove: '"first" or "second"',
  result: '"first", "second", "draw" or undefined',
  key: "a typed array of integers, of one type and length",
  symmetries: "an array of states",
  evaluate: "a number",
  margin: "a whole number within maxMargin, whose sign agrees with result()",
  order: "the same moves that it was given",
  formatMove: "text",
  draw: "text",
  parse: "a state, or undefined",
};

/** A Buffer is a Uint8Array, but its slice() shares memory instead of copying. */
function isState(value: unknown): value is State {
  return STATE_TYPES.includes((value as State | undefined)?.constructor);
}

function isLike(value: unknown, sample: State): boolean {
  return (value as State | undefined)?.constructor === sample.constructor && (value as State).length === sample.length;
}

/** A copy of a list of whole numbers, since a game may fill the same array again at its next call. */
function movesIn(list: unknown): number[] | undefined {
  if (!Array.isArray(list)) return isState(list) ? Array.from(list) : undefined;
  for (let index = 0; index < list.length; index++) if (!Number.isInteger(list[index])) return undefined;
  return list.slice();
}

function isReordering(ordered: number[], moves: number[]): boolean {
  if (ordered.length !== moves.length) return false;
  if (moves.length <= FEW_MOVES) return moves.every((move) => ordered.includes(move));
  const listed = new Set(ordered);
  return moves.every((move) => listed.has(move));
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

/** Each method has a wrapper of its own, which the compiler can merge with it. One wrapper for all would take a third of a search. */
function guardedMethods(game: Required<Game>, source: string): { [Name in Method]: Game[Name] } {
  function threw(name: Method, error: unknown): never {
    throw asArbreError(error, "BAD_GAME", `${name}() in ${source} threw:\n`, source);
  }
  function gave(name: Method, answer: unknown): never {
    throw new ArbreError("BAD_GAME", `${name}() in ${source} gave ${shown(answer)}, but must give ${PROMISES[name]}`);
  }
  function attempt<Out>(name: Method, call: () => Out): Out {
    try {
      return call();
    } catch (error) {
      threw(name, error);
    }
  }
  /** An optional method may decline to answer. */
  function optional<Out>(name: Method, answer: unknown, kept: Out | undefined | false): Out {
    if (kept === undefined || kept === false)
      return answer === undefined || answer === null ? (undefined as Out) : gave(name, answer);
    return kept;
  }
  const text = (name: Method, answer: unknown): string =>
    optional(name, answer, typeof answer === "string" && withoutControls(answer));
  let firstKey: State | undefined;

  return {
    start() {
      const state = attempt("start", () => game.start());
      return isState(state) && state.byteLength <= MAX_STATE_BYTES ? state : gave("start", state);
    },
    moves(state) {
      const moves = attempt("moves", () => game.moves(state));
      return movesIn(moves) ?? gave("moves", moves);
    },
    play: (state, move) => attempt("play", () => game.play(state, move)),
    toMove(state) {
      const player = attempt("toMove", () => game.toMove(state));
      return player === "first" || player === "second" ? player : gave("toMove", player);
    },
    result(state) {
      const result = attempt("result", () => game.result(state));
      return result === undefined || RESULTS_BY_SIGN.includes(result) ? result : gave("result", result);
    },
    key(state) {
      const key = attempt("key", () => game.key(state));
      if (isState(key)) firstKey ??= key;
      return firstKey && isLike(key, firstKey) ? key.slice() : gave("key", key);
    },
    symmetries(state) {
      const images = attempt("symmetries", () => game.symmetries(state));
      return optional(
        "symmetries",
        images,
        Array.isArray(images) && images.every((image) => isLike(image, state)) && images,
      );
    },
    evaluate(state) {
      const value = attempt("evaluate", () => game.evaluate(state));
      return optional("evaluate", value, typeof value === "number" && !Number.isNaN(value) && value);
    },
    margin(state) {
      const margin = attempt("margin", () => game.margin(state));
      const isInRange = Number.isInteger(margin) && Math.abs(margin) <= game.maxMargin;
      return isInRange && game.result(state) === RESULTS_BY_SIGN[Math.sign(margin) + 1]
        ? margin
        : gave("margin", margin);
    },
    order(state, moves) {
      // It may sort its list in place, and the check needs the list as it was.
      const answer = attempt("order", () => game.order(state, moves.slice()));
      const ordered = movesIn(answer);
      return optional("order", answer, ordered && isReordering(ordered, moves) && ordered);
    },
    formatMove(move, state) {
      const name: unknown = attempt("formatMove", () => game.formatMove(move, state));
      return text("formatMove", typeof name === "number" ? String(name) : name);
    },
    draw: (state) =>
      text(
        "draw",
        attempt("draw", () => game.draw(state)),
      ),
    parse(picture) {
      const state = attempt("parse", () => game.parse(picture));
      return optional("parse", state, isLike(state, game.start()) && state?.slice());
    },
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
  const methods = guardedMethods(game as Required<Game>, source);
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
    copy[name] = methods[name];
  }
  const checked = copy as unknown as Game;
  checked.start();
  return checked;
}
