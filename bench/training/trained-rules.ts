// The boards that each family's weights learn from: those that are hard enough to teach, and yet solved or soon to be.

import type { Family } from "../../src/engines/kernel-loader/families.js";
import type { LineRules, Size } from "../../src/rules/games/grid.js";

const SIDES = [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14];
const SIZES = SIDES.flatMap((columns) => SIDES.map((rows) => ({ columns, rows })));
const PLAIN = { line: 4, gravity: true, misere: false, cylinder: false, popout: false };

/** A column adds more work than a row, so wide boards are left out sooner. */
function sizesWith(fewestColumns: number, fewestCells: number, mostCells: number): Size[] {
  return SIZES.filter(({ columns, rows }) => {
    const cells = columns * rows;
    return columns >= fewestColumns && cells >= fewestCells && cells <= mostCells && (columns - 4) * rows <= 40;
  });
}

const BOARDS: Record<Family, (Size & Partial<LineRules>)[]> = {
  // The next two families begin from these weights, so they have a taste of each.
  plain: [
    ...sizesWith(6, 32, 84),
    { columns: 7, rows: 6, cylinder: true },
    { columns: 8, rows: 5, cylinder: true },
    { columns: 8, rows: 6, line: 5 },
    { columns: 8, rows: 7, line: 5 },
  ],
  cylinder: sizesWith(5, 35, 56).map((size) => ({ ...size, cylinder: true })),
  five: [
    ...sizesWith(6, 40, 63).filter(({ rows }) => rows >= 5),
    { columns: 7, rows: 6, cylinder: true },
    { columns: 8, rows: 5, cylinder: true },
  ].map((rules) => ({ ...rules, line: 5 })),
  misere: [
    ...sizesWith(5, 32, 49),
    { columns: 6, rows: 6, cylinder: true },
    { columns: 7, rows: 5, cylinder: true },
    { columns: 7, rows: 6, line: 5 },
  ].map((rules) => ({ ...rules, misere: true })),
};

export function trainedRules(family: Family): LineRules[] {
  return BOARDS[family].map((rules) => ({ ...PLAIN, ...rules }));
}
