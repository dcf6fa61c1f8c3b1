// The game and the position that a command is about.

import { ArbreError } from "../errors.js";
import type { Game } from "../games/game.js";
import { type GameOptions, type GameSpec, isLineGameName, loadGame, specOf } from "../games/spec.js";
import { MAX_POSITION_LENGTH, parsePosition, readSetup } from "../notation/parse.js";
import { type Position, type ReadOptions, START } from "../notation/position.js";

export type SubjectFlags = GameOptions & ReadOptions & { file?: string };

export interface Subject<Flags> {
  /** The flags, with what the position implies filled in. */
  readonly options: Flags;
  readonly spec: GameSpec;
  readonly game: Game;
  readonly position: Position;
}

/** A diagram sets the size, and a Kaggle configuration the line, unless the flags do. */
export function withRulesOf<Flags extends GameOptions>(text: string, flags: Flags): Flags {
  const setup = isLineGameName(flags) ? readSetup(text) : undefined;
  const size = setup?.size && `${setup.size.columns}x${setup.size.rows}`;
  return { ...flags, size: flags.size ?? size, line: flags.line ?? setup?.line };
}

async function textOf(argument: string | undefined, file: string | undefined): Promise<string> {
  if (argument !== undefined && file !== undefined)
    throw new ArbreError("BAD_OPTION", "give a position or --file, not both");
  const path = file ?? (argument === "-" ? argument : undefined);
  if (path === undefined) return argument ?? START;
  const { readText } = await import("../files/text.js");
  const text = await readText(path, MAX_POSITION_LENGTH);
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
  const options = withRulesOf(text, flags);
  const spec = specOf(options);
  const game = await loadGame(spec);
  const position = parsePosition(game, text, options);
  // From here on the position goes by its canonical text, whose columns count from 1.
  return { options: { ...options, zeroBased: undefined, toMove: game.toMove(position.state) }, spec, game, position };
}
