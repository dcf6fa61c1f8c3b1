// Boards that programs hold as blocks of rows, whose axes run any way: solid boards, and planes of 0 and 1.
// Each way to stand one up is tried, and the only one that could be played is taken.

import { refusePosition } from "../../errors.js";
import { cellCount, formatSize, range, sidesOf, widthOf } from "../games/grid.js";
import { type ExpectedBoard, type Grid, hasSize, sizeOf } from "./form.js";
import { fairLegendOf, legendsOf } from "./marks.js";

type Cells = string[][];

/** Which index runs over the slices, the rows and the columns. In the first the blocks are slices, and in the next levels. */
const AXES = ["012", "102", "021", "120", "201", "210"].map((axes) => [...axes].map(Number));

/** The slices side by side, for each axis that could be the upright one: from the top, and from the bottom. */
export function stoodUp(blocks: Cells[], board: ExpectedBoard, orders = AXES): Cells[] {
  const shape = [blocks.length, blocks[0].length, blocks[0][0]?.length];
  if (!blocks.every((block) => hasSize(block, { rows: shape[1], columns: shape[2] }))) return [];
  const [width, rows, slices] = sidesOf(board);
  const fitting = orders.filter((axes) => `${axes.map((axis) => shape[axis])}` === `${[slices, rows, width]}`);
  return fitting.flatMap((axes, index) => {
    const cellAt = (row: number, column: number): string => {
      const slice = Math.floor(column / width);
      // A level is seen from above, with the front at the bottom.
      const place = [axes[0] === 1 ? slices - 1 - slice : slice, row, column % width];
      const [block, line, cell] = range(3).map((axis) => place[axes.indexOf(axis)]);
      return blocks[block][line][cell];
    };
    const cells = range(rows).map((row) => range(board.columns).map((column) => cellAt(row, column)));
    if (fitting.findIndex((other) => other[1] === axes[1]) < index || (index > 0 && !board.gravity)) return [];
    return board.gravity ? [cells, cells.toReversed()] : [cells];
  });
}

function couldBePlayed(cells: Cells, { gravity, marks, setup }: ExpectedBoard): boolean {
  const { stoneOf } = (setup ? legendsOf(cells.flat(), marks)[0] : fairLegendOf(cells.flat(), marks)) ?? {};
  const floats = (mark: string, below = mark): unknown => gravity && stoneOf?.(mark) && !stoneOf(below);
  return stoneOf !== undefined && !cells.some((row, y) => row.some((mark, x) => floats(mark, cells[y + 1]?.[x])));
}

export function onlyPlayable(readings: Cells[], board: ExpectedBoard): Cells {
  const [one = readings[0], ...others] = readings.filter((cells) => couldBePlayed(cells, board));
  if (others.some((other) => `${other}` !== `${one}`))
    refusePosition("these blocks can be read in two ways: draw the rows from the top, with any slices side by side");
  return one ?? refusePosition(`these blocks do not make a ${formatSize(board)} board: see \`size\``);
}

/** A drawing of a solid board has its slices or its levels side by side, or one below another. */
export function readSolidDrawing(rows: Cells, captions: string, board: ExpectedBoard): Cells {
  const { slices, gravity } = board;
  if (!slices || !hasSize(rows, sizeOf(rows)) || rows.flat().length !== cellCount(board)) return rows;
  const areLevels = gravity && /level|layer|floor|\bz\b/i.test(captions);
  if (hasSize(rows, board) && !areLevels && couldBePlayed(rows, board)) return rows;
  const part = <Item>(all: Item[], at: number, of: number): Item[] =>
    all.slice((at * all.length) / of, ((at + 1) * all.length) / of);
  const isStacked = rows[0].length === widthOf(board);
  const cutInto = (count: number): Cells[] =>
    range(count).map((at) => (isStacked ? part(rows, at, count) : rows.map((row) => part(row, at, count))));
  // A slice is never drawn upside down, but levels come in either order. Without gravity, a cube's are the same thing.
  const headings = captions.match(/(?:level|layer|floor|slice|z ?=)\W*\d/gi)?.length;
  const asSlices = areLevels || (headings ?? slices) !== slices ? [] : stoodUp(cutInto(slices), board, [AXES[0]]);
  const areNoLevels =
    /slice/i.test(captions) || (headings ?? board.rows) !== board.rows || (!gravity && slices === board.rows);
  return onlyPlayable(
    [...asSlices.slice(0, 1), ...(areNoLevels ? [] : stoodUp(cutInto(board.rows), board, [AXES[1]]))],
    board,
  );
}

/** Planes of 0 and 1, as the first dimension or the last: one for each side, and perhaps one for the empty cells. */
export function readPlanes(cube: Cells[], board: ExpectedBoard): Grid {
  const isLast = cube.length > 3 || cube.flat().every(({ length }) => length === 2);
  const cells = isLast ? cube : cube[0].map((row, y) => row.map((_, x) => cube.map((plane) => plane[y]?.[x])));
  const flags = cells.map((row) => row.map((cell) => cell.join("").replace(/true/g, "1").replace(/false/g, "0")));
  const isPair = flags[0][0]?.length === 2;
  if (!flags.flat().every((cell) => (isPair ? /^(?:00|10|01)$/ : /^(?:100|010|001)$/).test(cell)))
    refusePosition(
      "lists nested three deep must be planes of 0 and 1, one for each side, or a solid board: see `size`",
    );
  const roles = isPair ? ["xo"] : [".xo", "xo.", "x.o"];
  const boards = roles.map((marks) => flags.map((row) => row.map((cell) => marks[cell.indexOf("1")] ?? ".")));
  const isTurned = !hasSize(flags, board) && hasSize(flags, { columns: board.rows, rows: board.columns });
  const rows = onlyPlayable(isTurned ? boards.flatMap((one) => stoodUp([one], board)) : boards, board);
  // Of two planes the first is the mover's, as in PettingZoo. Of three, either may be.
  return { rows, size: sizeOf(rows), captions: isPair ? "x to move" : "the first plane may be x or o" };
}
