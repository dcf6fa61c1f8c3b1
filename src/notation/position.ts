import { ArbreError } from "../errors.js";
import { type Game, moveText, type Player, type State, stateAfter } from "../games/game.js";
import { LineGame } from "../games/line-game.js";
import { Nim } from "../games/nim.js";

export const START = "start";

export interface Position {
  readonly state: State;
  /** The canonical text. */
  readonly text: string;
  /** The moves from the start, where the text gave them. */
  readonly history?: readonly number[];
}

export interface ReadOptions {
  /** Columns count from 0, not 1. */
  zeroBased?: boolean;
  /** The side to move in a diagram whose stone counts cannot tell. */
  toMove?: Player;
}

export function refusePosition(reason: string): never {
  throw new ArbreError("BAD_POSITION", reason);
}

/** Moves, each already written out, as the canonical text of a line of play. */
export function joinMoves(game: Game, moves: readonly string[]): string {
  if (moves.length === 0) return START;
  const isNarrow = game instanceof LineGame && game.rules.columns <= 9;
  return moves.join(isNarrow && moves.every((move) => move.length === 1) ? "" : ",");
}

export function formatMoves(game: Game, from: State, moves: readonly number[]): string[] {
  let state = from;
  return moves.map((move) => {
    const text = moveText(game, state, move);
    state = stateAfter(game, state, move);
    return text;
  });
}

/** A state on one line, its rows from the top between slashes. */
export function formatDiagram(game: LineGame, state: Uint8Array): string {
  return game
    .symbolRows(state)
    .map((row) => row.join(""))
    .join("/");
}

/** The text of a position that has no history. Only line games and nim have such positions. */
export function textOfState(game: Game, state: State): string {
  return game instanceof Nim
    ? game.heaps(state as Uint8Array).join(",")
    : formatDiagram(game as LineGame, state as Uint8Array);
}

export function positionAfter(game: Game, history: readonly number[]): Position {
  const state = game.start().slice();
  const texts = history.map((move) => {
    const text = moveText(game, state, move);
    game.play(state, move);
    return text;
  });
  return game instanceof Nim
    ? { state, text: textOfState(game, state) }
    : { state, text: joinMoves(game, texts), history };
}

export function positionAfterMove(game: Game, position: Position, move: number): Position {
  if (position.history) return positionAfter(game, [...position.history, move]);
  const state = stateAfter(game, position.state, move);
  return { state, text: textOfState(game, state) };
}
