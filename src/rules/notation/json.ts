// JSON, and what Python and numpy print that is nearly JSON.

import { jsonrepair } from "jsonrepair";
import { messageOf, refusePosition } from "../../errors.js";
import { MAX_NESTING, nestingOf } from "../../nesting.js";

const MAX_TEXT_LENGTH = 64 * 1024;
/** A replay repeats the whole board at every move. */
const MAX_JSON_LENGTH = 1024 * 1024;
const ARRAY_CALL = /\b(?:(?:np|numpy|torch)\.)?(?:array|tensor)\(/gi;
const ARRAY_CALL_END = /\](?:\s*,\s*\w+=(?:'[^']*'|[\w.<]+))*\s*\)/g;

/** Whether a text opens as a list or an object does. Cells in brackets, as in `[x][ ][o]`, times and tags do not. */
export function opensAsJson(text: string): boolean {
  return (
    /^\s*(?:[[{]|\([\s(\d'"-]|[a-z.]*(?:array|tensor)\()/i.test(text) &&
    !/^\s*\[(?:[^[\],]{1,3}\] ?\[|\d+[:/]\d|\w+ ".*"\])/.test(text)
  );
}

/** Strict JSON for a value that is written loosely. One that was cut short is refused, since the library would close it. */
export function repairJson(text: string): string {
  const bare = text.replace(ARRAY_CALL, "").replace(ARRAY_CALL_END, "]");
  const lists = bare.trimStart().startsWith("{") ? bare : bare.replaceAll("(", "[").replaceAll(")", "]");
  const { deepest, isClosed } = nestingOf(lists);
  if (deepest > MAX_NESTING) refusePosition(`the JSON is nested more than ${MAX_NESTING} deep`);
  if (!isClosed) refusePosition("not valid JSON: its brackets do not match, so it may have been cut short");
  if (/[\s,[]\.\.\.[\s,\]]/.test(lists.replace(/"[^"]*"|'[^']*'/g, ""))) {
    refusePosition('part of the list was left out as "...": print all of it');
  }
  try {
    return jsonrepair(lists);
  } catch (error) {
    return refusePosition(`not valid JSON: ${messageOf(error)}`);
  }
}

export function requireShort(text: string): void {
  const most = opensAsJson(text) ? MAX_JSON_LENGTH : MAX_TEXT_LENGTH;
  if (text.length > most) refusePosition("the position is longer than 64KB, or as JSON 1MB");
}
