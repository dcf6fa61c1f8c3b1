// The fields of a row that ask for a move to be judged, or to be chosen.

import { stringify } from "lossless-json";
import { findName, type Row } from "../../rules/datasets/row.js";

const MOVE_NAMES = ["move", "action", "played", "agentmove"];

/**
 * The row with its move taken out. In a list, that is the word after the position.
 * @param isNumberingUnsaid whether moves may be columns' numbers, and the user has not said where those start
 */
export function withMove(row: Row, isNumberingUnsaid: boolean): Row {
  const { carried, label, position, error } = row;
  if (error) return row;
  const name = carried && findName(Object.keys(carried), MOVE_NAMES);
  if (name) {
    const { [name]: cell, ...rest } = carried;
    const text = (typeof cell === "object" && cell !== null && stringify(cell)) || String(cell ?? "");
    // A data frame may have saved column 4 as 4.0.
    const move = text.trim().replace(/^(\d+)[.,]0+$/, "$1");
    if (isNumberingUnsaid && /action/i.test(name) && /^\d+$/.test(move))
      return { ...row, error: "Kaggle and its kin count an action from 0: give `columnsFrom: 0`, or `columnsFrom: 1`" };
    return { ...row, carried: rest, move };
  }
  if (carried) return { ...row, error: 'the row has no "move" to judge' };
  if (label) return { ...row, label: undefined, move: String(label.score ?? label.outcome) };
  const [, before, move] = /^(.*\S)\s+(\S+)$/.exec(position) ?? [];
  if (move) return { ...row, position: before, move };
  return { ...row, error: "the row has no move to judge after its position" };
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
