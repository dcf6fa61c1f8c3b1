import { ArbreError, Position, type PositionOptions } from "../../../browser.js";
import { PLAYERS, readAddress, readLine } from "./address.js";
import { begin, type Page } from "./changes.js";
import type { Line } from "./line.js";
import { attempt, optionsOf, ownGame, type Rules, startOf, USUAL_RULES, VARIANTS } from "./rules.js";

/** How the person says that a text is to be read. They name the side to move as the text does, such as "yellow". */
export type Reading = Omit<PositionOptions, "toMove"> & { readonly mover?: string };

const OWN_PARAMETERS = [
  "view",
  "game",
  "size",
  "line",
  ...VARIANTS,
  "to-move",
  "setup",
  "first",
  "second",
  "level",
  "side",
].join("|");
/** The query of a link, wherever it stands in a text, without the punctuation that may follow it. */
const QUERY = new RegExp(String.raw`\?(?:[^\s?]*&)?(?:pos|${OWN_PARAMETERS})=[^\s#<>)"']*`, "gi");
/** A link that says more than its moves is to an explorer, here or elsewhere. */
const EXPLORER_QUERY = new RegExp(`[?&](?:${OWN_PARAMETERS})=`);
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
  if (!ownGame && !EXPLORER_QUERY.test(query)) return readUnder(USUAL_RULES.connect4, query, {});
  const { line, fault } = readAddress(query);
  if (fault) throw new ArbreError("BAD_POSITION", fault);
  return line;
}

/** Whether the text leaves it open who began, so that saying "o" changes the sides that it was read with. */
function leavesSidesOpen({ rules, position }: Line, text: string, options: PositionOptions): boolean {
  if (!position.history || options.first) return false;
  const usual = { ...rules, sides: USUAL_RULES[rules.game].sides };
  const other = attempt(() => readLine(usual, text, { ...options, first: "o" }));
  return !(other instanceof ArbreError) && other.rules.sides[0] !== rules.sides[0];
}

/** A board brings its own size and colours. The present rules supply the rest. */
function readText(text: string, present: Rules, options: PositionOptions): Line {
  const asPresent = attempt(() => readUnder({ ...present, sides: USUAL_RULES[present.game].sides }, text, options));
  const isForPresent = !(asPresent instanceof ArbreError) && asPresent.rules.size === present.size;
  if (isForPresent) return leavesSidesOpen(asPresent, text, options) ? readUnder(present, text, options) : asPresent;
  // What does not suit a game without gravity may be Connect Four.
  const asUsual =
    present.game === "connect4" ? undefined : attempt(() => readLine(USUAL_RULES.connect4, text, options));
  const read = asUsual instanceof ArbreError && !asUsual.sides ? asPresent : (asUsual ?? asPresent);
  if (read instanceof ArbreError) throw read;
  return read;
}

/** The first way to read a text that `suits`, whoever began and whoever is to move. */
function findReading(
  text: string,
  present: Rules,
  options: PositionOptions,
  suits = (_line: Line): boolean => true,
): Line | undefined {
  for (const first of options.first ? [options.first] : [undefined, "x", "o"]) {
    for (const toMove of PLAYERS) {
      const line = attempt(() => readText(text, present, { ...options, first, toMove }));
      if (!(line instanceof ArbreError) && suits(line)) return line;
    }
  }
  return undefined;
}

/** A board's own names for the side that began and the other. Moves have the page's. */
function namesOf({ rules, position }: Line): Position["sides"] {
  return position.history ? rules.sides : position.sides;
}

function moverOf(line: Line): string {
  return namesOf(line)[PLAYERS.indexOf(line.position.toMove)];
}

/** The names among which the person can choose the side to move. */
export function moversIn(text: string, present: Rules, options: PositionOptions): string[] {
  const line = ownGame ? undefined : findReading(text, present, options);
  return (line ? namesOf(line) : present.sides).toSorted();
}

function readPasted(text: string, present: Rules, { mover, ...options }: Reading): Line {
  const [query, other] = new Set(text.match(QUERY)?.map((found) => found.replace(/(?<=[\d=a-z])[.,;:!?]$/i, "")));
  if (other) throw new ArbreError("BAD_POSITION", "there are several links here: paste one");
  if (query) return readLink(query);
  if (ownGame) return readLine(present, text, {});
  if (!mover) return readText(text, present, options);
  const line = findReading(text, present, options, (one) => moverOf(one) === mover);
  if (line) return line;
  const turn = moverOf(findReading(text, present, options) ?? readText(text, present, options));
  throw new ArbreError("BAD_POSITION", `here it can only be ${turn}'s turn, but "To move" says ${mover}`);
}

export function paste(page: Page, text: string, reading: Reading = {}): Partial<Page> {
  const { rules: present } = page.line;
  const line = attempt(() => readPasted(text, present, reading));
  if (line instanceof ArbreError) return { pasteFault: line };
  const { name } = line.position.game;
  const isUsual = ownGame || [present, USUAL_RULES.connect4].every((rules) => startOf(rules).game.name === name);
  const isExplorerLink = EXPLORER_QUERY.test(text);
  return {
    ...begin(page, line),
    notice: isUsual || isExplorerLink ? undefined : `this was read under these rules: ${name}`,
  };
}
