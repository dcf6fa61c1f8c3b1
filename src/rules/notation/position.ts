import { refuseOption, refusePosition } from "../../errors.js";
import { COMMON, checked } from "../../options.js";
import { type Game, type LoadedGame, moveText, type Player, pictureOf, type State, stateAfter } from "../games/game.js";
import { cellName, formatSize } from "../games/grid.js";
import { isSetUp } from "../games/legal-state.js";
import { LineGame } from "../games/line-game.js";
import { gameOf, isSameGame } from "../games/load.js";
import { Nim } from "../games/nim.js";
import { type GameOptions, isLineGameName } from "../games/options.js";
import { namingForeignForms } from "./foreign-forms.js";
import { LineNotation } from "./line-notation.js";
import { NimNotation } from "./nim-notation.js";
import { formatMoves, Notation, type Played, START } from "./notation.js";
import type { Numbering, ReadOptions } from "./options.js";

export type PositionOptions = GameOptions & ReadOptions;

const notations = new WeakMap<Game, Notation>();

function newNotation(game: Game): Notation {
  if (game instanceof LineGame) return new LineNotation(game);
  return game instanceof Nim ? new NimNotation(game) : new Notation(game);
}

/** @internal The notation of a game, with its columns numbered as asked, or else as the game has them. */
export function notationOf(rules: Game, { columnsFrom, cellsFrom }: Numbering = {}): Notation {
  const game = (columnsFrom === undefined ? undefined : rules.numberedFrom?.(columnsFrom)) ?? rules;
  if (!notations.has(game)) notations.set(game, newNotation(game));
  if (cellsFrom === undefined) return notations.get(game) as Notation;
  if (game instanceof LineGame && !game.rules.gravity) return new LineNotation(game, cellsFrom);
  return refuseOption("`cellsFrom` is for tictactoe and mnk, where a move is any cell");
}

/** A position of a game. It never changes, and takes no threads and no search. */
export class Position {
  /** The canonical text, which `parse` reads back. */
  readonly text: string;
  readonly toMove: Player;
  /** The winner or "draw" once the game is over, and null until then. */
  readonly result: Player | "draw" | null;
  readonly #notation: Notation;
  readonly #played: Played;

  /** @internal */
  constructor(notation: Notation, played: Played, text = notation.write(played)) {
    this.#notation = notation;
    this.#played = played;
    this.text = text;
    this.toMove = notation.game.toMove(played.state);
    this.result = notation.game.result(played.state) ?? null;
    Object.freeze(this);
  }

  /** Reads a position in any form that the command reads. A diagram sets the size, unless the options do. */
  static parse(text: string = START, options: PositionOptions = {}): Position {
    const usual = gameOf(checked(COMMON, options));
    if (typeof text !== "string" || !isLineGameName(options)) return Position.of(usual, text, options);
    const position = namingForeignForms(text, () => {
      const form = (notationOf(usual, options) as LineNotation).formOf(text, options, options.size !== undefined);
      const size = options.size ?? (form.size && formatSize(form.size));
      const notation = notationOf(gameOf({ ...options, size, line: options.line ?? form.line }), options);
      return new Position(notation, (notation as LineNotation).judge(form, options));
    });
    if (!isSameGame(position.game, usual)) options.onInference?.(`the position sets the game: ${position.game.name}`);
    return position;
  }

  /** @internal A position of this very game. One that is parsed already keeps its numbering, unless another is asked for. */
  static of(game: Game, given: Position | string, options: ReadOptions = {}): Position {
    if (typeof given === "string") {
      const notation = notationOf(game, options);
      return new Position(notation, notation.read(given, options));
    }
    if (!(given instanceof Position)) refusePosition("a position must be given as text, or as a Position");
    if (Boolean(game.isForMargin) !== Boolean(given.game.isForMargin))
      refusePosition("only one of the position and the call has `margin`: give the position as text");
    if (!isSameGame(game, given.game))
      refusePosition(`the position is of another game (${given.game.name}), not of ${game.name}`);
    return given.numberedFrom(options.columnsFrom, options.cellsFrom);
  }

