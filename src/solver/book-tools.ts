// Building, reading and checking books.

import { requireInteger } from "../errors.js";
import { Search } from "../parallel/coordinator/search.js";
import type { Player, State } from "../rules/games/game.js";
import { linesByPly } from "../rules/games/layers.js";
import { emptyCellsOf } from "../rules/games/line-game.js";
import { chooseGame } from "../rules/games/load.js";
import { type GameOptions, refuseMargin } from "../rules/games/options.js";
import { Seeded } from "../rules/games/seeded.js";
import { gameOfStored } from "../rules/games/stored-rules.js";
import { isRawState } from "../rules/notation/move-notation.js";
import { readOptionsOf } from "../rules/notation/options.js";
import { Position } from "../rules/notation/position.js";
import { isSolved } from "../rules/values/next-bound.js";
import type { Bounds } from "../rules/values/value.js";
import { StopToken } from "../waiting.js";
import type { Book, BookEntry } from "./books/book.js";
import { BUILT_IN, headerOf, parseBook } from "./books/parse.js";
import { BookWriter } from "./books/writer.js";
import { solveInOrder } from "./calls/in-order.js";
import { host } from "./session/host.js";
import type { SearchOptions, SolverOptions } from "./session/options.js";
import type { Valuation } from "./session/result.js";
import { Session } from "./session/session.js";
import { settingsOf } from "./session/settings.js";
import { valuationOf } from "./session/valuation.js";

const MAX_POSITIONS_A_PLY = 2_000_000;

/** `time` and `nodes` apply to each position. */
export interface BookOptions extends SolverOptions, Pick<SearchOptions, "weak" | "time" | "nodes" | "signal"> {
  /** Called as the solving begins, and after each position. */
  onProgress?: (progress: { done: number; total: number }) => void;
}

export interface BookRow extends Valuation {
  position: string;
  toMove: Player;
}

/** Solves as many states at a time as there are threads, and gives each one's bounds to `use`. */
function solveEach<Item>(
  session: Session,
  items: Item[],
  stateOf: (item: Item) => State,
  options: BookOptions,
  use: (item: Item, bounds: Bounds) => void,
): Promise<void> {
  return StopToken.during(options.signal, async (token) => {
    const { goal, limits } = settingsOf(
      session.game,
      { weak: options.weak, time: options.time, nodes: options.nodes },
      token,
    );
    const solveFirst = async ([item]: Item[], release: (taken: number) => void): Promise<Item[]> => {
      release(1);
      const search = new Search(stateOf(item), token);
      const { bounds } = await search.within(limits, () =>
        session.coordinator.solve(search.subject, { ...goal, valueOnly: true }, search),
      );
      use(item, bounds);
      return [item];
    };
    let done = 0;
    options.onProgress?.({ done, total: items.length });
    await token.race(session.pool.whenReady());
    for await (const group of solveInOrder(
      items,
      Math.max(session.threads, session.coordinator.threads),
      solveFirst,
      token,
    )) {
      done += group.length;
      options.onProgress?.({ done, total: items.length });
    }
  });
}

async function openBook(name: string, options: GameOptions & Pick<SolverOptions, "onNotice">): Promise<Book> {
  const bytes = await host.storage.readBook(name);
  const game = await gameOfStored(headerOf(bytes, name).rules, options, name, host.modules);
  return parseBook(bytes, name, game, options.onNotice ?? (() => {})).book;
}

/** Scores every position to a ply into a file, one of each set of images. Called again, it goes on where it stopped. */
export async function buildBook(
  path: string,
  options: BookOptions & { depth: number },
): Promise<{ positions: number; solved: number }> {
  const game = await chooseGame(options, host.modules);
  refuseMargin(game, "book build");
  const tooLarge = (): string => `a book holds at most ${MAX_POSITIONS_A_PLY} positions of one ply: lower --depth`;
  const walk = { game, mergesSymmetries: true, limit: MAX_POSITIONS_A_PLY, tooLarge };
  // The deepest come first, so the rest follow from them.
  const lines = [...linesByPly(walk, requireInteger("the depth", options.depth, 0, 1000))].reverse().flat();
  const session = await Session.open(game, options);
  let solved = 0;
  try {
    const writer = await BookWriter.open(host.storage, path, game, options.onNotice ?? (() => {}));
    session.books.add(writer.book);
    const record = (line: number[], bounds: Bounds): void => {
      if (!isSolved(bounds, options.weak ?? false)) return;
      const { state, text } = Position.after(game, line).numberedFrom(1);
      writer.record(state, bounds, text);
      solved++;
    };
    await solveEach(session, lines, (line) => Position.after(game, line).state, options, record).finally(() =>
      writer.close(),
    );
    return { positions: lines.length, solved };
  } finally {
    await session.close();
  }
}

/** Whether an entry's text is enough to name its position. A PopOut diagram may not tell whose turn it is. */
function standsAlone({ game }: Book, { position, state }: BookEntry): boolean {
  if (isRawState(position)) return false;
  return !game.cycles || Position.of(game, position).toMove === game.toMove(state);
}

/** How many entries a book has, and as rows those that have an exact value, or with `weak` an outcome. */
export async function readBook(
  name: string = BUILT_IN,
  options: GameOptions & Pick<BookOptions, "weak" | "columnsFrom" | "onNotice"> = {},
): Promise<{ entries: number; rows: BookRow[] }> {
  const { weak = false } = options;
  const { columnsFrom } = readOptionsOf(options);
  const book = await openBook(name, options);
  const { game } = book;
  const rows = [...book.entries()]
    .filter((entry) => isSolved(entry.bounds, weak) && standsAlone(book, entry))
    .map(({ position, toMove, state, bounds }) => ({
      position: Position.stored(game, position, toMove).numberedFrom(columnsFrom).text,
      toMove,
      ...valuationOf(game, emptyCellsOf(game, state), false, bounds, weak),
    }));
  return { entries: book.size, rows };
}

/** Tests every checksum of a book, and solves a seeded sample again without it. Entries that outlast a limit are `unchecked`. */
export async function checkBook(
  name: string = BUILT_IN,
  options: BookOptions & { sample?: number; seed?: number } = {},
): Promise<{ entries: number; checked: number; unchecked: number; faults: { position: string; reason: string }[] }> {
  const { sample = 10, seed = 1, threads, table } = options;
  const book = await openBook(name, options);
  const chosen = new Seeded(seed)
    .shuffled([...book.entries()])
    .slice(0, requireInteger("the sample", sample, 1, Number.MAX_SAFE_INTEGER));
  const report = { entries: book.size, checked: 0, unchecked: 0, faults: [] as { position: string; reason: string }[] };
  const compare = ({ position, bounds: { min, max } }: BookEntry, found: Bounds): void => {
    const isWrong = found.max < min || found.min > max;
    if (isWrong) report.faults.push({ position, reason: "is wrong" });
    report[isWrong || (found.min >= min && found.max <= max) ? "checked" : "unchecked"]++;
  };
  const session = await Session.open(book.game, { threads, table });
  await solveEach(session, chosen, ({ state }) => state, options, compare).finally(() => session.close());
  return report;
}
