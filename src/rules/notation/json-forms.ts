// Positions as programs hold them: lists of moves, arrays of cells, and the observations of Kaggle and PettingZoo.

import * as v from "valibot";
import { option, refusePosition } from "../../errors.js";
import { plainMark, wholeNumber } from "../../options.js";
import { formatSize, type Size } from "../games/grid.js";
import { onlyPlayable, readPlanes, stoodUp } from "./blocks.js";
import { type Fields, isFields } from "./fields.js";
import { type ExpectedBoard, type Form, fillsBoard, folded, type Grid, sizeOf } from "./form.js";
import { areMarks, isMark, marksIn, unnumbered } from "./marks.js";
import { captionsOf } from "./turn-captions.js";

/** Reads a text that a value holds. */
type TextReader = (text: string) => Form;

export const POSITION_FIELDS = ["board", "grid", "observation", "moves", "position", "pos", "squares", "cells"];
const SIDE = v.optional(wholeNumber(1, 99));
const CONFIGURATION: v.GenericSchema = v.object({ columns: SIDE, rows: SIDE, inarow: SIDE });

function fieldsOf(value: unknown): Fields {
  if (!isFields(value)) return {};
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name.toLowerCase(), field]));
}

function markOf(cell: unknown): string {
  if (typeof cell === "object" && cell !== null) refusePosition("the lists are nested unevenly");
  return plainMark(cell);
}

/** Whether an item of a list is one cell, and not a whole row. */
function isCell(item: unknown): boolean {
  return !Array.isArray(item) && (String(item).length < 3 || isMark(markOf(item)));
}

function readRows(lists: unknown[][], board: ExpectedBoard): Grid {
  if (lists.every((list) => list.length > 0 && list.every(Array.isArray))) {
    const cube = (lists as unknown[][][]).map((block) => block.map((row) => row.map(markOf)));
    return board.slices ? { rows: onlyPlayable(stoodUp(cube, board), board) } : readPlanes(cube, board);
  }
  const { columns, rows } = sizeOf(lists);
  const hint = `give a list for each row, from the top, or ${option("size", formatSize({ columns, rows }))} if these are rows`;
  if (columns !== rows && columns === board.rows && rows === board.columns)
    refusePosition(`${rows} lists of ${columns} look like columns: ${hint}`);
  return { rows: lists.map((list) => list.map(markOf)), size: { columns, rows } };
}

export function refuseCoordinates(): never {
  return refusePosition("programs count coordinates from different corners: write cells, as h8,i9, or see `cellsFrom`");
}

function readList(list: unknown[], board: ExpectedBoard, readText: TextReader): Form {
  if (list.length > 0 && list.every(Array.isArray)) return readRows(list, board);
  const items = list.map(markOf);
  const areNumbered = !board.gravity && items.some((item) => /\D/.test(item)) && unnumbered(items);
  if (fillsBoard(items, board) && (areMarks(items) || areNumbered)) return { rows: folded(items, board) };
  const areRows = items.length > 1 && items.every((item) => /^[^a-np-z]{3,}$|x/.test(item) && areMarks(marksIn(item)));
  if (areRows) return readText(items.join("\n"));
  if (items.includes("")) refusePosition(`the list has ${items.length} cells, which is not ${formatSize(board)}`);
  return withoutColours(items);
}

/** Moves such as "D_Red" name their side, and the two sides must take turns. */
function withoutColours(items: string[]): Form {
  const parts = items.map((item) => /^([a-z]?\d*)[_ :-](\D+)$/.exec(item)?.slice(1) ?? []);
  if (!parts.every(([, side]) => side && isMark(side))) return { moves: items };
  const wrong = parts.findIndex(([, side], ply) => side !== parts[ply % 2][1] || side === parts[ply - 1]?.[1]);
  if (wrong >= 0) refusePosition(`move ${wrong + 1} (${items[wrong]}): it is the other side's turn`);
  return { moves: parts.map(([move]) => move), sides: parts.slice(0, 2).map(([, side]) => side) };
}

/** The moves of a Kaggle replay, whose every step has the whole board. */
function readReplay(steps: unknown[], board: ExpectedBoard): Form {
  const boards = steps.map((step) => fieldsOf(fieldsOf(Array.isArray(step) ? step[0] : step).observation).board);
  const moves: string[] = [];
  let before: unknown[] = Array(board.columns * board.rows).fill(0);
  for (const [step, cells] of boards.entries()) {
    if (!Array.isArray(cells) || cells.length !== before.length) {
      return refusePosition(`step ${step} of the replay has no ${formatSize(board)} "board"`);
    }
    const added = [...cells.keys()].filter((cell) => cells[cell] !== before[cell]);
    const isMove = added.length === 1 && cells[added[0]] === 1 + (moves.length % 2);
    if (added.length > 0 && !isMove) return readFlatBoard(boards.at(-1), board);
    if (isMove) moves.push(String(added[0] % board.columns));
    before = cells;
  }
  return { moves, columnsFrom: 0 };
}

function readFlatBoard(cells: unknown, size: Size): Grid {
  const marks = [cells].flat().map(markOf);
  if (marks.length === size.columns * size.rows) return { rows: folded(marks, size) };
  return refusePosition(`the board has ${marks.length} cells, which is not ${formatSize(size)}: see \`size\``);
}

function readObject(value: Fields, expected: ExpectedBoard, readText: TextReader): Form {
  const top = fieldsOf(value);
  const fields = { ...top, ...fieldsOf(top.observation), ...fieldsOf(top.configuration ?? top.config) };
  if (!v.is(CONFIGURATION, fields)) refusePosition('"columns", "rows" and "inarow" must be whole numbers up to 99');
  const { columns, rows, inarow: line } = fields as Record<string, number | undefined>;
  const size = (columns ?? rows) === undefined ? undefined : { columns: columns ?? 7, rows: rows ?? 6 };
  const board = size ? { ...expected, ...size, isSizeGiven: true } : expected;
  if (Array.isArray(fields.steps) && fields.steps.length > 0) return { size, line, ...readReplay(fields.steps, board) };

  const name = POSITION_FIELDS.find((one) => typeof fields[one] === "string" || Array.isArray(fields[one]));
  if (!name) return refusePosition('the JSON needs a list or a text as its "board", "observation" or "moves"');
  const content = fields[name];
  const isFlatBoard = /board|grid|squares|cells/.test(name) && Array.isArray(content) && content.every(isCell);
  const form = isFlatBoard ? readFlatBoard(content, board) : readValue(content, board, readText);
  const others = { ...form.fields, ...fields, [name]: undefined };
  return { size, line, ...form, captions: [form.captions, ...captionsOf(others)].join("\n"), fields: others };
}

export function readValue(value: unknown, board: ExpectedBoard, readText: TextReader): Form {
  if (Array.isArray(value)) return readList(value, board, readText);
  return isFields(value) ? readObject(value, board, readText) : readText(String(value));
}
