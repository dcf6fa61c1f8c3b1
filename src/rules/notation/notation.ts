import type { Game, Player, State } from "../games/game.js";
import type { ReadOptions } from "./options.js";

export const START = "start";

/** A state, and the moves that led to it if they are known. */
export interface Played {
  readonly state: State;
  readonly line?: readonly number[];
  /** What the board that it was read from calls the two sides. */
  readonly sides?: readonly [first: string, second: string];
}

/** A legal move, or why the text is none. */
export type MoveReading = number | { readonly reason: string };

/** How the positions of one game are read and written. */
export interface Notation {
  readonly game: Game;
  /** Reads a position as people bring it. */
  read(text: string, options: ReadOptions): Played;
  /** Reads what `write` wrote, strictly, so that no later guess can change what a file means. */
  readStored(text: string, toMove: Player): Played;
  /** The same for an unfinished position, and for what `writeState` wrote. */
  readState(text: string, toMove: Player): State;
  /** Reads a move of an unfinished game. */
  readMove(state: State, text: string): MoveReading;
  /** The canonical text. */
  write(played: Played): string;
  /** A text for a state whose moves are not known. */
  writeState(state: State): string;
  /** Moves, each already written out, as a line of play. */
  join(moves: readonly string[]): string;
}
