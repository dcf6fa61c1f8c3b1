import { isSolved } from "../../engines/next-bound.js";
import { nodesForOutcome } from "../../engines/quick-solve.js";
import { refuseOption } from "../../errors.js";
import { checked } from "../../options.js";
import { type Layering, linesByPly } from "../../rules/games/layers.js";
import { isScored } from "../../rules/games/line-game.js";
import { chooseGame } from "../../rules/games/load.js";
import { refuseMargin } from "../../rules/games/options.js";
import { PositionSet } from "../../rules/games/position-set.js";
import { Position } from "../../rules/notation/position.js";
import type { CompactBook } from "../books/compact-book.js";
import { host } from "../session/host.js";
import { Session } from "../session/session.js";
import { type OpenBook, openAsCompact, openAsText } from "./encodings.js";
import { BUILD_BOOK, type BuildBookOptions, type BuiltBook } from "./options.js";
import { followPerfectPlay } from "./perfect-play.js";
import { solveEach } from "./solve-each.js";

const MAX_POSITIONS_A_PLY = 2_000_000;

/** The positions of each ply up to a depth. In some games a position can arise at several plies. It counts at the first. */
function positionsByPly(layering: Layering, depth: number): Position[][] {
  const { game } = layering;
  const seen = new PositionSet(game, true);
  const isNew = ({ state }: Position): boolean => isScored(game) || seen.size === seen.add(state);
  return Array.from(linesByPly(layering, depth), (lines) =>
    lines.map((line) => Position.after(game, line)).filter(isNew),
  );
}

async function fill(
  session: Session,
  output: OpenBook,
  layering: Layering,
  plies: Position[][],
  options: BuildBookOptions,
): Promise<BuiltBook> {
  const { game, engine } = session;
  const { depth, costly, weak = false, signal, onProgress } = options;
  const count = { positions: 0, solved: 0 };
  const progress = { done: 0, total: 0 };

  /** Counts positions, and gives those that the book lacks. A resumed build shows the progress of those alone. */
  function lacking(positions: Position[]): Position[] {
    const open = positions.filter(({ state }) => !isSolved(output.book.lookUp(state), weak));
    count.positions += positions.length;
    count.solved += positions.length - open.length;
    progress.total += open.length;
    return open;
  }

  async function addPly(positions: Position[], ply: number): Promise<void> {
    onProgress?.({ ...progress });
    for await (const solved of solveEach(session, positions, options)) {
      if (solved.move !== undefined && isSolved(solved.bounds, weak)) {
        output.add(solved);
        count.solved++;
      }
      progress.done++;
      onProgress?.({ ...progress });
    }
    output.endPly?.(ply);
  }

  // The deepest come first, so the rest follow from them.
  for (const [ply, positions] of [...plies.map(lacking).entries()].reverse()) await addPly(positions, ply);
  if (costly !== undefined) {
    await followPerfectPlay(layering, output.book as CompactBook, async (positions, ply) => {
      if (ply <= depth) return signal?.aborted ? [] : positions;
      const wanted = positions.filter(({ state }) => nodesForOutcome(game, engine, state) > costly);
      await addPly(lacking(wanted), ply);
      return wanted;
    });
  }
  output.save?.();
  return count;
}

/** Scores every position to a ply into a file, one of each set of images. Called again, it goes on where it stopped. */
export async function buildBook(path: string, options: BuildBookOptions): Promise<BuiltBook> {
  const { compact, costly } = checked(BUILD_BOOK, options);
  if (options.depth === undefined) refuseOption("a book needs a `depth`");
  const game = await chooseGame(options, host.modules);
  refuseMargin(game, "book build");
  if (costly !== undefined && !compact) refuseOption("`costly` needs `compact`");
  if (compact && !isScored(game))
    refuseOption("only line games other than PopOut have compact books: leave out `compact`");
  const tooLarge = (): string =>
    `a book holds at most ${MAX_POSITIONS_A_PLY} positions of one ply: lower \`depth\`${costly ? ", or raise `costly`" : ""}`;
  const layering = { game, mergesSymmetries: true, limit: MAX_POSITIONS_A_PLY, tooLarge };
  // These are listed before the file is opened, so that a depth that is refused leaves no file.
  const plies = positionsByPly(layering, options.depth);
  const session = await Session.open(game, options);
  try {
    const output = await (compact ? openAsCompact : openAsText)(path, game, options);
    session.books.add(output.book);
    return await fill(session, output, layering, plies, options).finally(output.close);
  } finally {
    await session.close();
  }
}
