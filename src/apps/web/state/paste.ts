import { ArbreError, Position, type PositionOptions } from "../../../browser.js";
import { readAddress, readLine } from "./address.js";
import { begin, type Page } from "./changes.js";
import type { Line } from "./line.js";
import { attempt, optionsOf, ownGame, type Rules, startOf, USUAL_RULES } from "./rules.js";

/** The query of a link, wherever it stands in a text, without the punctuation that may follow it. */
const QUERY = /\?(?:[^\s?]*&)?(?:pos|view|game|size|line|misere|cylinder|popout|first)=[^\s#<>)"']*/gi;
/** A link that says more than its moves is to an explorer, here or elsewhere. */
const EXPLORER_QUERY = /[?&](?:view|game|size|line|misere|cylinder|popout|to-move|first)=/;
/** The reader may ask for the game, the size, the length of a line and a variant in turn. */
const MOST_AMENDMENTS = 4;

/** Where the reader says that the text needs other rules, it gets them. */
function readUnder(rules: Rules, text: string, options: PositionOptions, amendments = 0): Line {
  const read = attempt(() => readLine(rules, text, options));
  if (!(read instanceof ArbreError)) return read;
  const { first, ...needs } = read.needs ?? {};
  if (!read.needs || first || amendments === MOST_AMENDMENTS) throw read;
  const base = USUAL_RULES[needs.game as Rules["game"]] ?? rules;
  const amended = { ...base, ...needs, game: base.game };
  // A size that the reader would refuse to infer more likely comes of a misreading, so the person must choose it.
  if (needs.size && !needs.game) Position.parse(text, { ...optionsOf(amended), ...options, size: undefined });
  return readUnder(amended, text, options, amendments + 1);
}

function readLink(query: string): Line {
  if (!EXPLORER_QUERY.test(query)) return readUnder(USUAL_RULES.connect4, query, {});
  const { line, fault } = readAddress(query);
  if (fault) throw new ArbreError("BAD_POSITION", fault);
  return line;
}

/** A link brings its own rules, and a board its own size and colours. The present rules supply the rest. */
function readPasted(text: string, present: Rules, options: PositionOptions): Line {
  const [query, other] = new Set(text.match(QUERY)?.map((found) => found.replace(/(?<=[\d=a-z])[.,;:!?]$/i, "")));
  if (other) throw new ArbreError("BAD_POSITION", "there are several links here: paste one");
  if (query) return readLink(query);
  const asPresent = attempt(() => readUnder({ ...present, sides: USUAL_RULES[present.game].sides }, text, options));
  const isForPresent = !(asPresent instanceof ArbreError) && asPresent.rules.size === present.size;
  if (isForPresent) return asPresent.position.history ? readUnder(present, text, options) : asPresent;
  // What does not suit a game without gravity may be Connect Four.
  const asUsual =
    present.game === "connect4" ? undefined : attempt(() => readLine(USUAL_RULES.connect4, text, options));
  const read = asUsual instanceof ArbreError && !asUsual.sides ? asPresent : (asUsual ?? asPresent);
  if (read instanceof ArbreError) throw read;
  return read;
}

export function paste(page: Page, text: string, options: PositionOptions = {}): Partial<Page> {
  const { rules: present } = page.line;
  const line = attempt(() => (ownGame ? readLine(present, text, {}) : readPasted(text, present, options)));
  if (line instanceof ArbreError) return { pasteFault: line };
  const { name } = line.position.game;
  const isUsual = ownGame || [present, USUAL_RULES.connect4].every((rules) => startOf(rules).game.name === name);
  const isExplorerLink = EXPLORER_QUERY.test(text);
  return {
    ...begin(page, line),
    notice: isUsual || isExplorerLink ? undefined : `this was read under these rules: ${name}`,
  };
}
