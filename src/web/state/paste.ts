import { ArbreError, Position, type PositionOptions } from "../../browser.js";
import { readAddress } from "./address.js";
import { begin, type Page } from "./changes.js";
import { Line } from "./line.js";
import { attempt, type Rules, USUAL_RULES, VARIANTS } from "./rules.js";

/** A link that says more than its moves is to an explorer, here or elsewhere. */
const EXPLORER_LINK = /^[^\s?]*(?=\S*[?&](?:view|game|size|line|misere|cylinder|popout|to-move)=)(\?[^\s#]*)\S*$/;
/** The reader may ask for the game, the size and the length of a line in turn. */
const MOST_AMENDMENTS = 3;

/** Where the reader says that the text needs other rules, it gets them. */
function readUnder(rules: Rules, text: string, options: PositionOptions, amendments = 0): Line {
  const read = attempt(() => Position.parse(text, { ...rules, ...options }));
  if (read instanceof Position) return Line.to(rules, read);
  const { first, ...needs } = read.needs ?? {};
  if (!read.needs || first || amendments === MOST_AMENDMENTS) throw read;
  const base = USUAL_RULES[needs.game as Rules["game"]] ?? rules;
  return readUnder({ ...base, ...needs, game: base.game }, text, options, amendments + 1);
}

/** A link brings its own rules, and a board its own size. The present rules supply the rest. */
function readPasted(text: string, present: Rules, options: PositionOptions): Pick<Page, "line" | "notice"> {
  const [, query] = EXPLORER_LINK.exec(text.trim()) ?? [];
  if (query !== undefined) {
    const { line, fault } = readAddress(query);
    if (fault) throw new ArbreError("BAD_POSITION", fault);
    return { line };
  }
  const line = readUnder(/[?&]pos=/i.test(text) ? USUAL_RULES.connect4 : present, text, options);
  const isUsual = (["game", "size", "line", ...VARIANTS] as const).every(
    (name) => line.rules[name] === present[name] && present[name] === USUAL_RULES.connect4[name],
  );
  return { line, notice: isUsual ? undefined : `this was read under these rules: ${line.position.game.name}` };
}

export function paste(page: Page, text: string, options: PositionOptions = {}): Partial<Page> {
  let isSwapped = false;
  const onNotice = (): void => {
    isSwapped = true;
  };
  const read = attempt(() => readPasted(text, page.line.rules, { ...options, onNotice }));
  if (read instanceof ArbreError) return { pasteFault: read.message };
  return { ...begin(page, read.line), ...read, swappedBoard: isSwapped ? read.line.position.text : undefined };
}
