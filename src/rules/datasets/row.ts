import { type Fields, plainName } from "../notation/fields.js";

/** What a row says that its position is worth. */
export interface Label {
  readonly score?: number;
  /** The leaf of an outline may say only that the side to move does not lose. */
  readonly outcome?: "win" | "draw" | "loss" | "draw-or-win";
  /** Whether the outcome is the first player's, and not that of the side to move. */
  readonly isForFirst?: boolean;
}

/** One row of a file of positions. */
export interface Row {
  readonly line: number;
  /** The position as it was written. */
  readonly position: string;
  readonly label?: Label;
  /** The column that the label came from. */
  readonly labelName?: string;
  /** The row's other columns, by name. */
  readonly carried?: Fields;
  /** The move to judge, as it was written. */
  readonly move?: string;
  /** The flags of the game that the row is for, if it says. */
  readonly rules?: string;
  /** Why the row cannot be read at all. */
  readonly error?: string;
}

/** Reads the rows of one kind of file. It gives nothing for a line that is not a whole row. */
export interface RowFormat {
  read(text: string, line: number): Row[];
  /** Whatever is left over at the end. */
  flush?(): Row[];
}

const POSITION_NAMES = ["position", "positions", "moves", "pos", "sequence", "movelist", "board", "diagram", "url"];
const BOARD_NAME = /^(?:current|game|board)?(?:board|state|position|grid|cells|squares|observation)$/;
const LABEL_NAMES = ["score", "expected", "value", "outcome", "result", "label"];

export function findName(names: readonly string[], wanted: readonly string[]): string | undefined {
  const plain = names.map(plainName);
  return names[plain.indexOf(wanted.map(plainName).find((name) => plain.includes(name)) ?? "\n")];
}

export function isBlank(text: string): boolean {
  return /^[\s,;"]*$/.test(text) || text.startsWith("#");
}

/** The column that the user named, or else one of a usual name, or else the only one whose name ends as a board's does. */
export function positionColumnIn(names: readonly string[], column?: string): string | undefined {
  if (column !== undefined) return names.includes(column) ? column : findName(names, [column]);
  const boards = names.filter((name) => BOARD_NAME.test(plainName(name)));
  return findName(names, POSITION_NAMES) ?? (boards.length === 1 ? boards[0] : undefined);
}

export function parseLabel(cell: unknown, isForFirst = false): Label | undefined {
  // Spreadsheets may write a real minus sign, or a whole number as 4.0 or 4,00.
  const text = String(cell).trim().toLowerCase().replace("\u2212", "-");
  if (/^[+-]?\d+(?:[.,]0{1,2})?$/.test(text)) return { score: Number.parseInt(text, 10) + 0 };
  if (text === "draw-or-win" && !isForFirst) return { outcome: text };
  return text === "win" || text === "draw" || text === "loss" ? { outcome: text, isForFirst } : undefined;
}

/** An outcome beside a score counts too. It alone counts where the row says that the score is not exact. */
function labelOf(fields: Fields, labelName: string): Label | undefined {
  const label = parseLabel(fields[labelName]);
  const outcome = parseLabel(fields[findName(Object.keys(fields), ["outcome"]) ?? labelName])?.outcome;
  if (!outcome) return label;
  return fields.exact === false ? { outcome } : { ...label, outcome };
}

/** Whether a number is some of the stones of a mask beside it, and so no list of moves. */
function isBitboard(text: string, fields: Fields): boolean {
  const mask = String(fields[findName(Object.keys(fields), ["mask"]) ?? ""]).trim();
  return (
    /^\d+$/.test(text) && /^\d+$/.test(mask) && (BigInt(text) & ~BigInt(mask)) === 0n && !/^[01]{4,19}$/.test(mask)
  );
}

function faultOfText(text: string, fields: Fields): string | undefined {
  if (/^[\s,;"]*$/.test(text)) return 'the position is missing (write "start" for the start)';
  if (/^(?:\d[.,]\d+e\+?\d+|\d+\.0)$/i.test(text))
    return "the moves were stored as a number and rounded: store them as text";
  if (isBitboard(text, fields))
    return "a position beside a mask is a bitboard, whose layout varies: give the moves or a diagram";
  return undefined;
}

/** A row from named fields, one of which holds the position. */
export function rowOfFields(line: number, fields: Fields, positionName: string): Row {
  const { [positionName]: position = "", ...carried } = fields;
  const labelled = Object.keys(carried).filter((name) => parseLabel(carried[name]));
  const labelName = findName(labelled, LABEL_NAMES);
  // A data frame may have saved short moves as 4453.0. Long ones have lost digits that way.
  const text = String(position ?? "")
    .trim()
    .replace(/^(\d{1,15})\.0$/, "$1");
  const error = faultOfText(text, carried);
  if (error) return { line, position: text, carried, error };
  const label = labelName ? labelOf(carried, labelName) : undefined;
  const rules = /^--/.test(String(carried.rules)) ? String(carried.rules) : undefined;
  return { line, position: text, label, labelName, carried, rules };
}

/** In a game that is played for its margin, a column of that name says most. */
export function labelledByMargin(row: Row): Row {
  const labelName = findName(Object.keys(row.carried ?? {}), ["margin"]);
  const label = labelName && parseLabel(row.carried?.[labelName]);
  return label ? { ...row, label, labelName } : row;
}
