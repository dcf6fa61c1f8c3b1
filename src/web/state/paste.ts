import { ArbreError, Position, type PositionOptions } from "../../browser.js";
import { readAddress } from "./address.js";
import { Line } from "./line.js";
import { attempt, MAX_SIDE, type Rules, sizeOf, startOf } from "./rules.js";

function rulesOf(position: Position, present: Rules): Rules {
  const lengths = [present.line, ...Array.from({ length: MAX_SIDE - 1 }, (_, index) => index + 2)];
  const rulesWith = (line: number): Rules => ({ ...present, size: sizeOf(position), line });
  const line = lengths.find((length) => startOf(rulesWith(length)).game.name === position.game.name);
  if (line === undefined) throw new ArbreError("BAD_POSITION", "no line of that length fits any board");
  return rulesWith(line);
}

/** Moves are read under the present rules. A board brings its own size, and a link to this page its own game. */
export function readPasted(text: string, rules: Rules, options: PositionOptions): Line {
  if (text.trim().startsWith(`${location.origin}${location.pathname}?`)) {
    const { line, fault } = readAddress(new URL(text).search);
    if (fault) throw new ArbreError("BAD_POSITION", fault);
    return line;
  }
  let position = attempt(() => Position.parse(text, { ...rules, ...options }));
  for (const [complaint, open] of [
    [/--size/, { size: undefined }],
    [/is for lines of/, { size: undefined, line: undefined }],
  ] as const) {
    if (position instanceof ArbreError && complaint.test(position.message))
      position = attempt(() => Position.parse(text, { ...rules, ...options, ...open }));
  }
  if (position instanceof ArbreError) throw position;
  return Line.to(rulesOf(position, rules), position);
}
