import { ArbreError, Position, type PositionOptions } from "../../../browser.js";
import { type Reading, readAddress, readLine } from "./address.js";
import { begin, type Page } from "./changes.js";
import { attempt, type Rules, USUAL_RULES, VARIANTS } from "./rules.js";

/** A link that says more than its moves is to an explorer, here or elsewhere. */
const EXPLORER_LINK = /^[^\s?]*(?=\S*[?&](?:view|game|size|line|misere|cylinder|popout|to-move)=)(\?[^\s#]*)\S*$/;
/** The reader may ask for the game, the size and the length of a line in turn. */
const MOST_AMENDMENTS = 3;

/** Where the reader says that the text needs other rules, it gets them. */
function readUnder(rules: Rules, text: string, options: PositionOptions, amendments = 0): Reading {
  const read = attempt(() => readLine(rules, text, options));
  if (!(read instanceof ArbreError)) return read;
  const { first, ...needs } = read.needs ?? {};
  if (!read.needs || first || amendments === MOST_AMENDMENTS) throw read;
  const base = USUAL_RULES[needs.game as Rules["game"]] ?? rules;
  const amended = { ...base, ...needs, game: base.game };
  // A size that the reader would refuse to infer more likely comes of a misreading, so the person must choose it.
  if (needs.size && !needs.game) Position.parse(text, { ...amended, ...options, size: undefined });
  return readUnder(amended, text, options, amendments + 1);
}

/** A link brings its own rules, and a board its own size. The present rules supply the rest. */
function readPasted(text: string, present: Rules, options: PositionOptions): Reading & Pick<Page, "notice"> {
  const [, query] = EXPLORER_LINK.exec(text.trim()) ?? [];
  if (query !== undefined) {
    const { line, swappedBoard, fault } = readAddress(query);
    if (fault) throw new ArbreError("BAD_POSITION", fault);
    return { line, swappedBoard };
  }
  const { line, swappedBoard } = readUnder(/[?&]pos=/i.test(text) ? USUAL_RULES.connect4 : present, text, options);
  const isUsual = (["game", "size", "line", ...VARIANTS] as const).every(
    (name) => line.rules[name] === present[name] && present[name] === USUAL_RULES.connect4[name],
  );
  return {
    line,
    swappedBoard,
    notice: isUsual ? undefined : `this was read under these rules: ${line.position.game.name}`,
  };
}

export function paste(page: Page, text: string, options: PositionOptions = {}): Partial<Page> {
  const read = attempt(() => readPasted(text, page.line.rules, options));
  return read instanceof ArbreError ? { pasteFault: read.message } : { ...begin(page, read.line), ...read };
}
