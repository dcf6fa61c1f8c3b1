import { ArbreError, Position, type PositionOptions } from "../../browser.js";
import { readAddress } from "./address.js";
import { Line } from "./line.js";
import { attempt, MAX_SIDE, type Rules, sizeOf, startOf, USUAL_RULES } from "./rules.js";

function rulesOf(position: Position, present: Rules): Rules {
  const lengths = [present.line, ...Array.from({ length: MAX_SIDE - 1 }, (_, index) => index + 2)];
  const rulesWith = (line: number): Rules => ({ ...present, size: sizeOf(position), line });
  const line = lengths.find((length) => startOf(rulesWith(length)).game.name === position.game.name);
  if (line === undefined) throw new ArbreError("BAD_POSITION", "no line of that length fits any board");
  return rulesWith(line);
}

/** Each complaint of the reader's, and the rules that answer it. */
const REMEDIES: [RegExp, Partial<Rules>][] = [
  [/see --size/, { size: undefined }],
  [/is for lines of/, { size: undefined, line: undefined }],
  [/--game tictactoe/, USUAL_RULES.tictactoe],
];

/** A link that says more than its moves is to an explorer, here or elsewhere. */
function queryOfLink(text: string): string | undefined {
  const [, query] = /^https?:[^\s?]+(\?[^\s#]*)\S*$/.exec(text) ?? [];
  const isOwn = text.startsWith(`${location.origin}${location.pathname}?`);
  return isOwn || /[?&](?:view|game|size|line|misere|cylinder|popout|to-move)=/.test(query ?? "") ? query : undefined;
}

/** Moves are read under the present rules. A board brings its own size, and a link to an explorer its own game. */
export function readPasted(text: string, present: Rules, options: PositionOptions): Line {
  const query = queryOfLink(text.trim());
  if (query !== undefined) {
    const { line, fault } = readAddress(query);
    if (fault) throw new ArbreError("BAD_POSITION", fault);
    return line;
  }
  let rules = present;
  let read = attempt(() => Position.parse(text, { ...rules, ...options }));
  for (const [complaint, remedy] of REMEDIES) {
    if (!(read instanceof ArbreError && complaint.test(read.message))) continue;
    rules = { ...rules, ...remedy };
    read = attempt(() => Position.parse(text, { ...rules, ...options }));
  }
  if (!(read instanceof ArbreError))
    return Line.to(rulesOf(read, { ...rules, line: rules.line ?? present.line }), read);
  throw new ArbreError(read.code, read.message.replace(/give --size (\S+)/, "choose $1 under Rules"));
}
