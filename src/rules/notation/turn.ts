// What captions and the fields of JSON say of whose turn it is.

import { rivalOf } from "../games/line-game.js";
import type { Legend } from "./marks.js";
import { ABOUT_TURNS, BEGAN, FIRST_NAME, MENTIONED, MOVED, PAIRING, TO_MOVE } from "./turn-phrases.js";

const TURN_FIELD =
  /^(?:(?:current|active|next|whose|player|side)+(?:turn|mark|color)?|turn|mover|\w*to(?:move|play)|xisnext)$/;

export interface Turn {
  /** The stone that the text says is to move. */
  readonly mover?: number;
  /** Whether a mark or a colour said so. Some programs number the players from 0, or by who began. */
  readonly isFirm: boolean;
  /** The stone that began if the counts are equal, or "unclear" if the text hints at the second without saying. */
  readonly opener?: number | "unclear";
}

export function isTurnField(key: string): boolean {
  return TURN_FIELD.test(key.toLowerCase().replace(/[\s_-]/g, ""));
}

/** The fields beside a board, as captions. A `turn` may be a count, so it keeps its name. */
export function captionsOf(fields: Record<string, unknown>): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    if (value === undefined) return [];
    if (/isnext/i.test(key)) return [`to move: ${String(value).toLowerCase() === "true" ? "x" : "o"}`];
    if (isTurnField(key)) return [`${/^turn$/i.test(key) ? key : "to move"}: ${JSON.stringify(value)}`];
    return typeof value === "string" && !/[./|_]\S/.test(value) ? [`${key.replaceAll("_", " ")}: ${value}`] : [];
  });
}

export function turnIn(captions: string, legend: Legend): Turn {
  if (captions === "") return { isFirm: false };
  const text = captions
    .toLowerCase()
    .replace(/[*"]|(?<!\S)'(\w)'/g, "$1")
    .replaceAll("’", "'")
    .replace(/\b(?:second player|player ?(?:two|2)|p2)\b|(?<=to move: )second/g, "player 2")
    .replace(/\b(?:player ?(?:one|1)|p1)\b|first player(?= to|'s)/g, "player 1");
  const namesBy = (all: RegExp[], part = text): string[] =>
    all
      .flatMap((pattern) => [...part.matchAll(pattern)])
      .sort((a, b) => a.index - b.index)
      .map(([, name]) => name);
  // A text may tie a name to a mark, as in "red is O".
  const isTied = (a: string, b: string): boolean =>
    new RegExp(String.raw`(?<!\w)${a} ?(?:[=:(]|is|as) ?(?:player )?${b}(?!\w)`, "u").test(text);
  const stoneOf = (name: string): number | undefined => {
    const tied = legend.drawn.includes(name)
      ? name
      : legend.drawn.find((mark) => isTied(name, mark) || isTied(mark, name));
    return legend.stoneOf(tied ?? name) || undefined;
  };

  // A lone digit or letter is seldom a side's name.
  const isMeant = (name: string): boolean =>
    /\d/.test(name)
      ? new RegExp(`(?:player|turn:|move:) ${name}\\b`).test(text)
      : !/^[rybw]$/.test(name) || legend.drawn.includes(name);

  const movers = [...new Set(namesBy(TO_MOVE))];
  const stones = new Set(movers.map(stoneOf).filter(Boolean));
  if (stones.size > 1) return { isFirm: false, opener: "unclear" };
  const [mover] = stones;
  const [beginner] = namesBy(BEGAN).slice(0, 1).map(stoneOf);
  const [lastMover] = namesBy(MOVED).slice(-1).map(stoneOf);
  const opener = mover ?? beginner ?? (lastMover && rivalOf(lastMover));
  const isFirm = movers.some((name) => stoneOf(name) && !/\d/.test(name));
  if (opener) return { mover, isFirm, opener };

  // Any mention of the second mark that is not accounted for may be a hint that it began.
  const named = namesBy(MENTIONED).filter(isMeant);
  const isPaired = FIRST_NAME.test(named[0]) && !ABOUT_TURNS.test(text);
  const isUnclear = namesBy(MENTIONED, isPaired ? text.replace(PAIRING, "") : text).some(
    (name) => isMeant(name) && !FIRST_NAME.test(name),
  );
  return { isFirm, opener: isUnclear ? "unclear" : undefined };
}
