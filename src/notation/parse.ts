// Text that people bring, as a position.

import type { Game } from "../games/game.js";
import { LineGame } from "../games/line-game.js";
import { Nim } from "../games/nim.js";
import { type GameOptions, isLineGameName, lineGameOf } from "../games/spec.js";
import { trimmed, withoutCaptions } from "./captions.js";
import { type ExpectedBoard, type Form, formatSize } from "./form.js";
import { parseHeaps } from "./heaps.js";
import { wordsOf } from "./move-list.js";
import { playMoves } from "./moves.js";
import { type ReadOptions, refusePosition } from "./options.js";
import { numbered, type Position, positionAt, START } from "./position.js";
import { readForm, requireShort } from "./read.js";
import { stateOfGrid } from "./setup.js";

function checkRules({ rules }: LineGame, { size, line }: Form): void {
  if (size && formatSize(size) !== formatSize(rules)) {
    refusePosition(
      `the diagram is ${formatSize(size)}, but the game is ${formatSize(rules)} (columns x rows): see --size`,
    );
  }
  if (line !== undefined && line !== rules.line) {
    refusePosition(`the position is for lines of ${line}, but the game has lines of ${rules.line}`);
  }
}

function positionOfMoves(game: Game, moves: string[], options: ReadOptions, columnsFrom?: 0 | 1): Position {
  const { state, history } = playMoves(game, moves, columnsFrom ?? (options.zeroBased ? 0 : options.columnsFrom));
  const toMove = game.toMove(state);
  if (options.toMove && options.toMove !== toMove) {
    refusePosition(`these moves put the ${toMove} player on move, not the ${options.toMove}`);
  }
  return positionAt(game, state, history);
}

function positionOfForm(game: LineGame, form: Form, options: ReadOptions): Position {
  checkRules(game, form);
  if ("moves" in form) return positionOfMoves(game, form.moves, options, form.columnsFrom);
  const { state, hasSwappedMarks } = stateOfGrid(game, form, options);
  return { ...positionAt(game, state), hasSwappedMarks };
}

function formIn(text: string, { rules }: LineGame, isSizeGiven: boolean): Form {
  if (typeof text !== "string") refusePosition("a position must be given as text");
  // Most rows of a large batch are plain digits.
  if (rules.gravity && rules.columns <= 9 && /^[1-9]{1,999}$/.test(text) && /[3-9]/.test(text))
    return { moves: text.split("") };
  const board: ExpectedBoard = { ...rules, isSizeGiven };
  return readForm(text, board);
}

export function parsePosition(rules: Game, text: string, options: ReadOptions = {}): Position {
  const game = numbered(rules, options.columnsFrom);
  if (game instanceof LineGame) return positionOfForm(game, formIn(text, game, true), options);
  if (typeof text !== "string") refusePosition("a position must be given as text");
  requireShort(text);
  // In a user's game, moves may be words.
  const lines = game instanceof Nim ? withoutCaptions(text).lines : text.split(/[\r\n]+/);
  const line = lines.map(trimmed).filter(Boolean).join(",");
  if (game instanceof Nim) {
    if (lines.filter((one) => /\d\s+\d/.test(one)).length > 1)
      refusePosition("several lines of heaps: use batch for many positions");
    return positionAt(
      game,
      parseHeaps(
        game,
        line.replace(/\[,|,\]/g, (edge) => edge.replace(",", "")),
        options.toMove,
      ),
    );
  }
  return positionOfMoves(game, line.toLowerCase() === START ? [] : wordsOf(line), options);
}

/** A position of a line game, whose text may set the size and the line where the options do not. */
export function parseWithRules(text: string, options: GameOptions & ReadOptions): Position | undefined {
  if (!isLineGameName(options)) return undefined;
  const usual = lineGameOf(options);
  const form = formIn(text, usual, options.size !== undefined);
  const size = options.size ?? (form.size && formatSize(form.size));
  const game = lineGameOf({ ...options, size, line: options.line ?? form.line });
  return positionOfForm(numbered(game, options.columnsFrom), form, options);
}
