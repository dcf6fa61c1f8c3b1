// What captions and fields say of the turn. Only a few set phrases are understood.

import { plainMark } from "../../options.js";
import type { Player } from "../games/game.js";
import { rivalOf } from "../games/line-game.js";
import { type Fields, isFields, plainName } from "./fields.js";
import { isSideName, type Legend } from "./marks.js";
import { began, moves, playerMoves, type Statement } from "./turn.js";

const TO_MOVE = /^(?:(\S+?) ?(?:to move|'s turn)|turn ?: ?(\S+))$/u;
const BEGAN = /^(\S+) went first$/u;
const MOVED = /^(\S+) played column \w+$/u;

const TURN_FIELD =
  /^(?:(?:current|active|next|whose|player|side)+(?:turn|mark|color)?|turn|mover|mark|\w*to(?:move|play))$/;
/** The names of fields, and the phrase that each stands for. */
const FIELDS: [name: RegExp, phrase: (side: string) => string][] = [
  [TURN_FIELD, (side) => `turn: ${side}`],
  [/^(?:first|began|opener|starter|starting)(?:player|mark|side|colou?r)?$/, (side) => `${side} went first`],
  [/^(?:last|previous)(?:player|mover|turn|mark)$/, (side) => `${side} played column 1`],
  [/^xisnext$/, (isNext) => `turn: ${isNext === "true" ? "x" : "o"}`],
];
/** These name a side, but not for its turn. */
const OTHER_FIELDS = /win|result|label|class|target|marks|move$|action/;
/** In a phrase, each of these could mean either side. Some programs number their players from 0. */
const DOUBTFUL_NAME = /^(?:-?[012]|true|false)$/;
const SIDE_IN_WORDS =
  /\b(?:p|player ?)(?:-?[012]|one|two)\b|(?:first|second) player|(?:circle|nought|cross)\w*(?:'s| to)|turn: [tf]/;
const SIDE_AS_DIGIT = /(?:player|next|turn|to move|piece|symbol|colou?r|side|mark)\w*\W+[012]$/;

/** The fields beside a position, and those of any objects among them, as lines of prose. */
export function captionsOf(fields: Fields): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    if (isFields(value)) return captionsOf(value);
    const name = plainName(key);
    const text = plainMark(value).replace(/\.0$/, "");
    const [, phrase] = FIELDS.find(([pattern]) => pattern.test(name)) ?? [];
    if (phrase && text) return [phrase(text)];
    if (!text || OTHER_FIELDS.test(name) || Array.isArray(value) || /[./|_]\S/.test(text)) return [];
    return [text.includes(" ") ? text : `${name}: ${text}`];
  });
}

/** The side to move, if the captions call it the first or the second player. */
export function playerIn(captions: string): Player | undefined {
  return /^turn: (first|second)$/im.exec(captions)?.[1].toLowerCase() as Player | undefined;
}

function namesSide(clause: string, legend: Legend): boolean {
  if (SIDE_IN_WORDS.test(clause) || (legend.hasDigits && SIDE_AS_DIGIT.test(clause))) return true;
  // The x of a size or of an axis is no side.
  const words = clause.replace(/\d ?[x×] ?\d|\b[xy] ?= ?\d/g, " ").match(/\p{sc=Latin}[\p{sc=Latin}\d]*|\S/gu) ?? [];
  return words.some((word) => !/\d/.test(word) && (legend.drawn.includes(word) || isSideName(word)));
}

/** The statements, and any prose that names a side and is not understood. The board has so many `stones`. */
export function readCaptions(captions: string, legend: Legend, stones: number): [Statement[], string | undefined] {
  const statements: Statement[] = [];
  let lastMove: Statement | undefined;
  let unread: string | undefined;
  const stoneOf = (name = ""): number => (/\d/.test(name) && !legend.hasDigits ? 0 : legend.stoneOf(name));
  const text = plainMark(captions).replace(/[’′]/g, "'").replaceAll("**", "");

  for (const clause of text.split(/[\n.,;!?()]/).map((part) => part.trim())) {
    const phrase = clause.replace(/\bplayer (?=\S)/, "");
    const name = (TO_MOVE.exec(phrase) ?? BEGAN.exec(phrase) ?? MOVED.exec(phrase))?.slice(1).find(Boolean);
    const source = `"${clause}" in the text`;
    // After two stones, "Turn: 2" could be a count.
    const stone = phrase === "turn: 2" && stones === 2 ? 0 : stoneOf(name);
    if (phrase === "turn: first" || phrase === "turn: second") statements.push(playerMoves(source, name));
    else if (stone && TO_MOVE.test(phrase)) statements.push(moves(source, stone));
    else if (stone && BEGAN.test(phrase)) statements.push(began(source, stone));
    // A log has many such lines, and the last one counts.
    else if (stone) lastMove = moves(source, rivalOf(stone));
    else if (DOUBTFUL_NAME.test(name ?? "") || namesSide(clause, legend)) unread ??= clause;
  }
  return [lastMove ? [...statements, lastMove] : statements, unread];
}
