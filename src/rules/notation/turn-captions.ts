// What captions and fields say of the turn. Only a few set phrases are understood.

import { plainMark } from "../../options.js";
import type { Player } from "../games/game.js";
import { rivalOf } from "../games/line-game.js";
import { type Fields, plainName } from "./fields.js";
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
const OTHER_FIELDS = /win|result|label|class|target|marks/;
/** In a phrase, each of these could mean either side. Some programs number their players from 0. */
const DOUBTFUL_NAME = /^(?:-?[012]|true|false)$/;

export interface Captions {
  readonly statements: Statement[];
  /** Some prose that names a side and is not understood, if there is any. It could say anything of the turn. */
  readonly unread?: string;
}

/** The fields beside a position, as lines of prose. */
export function captionsOf(fields: Fields): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    const text = plainMark(value).replace(/\.0$/, "");
    const [, phrase] = FIELDS.find(([name]) => name.test(plainName(key))) ?? [];
    if (phrase && text) return [phrase(text)];
    return typeof value === "string" && !OTHER_FIELDS.test(plainName(key)) && !/[./|_]\S/.test(text) ? [text] : [];
  });
}

/** The side to move, if the captions call it the first or the second player. */
export function playerIn(captions: string): Player | undefined {
  return /^turn: (first|second)$/im.exec(captions)?.[1].toLowerCase() as Player | undefined;
}

function namesSide(clause: string, legend: Legend): boolean {
  if (/\b(?:p|player ?)(?:-?[012]|one|two)\b|\b(?:first|second) player/.test(clause)) return true;
  // The x of a size or of an axis is no side.
  const words = clause.replace(/\d ?[x×] ?\d|\b[xy] ?= ?\d/g, " ").match(/\p{L}[\p{L}\d]*|\S/gu) ?? [];
  return words.some((word) => !/\d/.test(word) && (legend.drawn.includes(word) || isSideName(word)));
}

/** @param stones how many the board has */
export function readCaptions(captions: string, legend: Legend, stones: number): Captions {
  const statements: Statement[] = [];
  let lastMove: Statement | undefined;
  let unread: string | undefined;
  const hasDigits = legend.drawn.some((mark) => /\d/.test(mark));
  const stoneOf = (name = ""): number => (/\d/.test(name) && !hasDigits ? 0 : legend.stoneOf(name));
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
  return { statements: lastMove ? [...statements, lastMove] : statements, unread };
}
