// The lines of a book, each ending in its checksum. docs/books.md describes them.

import CRC32 from "crc-32";
import { ArbreError } from "../../errors.js";
import { MAX_MARGIN, type Player } from "../../rules/games/game.js";
import { isStoredRules, type StoredRules } from "../../rules/games/stored-rules.js";
import { type Bounds, pliesOf, WIN } from "../../rules/values/value.js";

const MAGIC = "arbre-book";
const TEXT_VERSION = 1;
/** A compact book has the same first line, and then bytes. */
export const COMPACT_VERSION = 2;
const RECORD = /^([^\t]+)\t(first|second)\t(draw|[+-]\d{1,5}|=-?\d{1,5})\t(draw|[+-]\d{1,5}|=-?\d{1,5})\t([\da-f]{8})$/;

export interface Header {
  readonly rules: StoredRules;
  readonly isCompact: boolean;
  /** The header's checksum, from which each record's goes on. So a record is valid under these rules alone. */
  readonly seed: number;
  readonly line: string;
}

export interface BookRecord {
  readonly position: string;
  readonly toMove: Player;
  readonly bounds: Bounds;
}

/** A line with its checksum, which goes on from `seed`. */
export function sealed(text: string, seed: number): string {
  return `${text}\t${(CRC32.str(text, seed) >>> 0).toString(16).padStart(8, "0")}`;
}

/** A line without its last field. */
export function contentOf(line: string): string {
  return line.slice(0, line.lastIndexOf("\t"));
}

export function headerFor(rules: StoredRules, version = TEXT_VERSION): Header {
  const text = [MAGIC, version, JSON.stringify(rules)].join("\t");
  return { rules, isCompact: version === COMPACT_VERSION, seed: CRC32.str(text), line: sealed(text, 0) };
}

export function parseHeader(line: string, path: string): Header {
  const refuse = (reason: string): never => {
    throw new ArbreError("BAD_FILE", `${path} ${reason}`);
  };
  const [, version, json] = new RegExp(`^${MAGIC}\\s(\\d{1,9})\\s?([^\\t]*)`).exec(line) ?? refuse("is not a book");
  if (Number(version) > COMPACT_VERSION)
    refuse(
      `is a book of version ${version}, which needs a newer arbre: this one reads up to version ${COMPACT_VERSION}`,
    );
  if (sealed(contentOf(line), 0) !== line) refuse("is damaged: the checksum of its first line is wrong");
  try {
    const rules: unknown = JSON.parse(json);
    const isCompact = Number(version) === COMPACT_VERSION;
    if (isStoredRules(rules)) return { rules, isCompact, seed: CRC32.str(contentOf(line)), line };
  } catch {
    // Refused below.
  }
  return refuse("is damaged: it does not name its rules");
}

/** `+41` is a win in 41 plies, `-12` a loss in 12, and `=-6` a margin. */
function formatValue(value: number, { margin }: StoredRules): string {
  if (margin && Math.abs(value) <= MAX_MARGIN) return `=${value}`;
  return value === 0 ? "draw" : `${value > 0 ? "+" : "-"}${pliesOf(value)}`;
}

function parseValue(text: string): number {
  if (text === "draw") return 0;
  if (text.startsWith("=")) return Number(text.slice(1));
  const magnitude = Math.max(1, WIN - Number(text.slice(1)));
  return text.startsWith("+") ? magnitude : -magnitude;
}

export function formatRecord({ position, toMove, bounds }: BookRecord, { rules, seed }: Header): string {
  return sealed([position, toMove, formatValue(bounds.min, rules), formatValue(bounds.max, rules)].join("\t"), seed);
}

/** The record on a line, or undefined if the line is damaged. */
export function parseRecord(line: string, { seed }: Header): BookRecord | undefined {
  const [, position, toMove, min, max, checksum] = RECORD.exec(line) ?? [];
  if (position === undefined || CRC32.str(contentOf(line), seed) >>> 0 !== Number.parseInt(checksum, 16))
    return undefined;
  return { position, toMove: toMove as Player, bounds: { min: parseValue(min), max: parseValue(max) } };
}
