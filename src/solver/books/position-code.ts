// A position of a line game as one number, which it shares with its images and with no other position of its ply.

import { cellCount, type LineRules } from "../../rules/games/grid.js";
import { EMPTY } from "../../rules/games/line-game.js";
import { symmetriesOf } from "../../rules/games/symmetries.js";

/** A way to look at the board: for each cell of the image, the cell that it shows. */
export type View = readonly number[];

export function viewsOf(rules: LineRules): View[] {
  return [Array.from({ length: cellCount(rules) }, (_, cell) => cell), ...symmetriesOf(rules)];
}

/** The view whose image comes first, cell by cell. */
export function leastView(views: View[], state: Uint8Array): View {
  return views.reduce((least, view) => {
    const cell = view.findIndex((shown, at) => state[shown] !== state[least[at]]);
    return cell >= 0 && state[view[cell]] < state[least[cell]] ? view : least;
  });
}

/** How many digits a code has, in base 3. */
export function digitCount({ gravity, columns, rows }: LineRules, ply: number): number {
  return gravity ? ply + columns - 1 : columns * rows;
}

/** A digit for each cell. Under gravity the empty cells are left out, and a 0 stands between columns. */
export function codeOf({ gravity, rows }: LineRules, state: Uint8Array, view: View): bigint {
  let code = 0n;
  for (let cell = 0; cell < view.length; cell++) {
    const stone = state[view[cell]];
    if (gravity && cell % rows === 0) code *= 3n;
    if (!gravity || stone !== EMPTY) code = 3n * code + BigInt(stone);
  }
  return code;
}

export function stonesOf(rules: LineRules, code: bigint, ply: number): Uint8Array {
  const stones = new Uint8Array(cellCount(rules));
  let column = 0;
  let cell = 0;
  for (const digit of code.toString(3).padStart(digitCount(rules, ply), "0")) {
    if (rules.gravity && digit === "0") cell = ++column * rules.rows;
    else stones[cell++] = Number(digit);
  }
  return stones;
}
