// A Kaggle ConnectX observation: a flat board from the top left, alone or beside its configuration.

import { messageOf } from "../errors.js";
import { refusePosition } from "./position.js";
import type { Setup } from "./setup.js";

type Fields = Record<string, unknown>;

function fieldsOf(value: unknown): Fields {
  if (typeof value !== "object" || value === null) return {};
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name.toLowerCase(), field]));
}

function optionalCount(fields: Fields, name: string): number | undefined {
  const value = fields[name];
  if (value === undefined || Number.isInteger(value)) return value as number | undefined;
  return refusePosition(`"${name}" must be a whole number`);
}

export function parseKaggle(text: string): Setup {
  let top: Fields;
  try {
    top = fieldsOf(JSON.parse(text));
  } catch (error) {
    refusePosition(`not valid JSON: ${messageOf(error)}`);
  }
  const fields = { ...top, ...fieldsOf(top.observation), ...fieldsOf(top.configuration) };
  const { board } = fields;
  if (!Array.isArray(board) || !board.every((cell) => cell === 0 || cell === 1 || cell === 2)) {
    refusePosition('the JSON needs a "board": a flat list of 0, 1 and 2');
  }
  const [columns, rows, line, mark] = ["columns", "rows", "inarow", "mark"].map((name) => optionalCount(fields, name));
  if (mark !== undefined && mark !== 1 && mark !== 2) refusePosition('"mark" must be 1 or 2');
  if ((columns === undefined) !== (rows === undefined))
    refusePosition('the configuration needs both "columns" and "rows"');
  return {
    size: columns === undefined || rows === undefined ? undefined : { columns, rows },
    line,
    toMove: mark === undefined ? undefined : mark === 1 ? "first" : "second",
    stones(size) {
      if (board.length !== size.columns * size.rows) {
        refusePosition(`the board has ${board.length} cells, which is not ${size.columns}x${size.rows}`);
      }
      return Uint8Array.from(board, (_, cell) => {
        const fromTop = size.rows - 1 - (cell % size.rows);
        return board[fromTop * size.columns + Math.floor(cell / size.rows)];
      });
    },
  };
}
