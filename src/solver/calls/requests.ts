// The fields of a row that ask for something: a move to judge, or a move to be chosen.

import { stringify } from "lossless-json";
import { findName, type Row } from "./row.js";

const MOVE_NAMES = ["move", "action", "played", "agentmove"];
/** Options of a whole batch. A row that sets one is refused, since it would otherwise be passed over. */
const SWITCHES = ["weak", "analyze", "judge", "review", "pv"];
const LIMITS = ["time", "nodes", "depth"];

/** The row with its move taken out. In a list, that is the word after the position. */
export function withMove(row: Row): Row {
  const { carried, label, position, error } = row;
  if (error) return row;
  const name = carried && findName(Object.keys(carried), MOVE_NAMES);
  if (name) {
    const { [name]: cell, ...rest } = carried;
    // A data frame may have saved column 4 as 4.0.
    const move = (typeof cell === "object" && cell !== null && stringify(cell)) || String(cell ?? "");
    return { ...row, carried: rest, move: move.trim().replace(/^(\d+)[.,]0+$/, "$1") };
  }
  if (carried) return { ...row, error: 'the row has no "move" to judge' };
  if (label) return { ...row, label: undefined, move: String(label.score ?? label.outcome) };
  const [, before, move] = /^(.*\S)\s+(\S+)$/.exec(position) ?? [];
  return move
    ? { ...row, position: before, move }
    : { ...row, error: "the row has no move to judge after its position" };
}

/** The `level` and `seed` that a row has, if it has either. */
export function levelIn({ carried = {} }: Row): { level?: string; seed?: number } | undefined {
  const [level, seed] = ["level", "seed"].map((wanted) =>
    String(carried[findName(Object.keys(carried), [wanted]) ?? "\n"] ?? "").trim(),
  );
  // Data sets number their levels, as the depths of a tree or the grades of puzzles.
  if (/^[\d.]+$/.test(level) || (!level && !seed)) return undefined;
  return { level: level.toLowerCase() || undefined, seed: seed ? Number(seed) : undefined };
}

/** Why a row asks for what only a flag can give, if it does. A result has `nodes` and `depth` too, so limits count only beside a level. */
export function unmetRequest(row: Row, options: Record<string, unknown>): string | undefined {
  const { carried = {} } = row;
  const isLimit = (name: string): boolean =>
    /^\d[\d.]*\s*(?:ms|s|m)$/.test(String(carried[name])) ||
    (Boolean(carried[name]) && !carried.outcome && !!levelIn(row));
  const name = SWITCHES.find((one) => carried[one] === true && !options[one]) ?? LIMITS.find(isLimit);
  return name && `a row cannot ask for ${name}: ${name === "pv" ? "solve has --pv" : `--${name} serves all rows`}`;
}
