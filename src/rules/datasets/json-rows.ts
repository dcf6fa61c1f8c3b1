// The rows in one JSON value.

import { isInteger, isSafeNumber, parse, stringify } from "lossless-json";
import { messageOf } from "../../errors.js";
import { MAX_NESTING, nestingOf } from "../../nesting.js";
import { type Fields, isFields, MEANING_ENTRIES } from "../notation/fields.js";
import { repairJson } from "../notation/json.js";
import { POSITION_FIELDS } from "../notation/json-forms.js";
import { findName, isBlank, positionColumnIn, type Row, rowOfFields } from "./row.js";

/** The fields of an outer object that hold for all the rows inside it. */
const SHARED_NAMES = [
  ...Object.keys(MEANING_ENTRIES),
  "first",
  "toMove",
  "player",
  "currentPlayer",
  "turn",
  "startingPlayer",
];

/** Long ids and move lists must not be rounded. */
function exactNumber(text: string): number | bigint {
  return isInteger(text) && !isSafeNumber(text) ? BigInt(text) : Number(text);
}

function parseValue(text: string): unknown {
  // Python prints a dict with single quotes.
  const json = /^\s*\{\s*'/.test(text) ? repairJson(text) : text;
  if (nestingOf(json).deepest > MAX_NESTING) throw new Error(`it is nested more than ${MAX_NESTING} deep`);
  return parse(json, null, exactNumber);
}

/** A board takes along the fields beside it, such as its size. */
function positionText(fields: Fields, name: string): unknown {
  const value = fields[name];
  if (/^observation$/i.test(name) && !Array.isArray(value)) return stringify(fields);
  if (!Array.isArray(value)) return isFields(value) ? stringify(value) : value;
  if (/move|sequence/i.test(name) && !value.some(Array.isArray)) return value.join() || "start";
  const others = Object.entries(fields).filter(([key]) => key !== name && !POSITION_FIELDS.includes(key.toLowerCase()));
  return stringify({ [/^board$/i.test(name) ? "board" : "position"]: value, ...Object.fromEntries(others) });
}

function rowOf(value: unknown, line: number, column?: string, shared: Fields = {}): Row {
  const fields = { ...shared, ...(isFields(value) ? value : { [column ?? "position"]: value }) };
  const name = positionColumnIn(Object.keys(fields), column);
  if (name) return rowOfFields(line, { ...fields, [name]: positionText(fields, name) }, name);
  const lack = column === undefined ? '"position" or "moves": name its field with `column`' : `"${column}"`;
  return { line, position: String(stringify(value)).slice(0, 200), error: `the row has no ${lack}` };
}

/** The one list of rows inside an object that has no position of its own. */
function listIn(outer: Fields, column?: string): unknown[] | undefined {
  const isList = ([name, value]: [string, unknown]): boolean =>
    Array.isArray(value) && (/^(?:positions|boards)$/i.test(name) || (value.length > 0 && value.every(isFields)));
  const [list, other] = Object.entries(outer).filter(isList);
  const others = Object.keys(outer).filter((name) => name !== list?.[0]);
  return list && !other && !positionColumnIn(others, column) ? (list[1] as unknown[]) : undefined;
}

/** @param column the field that holds the position, if the user named it */
export function readJsonRows(text: string, line: number, column?: string): Row[] {
  if (isBlank(text)) return [];
  let value: unknown;
  try {
    value = parseValue(text);
  } catch (error) {
    return [{ line, position: text.slice(0, 200), error: `not valid JSON: ${messageOf(error)}` }];
  }
  const list = isFields(value) && listIn(value, column);
  if (!list) return [rowOf(value, line, column)];
  const outer = [value, ...Object.values(value as Fields)].filter(isFields).flatMap(Object.entries);
  const shared = outer.filter(([name, field]) => field !== list && findName([name], SHARED_NAMES));
  return list.map((item) => rowOf(item, line, column, Object.fromEntries(shared)));
}
