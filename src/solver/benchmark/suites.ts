// The positions that a benchmark solves.

import { ArbreError, refuseOption } from "../../errors.js";
import { FileReading } from "../../rules/datasets/file-reading.js";
import type { Label, Row } from "../../rules/datasets/row.js";
import type { Game } from "../../rules/games/game.js";
import { isStandardConnectFour } from "../../rules/games/load.js";
import { Position } from "../../rules/notation/position.js";
import { readRows } from "../datasets.js";
import { drawPositions } from "../random-play.js";
import type { BenchTools } from "../session/host.js";

const SUITE_NAMES = ["quick", "opening", "midgame", "empty", "fhourstones"];
const MAX_ROWS = 1_000_000;

/** For games with no suites of their own: how many positions, and the nodes that a hard one should take. */
const RANDOM_SUITES: Record<string, { count: number; nodes: number }> = {
  quick: { count: 20, nodes: 5e5 },
  opening: { count: 10, nodes: 4e6 },
  midgame: { count: 200, nodes: 3e4 },
};
/** Each stone on the board divides the work by about this much. */
const EASING_PER_PLY = 1.55;

export interface SuiteRow {
  readonly line: number;
  readonly position: Position;
  readonly label?: Label;
}

function suiteRow(game: Game, name: string, row: Row, reading: FileReading, columnsFrom?: 0 | 1): SuiteRow {
  const { line, label } = row;
  try {
    return { line, position: Position.of(game, reading.read(row), { columnsFrom }).numberedFrom(1), label };
  } catch (cause) {
    if (!(cause instanceof ArbreError)) throw cause;
    throw new ArbreError(cause.code, `${name}, line ${line}: ${cause.message}`, { cause });
  }
}

async function readSuite(
  game: Game,
  path: string,
  text: AsyncIterable<string>,
  columnsFrom?: 0 | 1,
): Promise<SuiteRow[]> {
  const rows = [];
  const reading = new FileReading(game, { columnsFrom });
  for await (const row of readRows(text, { game })) {
    rows.push(suiteRow(game, path, row, reading, columnsFrom));
    if (rows.length > MAX_ROWS) throw new ArbreError("TOO_LARGE", `a suite holds at most ${MAX_ROWS} positions`);
  }
  if (rows.length === 0) throw new ArbreError("BAD_FILE", `${path} holds no positions`);
  return rows;
}

function randomSuite(game: Game, name: string): SuiteRow[] {
  const { count, nodes } = RANDOM_SUITES[name];
  const surplus = game.cycles
    ? 0
    : Math.ceil(Math.log((game.expectedNodes?.(game.start()) ?? 0) / nodes) / Math.log(EASING_PER_PLY));
  const minPlies = Math.max(0, Math.min(surplus, (game.symbolRows?.(game.start()).flat().length ?? 0) - 8));
  const rows: SuiteRow[] = [];
  try {
    for (const position of drawPositions(game, { count, minPlies, maxPlies: minPlies + 4, seed: 1 }))
      rows.push({ line: rows.length + 1, position });
  } catch (error) {
    if (!(error instanceof ArbreError && ["BAD_OPTION", "TOO_LARGE"].includes(error.code))) throw error;
  }
  if (rows.length === 0) {
    throw new ArbreError(
      "TOO_LARGE",
      'random play finds no position of this game that is easy enough to solve: use `suite: "empty"` `time: "2s"`, or a file',
    );
  }
  // A small game has fewer positions than the suite would like, and gets a half, a quarter or less of it.
  let size = count;
  while (size > rows.length) size >>= 1;
  return rows.slice(0, size);
}

export async function loadSuite(
  tools: BenchTools,
  game: Game,
  nameOrPath: string,
  columnsFrom?: 0 | 1,
): Promise<SuiteRow[]> {
  const name = nameOrPath.toLowerCase();
  if (!SUITE_NAMES.includes(name)) {
    return readSuite(game, nameOrPath, tools.readSuite(nameOrPath, false), columnsFrom).catch((error: ArbreError) => {
      const isMissing = (error.cause as { code?: string } | undefined)?.code === "ENOENT";
      throw isMissing
        ? new ArbreError(
            "BAD_OPTION",
            `there is no suite or file "${nameOrPath}": the suites are ${SUITE_NAMES.join(", ")}`,
          )
        : error;
    });
  }
  if (isStandardConnectFour(game)) return readSuite(game, name, tools.readSuite(name, true));
  if (name === "fhourstones") refuseOption("the Fhourstones positions are for standard Connect Four only");
  return name === "empty" ? [{ line: 1, position: Position.after(game, []) }] : randomSuite(game, name);
}
