import { nodesForOutcome } from "../../engines/quick-solve.js";
import { ArbreError } from "../../errors.js";
import { moveNamed } from "../../rules/games/game.js";
import type { Walk } from "../../rules/games/layers.js";
import type { LineGame } from "../../rules/games/line-game.js";
import { Position } from "../../rules/notation/position.js";
import { breathe, StopToken } from "../../waiting.js";
import { CompactBook } from "../books/compact-book.js";
import { formatCompactBook, parseCompactBook } from "../books/compact-format.js";
import { headerForGame } from "../books/parse.js";
import type { CompactRecord } from "../books/shelf.js";
import { solveAll } from "../calls/batch.js";
import { host } from "../session/host.js";
import type { Result } from "../session/result.js";
import type { Session } from "../session/session.js";
import { type Settings, settingsOf } from "../session/settings.js";
import type { BuildBookOptions, BuiltBook } from "./options.js";
import { followPerfectPlay } from "./perfect-play.js";

/** There are positions enough for every thread, so one is shared out only if it takes this many tasks' worth of nodes. */
const UNSHARED_TASKS = 64;

/** What the file holds already, to add to. */
function bookIn(contents: Uint8Array, path: string, game: LineGame, weak: boolean): CompactBook {
  if (contents.length === 0) return new CompactBook(game, weak);
  if (!headerForGame(contents, path, game).isCompact)
    throw new ArbreError("BAD_FILE", `${path} is a text book: give it as --book, and name another file as --output`);
  const book = parseCompactBook(contents, path, game);
  if (book.isWeak === weak) return book;
  throw new ArbreError("BAD_FILE", `${path} was made ${book.isWeak ? "with" : "without"} --weak, and must go on so`);
}

class Builder {
  readonly count = { positions: 0, solved: 0 };
  private done = 0;
  private total = 0;

  constructor(
    private readonly session: Session,
    private readonly book: CompactBook,
    private readonly settings: Settings,
    private readonly onProgress: BuildBookOptions["onProgress"],
  ) {}

  /** Counts positions, and gives those that the book lacks. A resumed build shows the progress of those alone. */
  expect(positions: Position[]): Position[] {
    const open = positions.filter(({ state }) => !this.book.find(state));
    this.count.positions += positions.length;
    this.count.solved += positions.length - open.length;
    this.total += open.length;
    return open;
  }

  /** Solves positions of one ply into the book. */
  async add(positions: Position[]): Promise<void> {
    this.report();
    const { session, book } = this;
    const records: CompactRecord[] = [];
    let index = 0;
    for await (const group of solveAll(session, positions, this.settings, UNSHARED_TASKS * session.engine.taskNodes)) {
      for (const { score, bestMove } of group as Result[]) {
        const { game, state } = positions[index++];
        const move = moveNamed(game, state, bestMove);
        if (score !== null && move !== undefined) records.push(book.recordOf(state, score, move));
      }
      this.done += group.length;
      this.report();
      await breathe();
    }
    this.count.solved += records.length;
    if (records.length > 0) book.add(book.plyOf(positions[0].state), records);
  }

  private report(): void {
    this.onProgress?.({ done: this.done, total: this.total });
  }
}

/** The file is written once, at the end or on a stop. */
export async function buildCompactBook(
  session: Session,
  path: string,
  walk: Walk,
  plies: number[][][],
  { weak = false, time, nodes, depth, costly, signal, onProgress }: BuildBookOptions,
): Promise<BuiltBook> {
  const game = session.game as LineGame;
  const file = await host.storage.openToAppend(path);
  return StopToken.during(signal, async (token) => {
    const book = bookIn(file.contents, path, game, weak);
    session.books.add(book);
    const builder = new Builder(
      session,
      book,
      settingsOf(game, { weak, time, nodes, suggests: false }, token),
      onProgress,
    );
    const open = plies.map((lines) => builder.expect(lines.map((line) => Position.after(game, line))));
    await token.race(session.pool.whenReady());
    for (const positions of open) await builder.add(positions);
    if (costly !== undefined) {
      await followPerfectPlay(walk, book, async (positions, ply) => {
        if (ply <= depth) return token.isStopped ? [] : positions;
        const wanted = positions.filter(({ state }) => nodesForOutcome(session.game, session.engine, state) > costly);
        await builder.add(builder.expect(wanted));
        return wanted;
      });
    }
    file.replace(formatCompactBook(book));
    return builder.count;
  }).finally(() => file.close());
}
