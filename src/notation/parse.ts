// Tells which form a position is written in, and hands it to that form's reader.

import type { Game } from "../games/game.js";
import { LineGame } from "../games/line-game.js";
import { Nim } from "../games/nim.js";
import { isColumnLabels, isOneLineDiagram, parseDiagram, resemblesRow } from "./diagram.js";
import { parseHeaps } from "./heaps.js";
import { parseKaggle } from "./kaggle.js";
import { parseMoves } from "./moves.js";
import { type Position, type ReadOptions, refusePosition, START } from "./position.js";
import { positionOf, type Setup } from "./setup.js";

export const MAX_POSITION_LENGTH = 64 * 1024;
const LINK = /^https?:\/\//i;

/** The lines that hold anything, without the quotes and empty cells that spreadsheets add. */
function linesOf(text: string): string[] {
  if (text.length > MAX_POSITION_LENGTH) refusePosition("the position is longer than 64KB");
  const lines = text.split(/[\r\n]+/).map((line) => /[^\s,;"](?:.*[^\s,;"])?/s.exec(line)?.[0] ?? "");
  return lines.filter(Boolean);
}

/** Prose has a word with a letter that is neither a stone nor a column of any usual board. */
export function isTitle(line: string): boolean {
  if (LINK.test(line) || line.startsWith("{") || isColumnLabels(line)) return false;
  const words = line.match(/\p{L}{3,}/gu) ?? [];
  return line.startsWith("#") || words.some((word) => /[^a-kxo]/i.test(word) && !resemblesRow(word));
}

function withoutTitles(lines: string[]): string[] {
  const first = lines.findIndex((line) => !isTitle(line));
  return lines.slice(first < 0 ? -1 : first);
}

function setupIn(lines: string[], text: string): Setup | undefined {
  if (lines[0]?.startsWith("{")) return parseKaggle(text.slice(text.indexOf("{")));
  if (lines.length === 1 && isOneLineDiagram(lines[0])) return parseDiagram(lines);
  if (lines.length <= 1) return undefined;
  if (2 * lines.filter(resemblesRow).length >= lines.length) return parseDiagram(lines);
  return refusePosition(
    "several lines that are not a diagram: put the moves on one line, or use batch for many positions",
  );
}

/** The picture in a text, if that is its form. It may say what size the board is. */
export function readSetup(text: string): Setup | undefined {
  return setupIn(withoutTitles(linesOf(text)), text);
}

function movesInLink(link: string): string {
  if (!URL.canParse(link)) refusePosition("not a valid link");
  const query = [...new URL(link).searchParams].find(([name]) => name.toLowerCase() === "pos");
  return query?.[1] ?? refusePosition("the link has no pos= with the moves");
}

export function parsePosition(game: Game, text: string, options: ReadOptions = {}): Position {
  if (typeof text !== "string") refusePosition("a position must be given as text");
  const isLineGame = game instanceof LineGame;
  if (isLineGame && /^\d{1,999}$/.test(text) && !options.toMove) return parseMoves(game, text, options);

  // In a user's game, moves may be words.
  const lines = isLineGame || game instanceof Nim ? withoutTitles(linesOf(text)) : linesOf(text);
  const setup = isLineGame ? setupIn(lines, text) : undefined;
  if (isLineGame && setup) return positionOf(game, setup, options);

  const line = lines.join(",");
  const moves = line.toLowerCase() === START ? "" : line;
  if (game instanceof Nim) return parseHeaps(game, moves, options);
  // The site counts columns from 1, whatever else does not.
  const position = LINK.test(moves) ? parseMoves(game, movesInLink(moves), {}) : parseMoves(game, moves, options);
  const toMove = game.toMove(position.state);
  if (options.toMove && options.toMove !== toMove) {
    refusePosition(`these moves put the ${toMove} player on move, not the ${options.toMove}`);
  }
  return position;
}
