import { refuseMove, refusePosition } from "../../errors.js";
import { orDescribed } from "../games/described-state.js";
import { type Game, moveText, type Player, type State, stateAfter, stateWritten } from "../games/game.js";
import { trimmed } from "./captions.js";
import { namingForeignForms } from "./foreign-forms.js";
import { requireShort } from "./json.js";
import { wordsOf } from "./move-list.js";
import type { ReadOptions } from "./options.js";

export const START = "start";

/** A state, and the moves that led to it if they are known. */
export interface Played {
  readonly state: State;
  readonly line?: readonly number[];
  /** What the board that it was read from calls the two sides. */
  readonly sides?: readonly [first: string, second: string];
  /** For a board on which it matters: the mark that began, whether that one usually does, and whether nothing else said so. */
  readonly opening?: { readonly mark: string; readonly isUsual: boolean; readonly isAssumed: boolean };
}

/** A legal move, or why the text is none. */
export type MoveReading = number | { readonly reason: string };

const MAX_LISTED = 20;
const MAX_SPLITS = 3000;

export function isRawState(text: string): boolean {
  return /^\[[-\d,]*\]$/.test(text);
}

export function formatMoves(game: Game, from: State, moves: readonly number[]): string[] {
  let state = from;
  return moves.map((move) => {
    const text = moveText(game, state, move);
    state = stateAfter(game, state, move);
    return text;
  });
}

/** How the positions of a game are read and written. Here, for any game, a position is its moves with commas between. */
export class Notation<Rules extends Game = Game> {
  constructor(
    readonly game: Rules,
    readonly cellsFrom?: 0 | 1,
  ) {}

  /** Reads a position as people bring it. */
  read(text: string, { toMove }: ReadOptions): Played {
    requireShort(text);
    // Moves may be words, so no line is taken for a title.
    const lines = text.split(/[\r\n]+/).map(trimmed);
    const moves = lines.filter(Boolean).join(",");
    const playMoves = (): Played => {
      const words = moves.toLowerCase() === START ? [] : wordsOf(moves);
      return this.play(words.length === 1 ? this.splitRun(words[0]) : words, toMove);
    };
    return namingForeignForms(text, () => orDescribed(this.game, text, toMove, playMoves));
  }

  /** Reads what `write` wrote, strictly, so that no later guess can change what a file means. */
  readStored(text: string, toMove: Player): Played {
    return orDescribed(this.game, text, toMove, () => this.play(text === START ? [] : text.split(","), toMove));
  }

  /** The same for an unfinished position, and for what `writeState` wrote. */
  readState(text: string, toMove: Player): State {
    const state = this.readUnplayed(text, toMove) ?? this.readStored(text, toMove).state;
    return this.game.result(state) === undefined ? state : refusePosition("the game is over");
  }

  readMove(state: State, text: string): MoveReading {
    const moves = this.game.moves(state);
    const texts = moves.map((move) => moveText(this.game, state, move));
    const loosely = texts.findIndex((other) => other.toLowerCase() === text.toLowerCase());
    const index = texts.includes(text) ? texts.indexOf(text) : loosely;
    if (index >= 0) return moves[index];
    const listed = texts.length > MAX_LISTED ? [...texts.slice(0, MAX_LISTED), "..."] : texts;
    return { reason: `not a legal move (those are ${listed.join(" ")})` };
  }

  write({ state, line }: Played): string {
    return line ? this.join(formatMoves(this.game, this.game.start(), line)) : this.writeState(state);
  }

  /** A text for a state whose moves are not known. */
  writeState(state: State): string {
    return `[${state.join()}]`;
  }

  join(moves: readonly string[]): string {
    return moves.length === 0 ? START : moves.join(",");
  }

  /** The state that a text gives without its moves being played, if it does. */
  protected readUnplayed(text: string, _toMove: Player): State | undefined {
    if (!isRawState(text)) return undefined;
    return stateWritten(this.game, text) ?? refusePosition("not a state of this game");
  }

  /** Splits moves that have nothing between them, by the names of the legal ones. A text that is one move stays one. */
  private splitRun(run: string): string[] {
    const { game } = this;
    const splits = [{ state: game.start(), moves: [] as string[], rest: run.toLowerCase() }];
    for (const { state, moves, rest } of splits) {
      if (game.result(state) !== undefined || splits.length > MAX_SPLITS) continue;
      for (const move of game.moves(state)) {
        const name = moveText(game, state, move);
        // Where a number has several digits, so may a mistaken one.
        if (/^\d\d+$/.test(name) || (moves.length === 0 && name.toLowerCase() === rest)) return [run];
        if (name && rest.startsWith(name.toLowerCase()))
          splits.push({ state: stateAfter(game, state, move), moves: [...moves, name], rest: rest.slice(name.length) });
      }
    }
    const [whole, other] = splits.filter(({ rest }) => rest === "");
    if (other || splits.length > MAX_SPLITS)
      refusePosition("the moves run together in more than one way: put commas between");
    const { moves, rest } = whole ?? splits[splits.length - 1];
    return rest ? [...moves, rest] : moves;
  }

  /** Plays moves from the start. */
  protected play(texts: readonly string[], toMove: Player | undefined, reader: Notation = this): Played {
    const { game } = this;
    const state = game.start().slice();
    const line: number[] = [];
    for (const text of texts) {
      const move =
        game.result(state) === undefined ? reader.readMove(state, text) : { reason: "the game is already over" };
      if (typeof move !== "number")
        refuseMove(`move ${line.length + 1} (${this.nameOf(text).slice(0, 20)}): ${move.reason}`, line, text);
      line.push(move);
      game.play(state, move);
    }
    this.requireMover(state, toMove);
    return { state, line };
  }

  protected requireMover(state: State, toMove?: Player): void {
    const mover = this.game.toMove(state);
    if (toMove && toMove !== mover) refusePosition(`these moves put the ${mover} player on move, not the ${toMove}`);
  }

  /** A move as a message names it. */
  protected nameOf(text: string): string {
    return text;
  }
}
