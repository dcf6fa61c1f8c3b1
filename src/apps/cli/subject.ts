// The game and the position that a command is about.

import { readText } from "../../hosts/files/text.js";
import { ArbreError, type Game, type GameOptions, loadGame, Position, type PositionOptions } from "../../index.js";
import { notify, refuseUsage } from "./terminal.js";

/** Just over the longest position that the library reads. */
const MAX_TEXT_LENGTH = 2 ** 20;
/** How long one call to a user's game may last, as in the worker threads. */
const STALL_SECONDS = { running: 30, timed: 5 };
const RULES = ["size", "line", "misere", "cylinder", "popout", "margin", "params"];
const READER_FLAGS = ["columnsFrom", "cellsFrom", "toMove", "setup", "first", "marks"];
const NO_RULES = Object.fromEntries(RULES.map((name) => [name, undefined]));

const OWN_FLAGS = [
  ...["file", "column", "json", "csv", "markdown", "output", "chart", "progress", "verbose"],
  ...["summary", "trace", "side", "sideways", "list", "leaves", "solve"],
];

export type SubjectFlags = PositionOptions & { file?: string; json?: boolean; output?: string; time?: number | string };

export interface Subject<Flags> {
  readonly position: Position;
  /** The flags, for the position's own game. */
  readonly options: Flags;
}

/** The flags that are the library's options too. It would refuse the others. */
export function libraryOptions<Flags extends object>(flags: Flags): Flags {
  return Object.fromEntries(Object.entries(flags).filter(([name]) => !OWN_FLAGS.includes(name))) as Flags;
}

/** Those of the game and the reader alone, which every call takes. */
export function positionOptions(flags: PositionOptions): PositionOptions {
  const names = ["game", ...RULES, ...READER_FLAGS];
  return Object.fromEntries(Object.entries(flags).filter(([name]) => names.includes(name)));
}

export function withGame<Flags extends GameOptions>(flags: Flags, game: Game): Flags {
  return { ...flags, ...NO_RULES, game };
}

export function namesModule({ game }: Pick<GameOptions, "game">): boolean {
  return typeof game === "string" && /[\\/]|\.[cm]?[jt]s$/.test(game);
}

/** The flags, with a module that they name loaded. A built-in game keeps its name, so that a diagram can set its size. */
export async function withModule<Flags extends GameOptions & { time?: number | string }>(flags: Flags): Promise<Flags> {
  if (!namesModule(flags)) return flags;
  const { watchedGame } = await import("./watchdog.js");
  return withGame(
    flags,
    await watchedGame(
      () => loadGame(positionOptions(flags)),
      STALL_SECONDS[flags.time === undefined ? "running" : "timed"],
    ),
  );
}

async function textOf(argument: string | undefined, file: string | undefined): Promise<string | undefined> {
  if (argument !== undefined && file !== undefined) refuseUsage("give a position or --file, not both");
  const path = file ?? (argument === "-" ? argument : undefined);
  if (path === undefined) return argument;
  const text = await readText(path, MAX_TEXT_LENGTH);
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
  const listeners = { onNotice: notify, onInference: flags.json ? undefined : notify };
  const position = Position.parse(text, { ...positionOptions(await withModule(flags)), ...listeners });
  return { position, options: withGame(flags, position.game) };
}
