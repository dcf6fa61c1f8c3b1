import { ArbreError, requireInteger } from "../../errors.js";
import { requireKnown } from "../../option-names.js";
import type { Game, State } from "../../rules/games/game.js";
import { linesByPly } from "../../rules/games/layers.js";
import { isScored } from "../../rules/games/line-game.js";
import { chooseGame } from "../../rules/games/load.js";
import { refuseMargin } from "../../rules/games/options.js";
import { PositionSet } from "../../rules/games/position-set.js";
import { Position } from "../../rules/notation/position.js";
import { isSolved } from "../../rules/values/next-bound.js";
import type { Bounds } from "../../rules/values/value.js";
import { BookWriter } from "../books/writer.js";
import { host } from "../session/host.js";
import { Session } from "../session/session.js";
import type { BuildBookOptions, BuiltBook } from "./options.js";
import { solveEach } from "./solve-each.js";

const MAX_POSITIONS_A_PLY = 2_000_000;

/** In some games a position can arise at several plies. It keeps the last of its lines, which is the shortest. */
function withoutRepeats(game: Game, lines: number[][]): number[][] {
  if (isScored(game)) return lines;
  const seen = new PositionSet(game, true);
  return lines
    .toReversed()
    .filter((line) => seen.size === seen.add(Position.after(game, line).state))
    .reverse();
}

async function buildTextBook(
  session: Session,
  path: string,
  lines: number[][],
  options: BuildBookOptions,
): Promise<BuiltBook> {
  const { game } = session;
  const writer = await BookWriter.open(host.storage, path, game, options.onNotice ?? (() => {}));
  session.books.add(writer.book);
  const stateOf = (line: number[]): State => Position.after(game, line).state;
  // A resumed build shows the progress of what is left.
  const open = lines.filter((line) => !isSolved(writer.book.lookUp(stateOf(line)), options.weak ?? false));
  let solved = lines.length - open.length;
  const record = (line: number[], bounds: Bounds): void => {
    if (!isSolved(bounds, options.weak ?? false)) return;
    const { state, text } = Position.after(game, line).numberedFrom(1);
    writer.record(state, bounds, text);
    solved++;
  };
  await solveEach(session, open, stateOf, options, record).finally(() => writer.close());
  return { positions: lines.length, solved };
}

/** Scores every position to a ply into a file, one of each set of images. Called again, it goes on where it stopped. */
export async function buildBook(path: string, options: BuildBookOptions): Promise<BuiltBook> {
  const { compact, costly } = requireKnown(options, "costly");
  const game = await chooseGame(options, host.modules);
  refuseMargin(game, "book build");
  if (costly !== undefined) requireInteger("--costly", costly, 1, Number.MAX_SAFE_INTEGER);
  if (costly !== undefined && !compact) throw new ArbreError("BAD_OPTION", "--costly needs --compact");
  if (compact && !isScored(game))
    throw new ArbreError("BAD_OPTION", "only line games other than PopOut have compact books: leave out --compact");
  const tooLarge = (): string =>
    `a book holds at most ${MAX_POSITIONS_A_PLY} positions of one ply: lower --depth${costly ? ", or raise --costly" : ""}`;
  const walk = { game, mergesSymmetries: true, limit: MAX_POSITIONS_A_PLY, tooLarge };
  // The deepest come first, so the rest follow from them.
  const plies = [...linesByPly(walk, requireInteger("the depth", options.depth, 0, 1000))].reverse();
  const session = await Session.open(game, options);
  try {
    if (!compact) return await buildTextBook(session, path, withoutRepeats(game, plies.flat()), options);
    return await (await import("./build-compact.js")).buildCompactBook(session, path, walk, plies, options);
  } finally {
    await session.close();
  }
}
