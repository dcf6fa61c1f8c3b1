import { ArbreError } from "../../errors.js";
import type { LineRules } from "./grid.js";

export type Player = "first" | "second";

/** A position: everything that play depends on, in an array of the same length throughout. */
export type State = Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array;

/** A two-player game of perfect information. Moves are whole numbers of the game's choosing. */
export interface Game<S extends State = State> {
  /** The rules in a few words. */
  readonly name: string;
  start(): S;
  /** The legal moves of an unfinished game: at least one. */
  moves(state: S): number[];
  /** Makes a legal move by changing `state`, which is a copy. */
  play(state: S, move: number): void;
  /** Whose turn it is. A player may move twice running. */
  toMove(state: S): Player;
  /** The winner or "draw" once the game is over, and undefined until then. */
  result(state: S): Player | "draw" | undefined;

  /** Must be true if a position can recur. Endless play is a draw. */
  readonly cycles?: boolean;
  /** What identifies the position, if that is less than the whole state. Its length is fixed. */
  key?(state: S): State;
  /** The other states that are this one in disguise, such as its mirror image. */
  symmetries?(state: S): S[];
  /** A guess at how well the side to move stands, on any scale centred on 0. */
  evaluate?(state: S): number;
  /** In a game for points: by how much the first player is ahead once it is over. Its sign agrees with `result`. */
  margin?(state: S): number;
  /** The most that a margin can be, either way. */
  readonly maxMargin?: number;
  /** The same moves, the most promising first. */
  order?(state: S, moves: number[]): number[];
  /** A move as people write it, with no comma or space. The default is its number. */
  formatMove?(move: number, state: S): string;
  /** A picture of the position, in lines of text. */
  draw?(state: S): string;
  /** The state that a text describes, such as a picture from `draw`; or undefined. It is tried where the text is no list of moves. */
  parse?(text: string): S | undefined;

  // What arbre's own games can tell beyond that contract.

  /** @internal How another thread or a file can name these rules. */
  readonly spec?: GameSpec;
  /** @internal Whether both sides play for the margin, so that a value is a margin and not a distance. */
  readonly isForMargin?: boolean;
  /** @internal Whether a position is worth the same to either player, so that its text need not say whose turn it is. */
  readonly isImpartial?: boolean;
  /** @internal A guess, good to a power of ten or two, at the nodes that a hard position like this one takes. */
  expectedNodes?(state: S): number;
  /** @internal The board as x, o and dots, top row first. */
  symbolRows?(state: S): string[][];
  /** @internal The number that the leftmost column has in text. */
  readonly firstColumn?: 0 | 1;
  /** @internal The same rules, with the columns numbered otherwise in moves and pictures. */
  numberedFrom?(firstColumn: 0 | 1): Game<S>;
}

/** A game that `loadGame` or a position gave. Unlike an object of one's own, it can be sent to other threads. */
export type LoadedGame = Game & { readonly spec: object };

/** What a module that exports a function is called with: those of the game's options that were given. */
export interface GameParameters {
  /** Columns x rows, as in "7x6". */
  readonly size?: string;
  readonly columns?: number;
  readonly rows?: number;
  readonly line?: number;
  readonly misere?: boolean;
  readonly cylinder?: boolean;
  readonly popout?: boolean;
  /** Whether the game is played for its margin. If not, it may end as soon as the winner is plain. */
  readonly margin?: boolean;
  /** The module's own parameters. */
  readonly params: Params;
}

export type Params = Readonly<Record<string, number | string | boolean>>;

/** Margins lie well below the values of wins at any distance. */
export const MAX_MARGIN = 10_000;

/** A choice of game, checked, as plain data that can go to another thread or into a file. */
export type GameSpec =
  | { readonly kind: "line"; readonly rules: LineRules }
  | { readonly kind: "nim"; readonly misere: boolean }
  | {
      readonly kind: "module";
      readonly location: string;
      readonly sha256: string;
      readonly parameters: Partial<GameParameters>;
    };

export function opponentOf(player: Player): Player {
  return player === "first" ? "second" : "first";
}

export function stateAfter<S extends State>(game: Game<S>, state: S, move: number): S {
  const next = state.slice() as S;
  game.play(next, move);
  return next;
}

/** False when a move earns its maker another. */
export function passesTurn(game: Game, before: State, after: State): boolean {
  return game.toMove(after) !== game.toMove(before);
}

export function movesOf(game: Game, state: State): number[] {
  const moves = game.moves(state);
  if (moves.length > 0) return moves;
  throw new ArbreError("BAD_GAME", `the game is not over but has no moves, in the state [${state.join()}]`);
}

export function orderedMovesOf(game: Game, state: State): number[] {
  const moves = movesOf(game, state);
  return game.order?.(state, moves) ?? moves;
}

export function moveText(game: Game, state: State, move: number): string {
  return game.formatMove?.(move, state) ?? String(move);
}

/** The legal move that is written exactly so. */
export function moveNamed(game: Game, state: State, text: string | null): number | undefined {
  return game.moves(state).find((move) => moveText(game, state, move) === text);
}

export function pictureOf(game: Game, state: State): string {
  return game.draw?.(state) ?? state.join(" ");
}

/** A state of the game's own array type, from plain numbers. */
function stateFrom(game: Game, numbers: ArrayLike<number>): State {
  const state = game.start().slice();
  state.set(numbers);
  return state;
}

/** The state whose numbers a text lists, exactly as in "[3,0,1]". */
export function stateWritten(game: Game, text: string): State | undefined {
  const numbers = text.slice(1, -1).split(",").map(Number);
  const state = numbers.length === game.start().length ? stateFrom(game, numbers) : undefined;
  return state && `[${state.join()}]` === text ? state : undefined;
}
