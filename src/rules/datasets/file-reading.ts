// The positions of one file's rows. A file is read in one way throughout, or not at all.

import { ArbreError, refusePosition } from "../../errors.js";
import type { Entries } from "../../options.js";
import type { Game } from "../games/game.js";
import { LineGame } from "../games/line-game.js";
import { flagsOf } from "../games/stored-rules.js";
import { isOneLineDiagram } from "../notation/diagram.js";
import { MEANING_ENTRIES, type OptionCheck, optionCheck } from "../notation/fields.js";
import type { ReadOptions } from "../notation/options.js";
import { notationOf, Position } from "../notation/position.js";
import { isTitle } from "../notation/prose.js";
import type { Row } from "./row.js";

/** Texts that are surely moves, and so have no marks to read. */
const PLAIN_MOVES = /^(?:start|[\d,p]*[3-9][\d,p]*|(?:[a-np-w]\d+,?)+)$/i;
/** Beside a score or an outcome, numbers of these names tell of the search that found it. */
const WORK_DONE = /^(?:time|nodes|depth|threads)$/i;

export function refuseFile(reason: string): never {
  throw new ArbreError("BAD_FILE", `${reason}. Say who began with \`marks\` or \`first\`, and trust no row so far`);
}

/** Adds what a bad row may have been meant to be. */
export function withHint(error: string, { position, carried }: Row): string {
  if (carried) return error;
  if (isOneLineDiagram(position) && !position.includes("/"))
    return `${error} (in a batch a diagram is one line, with / between its rows)`;
  if (/^\d{2,}\s+\S/.test(position)) return "the row has more than a position and a score: other columns need a header";
  if (!isTitle(position) || /is not read/.test(error)) return error;
  return `${error} (if this is a title, start it with #; if a header, name the position's column with \`column\`)`;
}

export class FileReading {
  private readonly unmetOption: OptionCheck;
  private readonly flags?: string;
  /** The first board that is taken to be begun by the usual mark, and the first that shows that the other began. */
  private assumed?: { line: number; mark: string };
  private contrary?: { line: number; mark: string };

  /** @param entries the options that a row might ask for, beyond those that change its meaning */
  constructor(
    private readonly game: Game,
    private readonly options: ReadOptions,
    entries: Entries = {},
  ) {
    // The reader takes these as statements of the turn, and a batch has a use for a level and a seed.
    const { toMove: _toMove, first, level: _level, seed: _seed, ...others } = entries;
    const asked = { ...others, ...MEANING_ENTRIES, ...(first && !(game instanceof LineGame) && { first }) };
    this.unmetOption = optionCheck(notationOf(game, options).game, { first: "x", ...options }, asked);
    this.flags = game instanceof LineGame ? flagsOf(game) : undefined;
  }

  /** A row's position; or its text, where that stands alone and another thread may as well read it. */
  read(row: Row): Position | string {
    const fault = row.error ?? this.faultOfFields(row);
    if (fault) refusePosition(fault);
    if (!(this.game instanceof LineGame) || PLAIN_MOVES.test(row.position)) return row.position;
    const position = Position.of(this.game, row.position, { ...this.options, fields: row.carried });
    const { opening } = position;
    if (opening?.isAssumed) this.assumed ??= { line: row.line, mark: opening.mark };
    else if (opening && !opening.isUsual) this.contrary ??= { line: row.line, mark: opening.mark };
    const { assumed, contrary } = this;
    if (assumed && contrary)
      refuseFile(`${contrary.mark} began on line ${contrary.line}, and line ${assumed.line} does not show who did`);
    return position;
  }

  private faultOfFields({ carried, rules, label }: Row): string | undefined {
    if (rules !== undefined && rules !== this.flags)
      return `the row is for ${rules.slice(0, 100)}, but the game is ${this.game.name}`;
    if (!carried) return undefined;
    const isResult = label !== undefined || "outcome" in carried;
    const isAsked = ([name, cell]: [string, unknown]): boolean =>
      !(isResult && WORK_DONE.test(name) && Number(cell) >= 0);
    return this.unmetOption(Object.entries(carried).filter(isAsked));
  }
}
