// A misspelt option would be passed over, and the answer would be about another game. So every name is checked.

import { closest, distance } from "fastest-levenshtein";
import { refuseOption } from "./errors.js";

/** One object may serve several functions, so those of the game, the reader, the solver and its calls pass in all. */
const COMMON = [
  ...["game", "size", "line", "misere", "cylinder", "popout", "margin", "params"],
  ...["columnsFrom", "toMove", "first", "marks", "onNotice", "onInference"],
  ...["threads", "table", "book", "checkpoint", "redis", "isSimulated", "onTask"],
  ...["weak", "time", "nodes", "depth", "split", "signal", "onProgress", "suggests"],
  ...["pv", "estimate", "try", "analyze", "check", "judge", "review", "takesRequests", "level", "seed"],
  ...["maxPositions", "symmetry", "alphaBeta", "proof", "compact", "write", "outline", "leafNodes"],
];

/** What people write for an option whose name is nothing like it. */
const MEANT: Record<string, string> = {
  ...Object.fromEntries(["columns", "cols", "rows", "width", "height"].map((name) => [name, 'size, as in "7x6"'])),
  ...Object.fromEntries(["connect", "inarow", "k"].map((name) => [name, "line"])),
  variant: "misere, cylinder or popout",
  zerobased: "columnsFrom: 0",
  timeout: "time",
  workers: "threads",
};

/** @param own the names that this function takes beyond the common ones */
export function requireKnown<Options>(options: Options, ...own: string[]): Options {
  if (typeof options !== "object" || options === null || Array.isArray(options))
    refuseOption(`the options must be an object, such as { size: "7x6" }, not ${options}`);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || COMMON.includes(name) || own.includes(name)) continue;
    const nearest = closest(name, [...own, ...COMMON]);
    const isNear = distance(name, nearest) <= name.length / 2;
    const meant = Object.hasOwn(MEANT, name.toLowerCase()) ? MEANT[name.toLowerCase()] : isNear && nearest;
    refuseOption(`there is no option ${name}${meant ? ` (did you mean ${meant}?)` : " here"}`);
  }
  return options;
}
