// The game and the position that a command is about.

import { ArbreError } from "../errors.js";
import type { Game } from "../games/game.js";
import { LineGame } from "../games/line-game.js";
import { type GameOptions, type GameSpec, loadGame, specOf } from "../games/spec.js";
import { formatSize } from "../notation/form.js";
import type { ReadOptions } from "../notation/options.js";
import { parsePosition, parseWithRules } from "../notation/parse.js";
import { type Position, START } from "../notation/position.js";
import { MAX_JSON_LENGTH } from "../notation/read.js";
import { notify } from "./terminal.js";

export type SubjectFlags = GameOptions & ReadOptions & { file?: string; json?: boolean; output?: string };

export interface Subject<Flags> {
  /** The flags, with what the position implies filled in. */
  readonly options: Flags;
  readonly spec: GameSpec;
  readonly game: Game;
  readonly position: Position;
}

/** A diagram sets the size, and a Kaggle configuration the line, unless the flags do. */
export function withRulesOf<Flags extends GameOptions>({ game }: Position, flags: Flags): Flags {
  return game instanceof LineGame ? { ...flags, size: formatSize(game.rules), line: game.rules.line } : flags;
}

async function textOf(argument: string | undefined, file: string | undefined): Promise<string> {
  if (argument !== undefined && file !== undefined)
    throw new ArbreError("BAD_OPTION", "give a position or --file, not both");
  const path = file ?? (argument === "-" ? argument : undefined);
  if (path === undefined) return argument ?? START;
  const { readText } = await import("../files/text.js");
  const text = await readText(path, MAX_JSON_LENGTH);
  if (/[^\s,;"]/.test(text)) return text;
  throw new ArbreError(
    "BAD_POSITION",
    `${path === "-" ? "the input" : path} holds no position (write "start" for the start)`,
  );
}

export async function subjectOf<Flags extends SubjectFlags>(
  argument: string | undefined,
  flags: Flags,
): Promise<Subject<Flags>> {
  const text = await textOf(argument, flags.file);
  // A person who types columns from 0 reads them so too.
  const isForPeople = !flags.json && flags.output === undefined;
  const given = { ...flags, columnsFrom: flags.columnsFrom ?? (flags.zeroBased && isForPeople ? 0 : 1) };
  const position = parseWithRules(text, given) ?? parsePosition(await loadGame(specOf(given)), text, given);
  if (position.hasSwappedMarks) notify("the diagram's second mark began, so here that side is x, the first player");
  const { game, state } = position;
  // From here on the position goes by its canonical text.
  const options = {
    ...withRulesOf(position, given),
    zeroBased: undefined,
    first: undefined,
    toMove: game.toMove(state),
  };
  return { options, spec: specOf(options), game, position };
}
