import { type Game, moveText, type State, stateAfter } from "../games/game.js";
import { LineGame } from "../games/line-game.js";
import { Nim } from "../games/nim.js";

export const START = "start";

export interface Position {
  readonly game: Game;
  readonly state: State;
  /** The canonical text. */
  readonly text: string;
  /** The moves from the start, where the text gave them. */
  readonly history?: readonly number[];
  /** Whether the text had o begin, so that its marks are the other way round here. */
  readonly hasSwappedMarks?: boolean;
}

/** The same game, with its columns numbered from `columnsFrom` in all that it writes. */
export function numbered<Rules extends Game>(game: Rules, columnsFrom: 0 | 1 = 1): Rules {
  return game instanceof LineGame ? game.numberedFrom(columnsFrom) : game;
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

export function positionAt(game: Game, state: State, history?: readonly number[]): Position {
  if (!history || game instanceof Nim) return { game, state, text: textOfState(game, state) };
  const moves =
    game instanceof LineGame ? history.map((move) => game.formatMove(move)) : formatMoves(game, game.start(), history);
  return { game, state, text: joinMoves(game, moves), history };
}

export function positionAfter(game: Game, history: readonly number[]): Position {
  const state = game.start().slice();
  for (const move of history) game.play(state, move);
  return positionAt(game, state, history);
}

export function positionAfterMove(game: Game, { state, history }: Position, move: number): Position {
  return positionAt(game, stateAfter(game, state, move), history && [...history, move]);
}
