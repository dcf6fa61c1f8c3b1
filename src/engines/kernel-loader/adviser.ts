// The board two rows lower, as an adviser. It costs a fraction as much to solve, and each cell keeps its parity
// from the bottom and from the top, so the same moves usually win.

import type { LineRules } from "../../rules/games/grid.js";
import { type Boards, ownerOf, putStone } from "./boards.js";
import { isPredicted } from "./families.js";

/** On fewer rows than this, play is too unlike that on any higher board. */
const FEWEST_ROWS = 5;

export function lowerRulesOf(rules: LineRules): LineRules | undefined {
  const rows = rules.rows - 2;
  return isPredicted(rules) && rows >= Math.max(FEWEST_ROWS, rules.line) ? { ...rules, rows } : undefined;
}

/** A column loses its top two cells. If it has no two to spare it loses its top two stones, which keeps its parity too. */
export function copyLower({ columns, rows }: LineRules, from: Boards, to: Boards): void {
  to.words.fill(0);
  for (let column = 0, bottom = 0; column < columns; column++, bottom += rows) {
    let height = 0;
    while (height < rows && ownerOf(from, bottom + height) !== undefined) height++;
    for (let row = 0; row < (height > rows - 2 ? height - 2 : height); row++) {
      const owner = ownerOf(from, bottom + row);
      if (owner !== undefined) putStone(to, column * (rows - 2) + row, owner);
    }
  }
}