  /** @internal The position after a line of play from the start. */
  static after(game: Game, line: readonly number[]): Position {
    const state = game.start().slice();
    for (const move of line) game.play(state, move);
    return new Position(notationOf(game), { state, line });
  }

  /** @internal Reads the text that a file holds. */
  static stored(game: Game, text: string, toMove: Player): Position {
    const notation = notationOf(game, { columnsFrom: 1 });
    return new Position(notation, notation.readStored(text, toMove));
  }

  /** The rules. As the option `game`, they choose the same game elsewhere. */
  get game(): LoadedGame {
    return this.#notation.game as LoadedGame;
  }

  /** The rows from the top, with "x", "o" or "." in each cell, and any slices side by side. Null in a game that has no such board. */
  get board(): string[][] | null {
    return this.game.symbolRows?.(this.state) ?? null;
  }

  /** The board's size, as the option has it: "7x6", or "4x4x4". Null in a game that has no such board. */
  get size(): string | null {
    return this.game instanceof LineGame ? formatSize(this.game.rules) : null;
  }

  /** The lines that ended the game, if any did. Each is its cells in order, by name: as in "d1". */
  get completedLines(): string[][] {
    const { game } = this;
    if (!(game instanceof LineGame && this.result)) return [];
    const lines = game.completedLines(this.state as Uint8Array);
    return lines.map((line) => line.map((cell) => cellName(game.rules, cell)));
  }

  /** Whether no play from the start gives its stone counts and its turn. To read its `text` then takes `setup` and `toMove`. */
  get isSetUp(): boolean {
    return isSetUp(this.game, this.state);
  }

  /** The moves from the start. Null if the position was given without them, as by a diagram. */
  get history(): string[] | null {
    return this.line ? formatMoves(this.game, this.game.start(), this.line) : null;
  }

  /** What the board that it was read from calls the side that began, and the other: as ["yellow", "red"]. */
  get sides(): readonly [first: string, second: string] {
    return this.#played.sides ?? ["x", "o"];
  }

  /** @internal */
  get state(): State {
    return this.#played.state;
  }

  /** @internal */
  get opening(): Played["opening"] {
    return this.#played.opening;
  }

  /** @internal */
  get notation(): Notation {
    return this.#notation;
  }

  /** @internal */
  get line(): readonly number[] | undefined {
    return this.#played.line;
  }

  /** The legal moves, in board order. A finished game has none. */
  moves(): string[] {
    return this.result ? [] : this.game.moves(this.state).map((move) => moveText(this.game, this.state, move));
  }

  /** The position after a move. A column may be given as a number. */
  play(move: string | number): Position {
    const text = String(move).trim();
    const reading = this.result ? { reason: "the game is already over" } : this.#notation.readMove(this.state, text);
    return typeof reading === "number"
      ? this.after(reading)
      : refusePosition(`cannot play "${text.slice(0, 40)}": ${reading.reason}`);
  }

  /** A picture, in lines of text. */
  draw(): string {
    return pictureOf(this.game, this.state);
  }

  toString(): string {
    return this.text;
  }

  toJSON(): string {
    return this.text;
  }

  /** @internal */
  after(...moves: number[]): Position {
    const { game, line } = this;
    const state = moves.reduce((before, move) => stateAfter(game, before, move), this.state);
    return new Position(this.#notation, { ...this.#played, state, line: line && [...line, ...moves] });
  }

  /** @internal */
  numberedFrom(columnsFrom: 0 | 1 | undefined, cellsFrom = this.notation.cellsFrom): Position {
    const notation = notationOf(this.game, { columnsFrom, cellsFrom });
    return notation === this.#notation ? this : new Position(notation, this.#played);
  }
}
