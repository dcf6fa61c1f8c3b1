import { isSolved } from "../../engines/next-bound.js";
import { COMMON, checked } from "../../options.js";
import type { Player } from "../../rules/games/game.js";
import { isSetUp } from "../../rules/games/legal-state.js";
import { emptyCellsOf } from "../../rules/games/line-game.js";
import { isStandardConnectFour } from "../../rules/games/load.js";
import type { GameOptions } from "../../rules/games/options.js";
import { flagsOf } from "../../rules/games/stored-rules.js";
import { isRawState } from "../../rules/notation/notation.js";
import { Position } from "../../rules/notation/position.js";
import { BUILT_IN } from "../books/parse.js";
import type { Valuation } from "../session/result.js";
import { valuationOf } from "../session/valuation.js";
import { listBook } from "./listing.js";
import type { BookOptions } from "./options.js";

export interface BookRow extends Valuation {
  position: string;
  toMove: Player;
  /** Present where `batch` needs that option to read it. */
  setup?: boolean;
  /** In any line game but the usual one, the flags that choose it. `batch` refuses the row under any others. */
  rules?: string;
}

/** How many entries a book has, and as rows those that have an exact value, or with `weak` an outcome. */
export async function readBook(
  name: string = BUILT_IN,
  options: GameOptions & Pick<BookOptions, "weak" | "columnsFrom" | "onNotice"> = {},
): Promise<{ entries: number; rows: BookRow[] }> {
  const { weak = false, columnsFrom } = checked(COMMON, options);
  const { game, size, at } = await listBook(name, options);
  const rules = game.spec?.kind === "line" && !isStandardConnectFour(game) && { rules: flagsOf(game) };
  const rows = Array.from({ length: size }, (_, index) => at(index))
    .filter((entry) => isSolved(entry.bounds, weak) && !isRawState(entry.position))
    .map(({ position, toMove, state, bounds }) => ({
      position: Position.stored(game, position, toMove).numberedFrom(columnsFrom).text,
      toMove,
      ...(isSetUp(game, state) && { setup: true }),
      ...valuationOf(game, emptyCellsOf(game, state), false, bounds, weak),
      ...rules,
    }));
  return { entries: size, rows };
}
