import { checked } from "../../options.js";
import { Seeded } from "../../rules/games/seeded.js";
import { notationOf, Position } from "../../rules/notation/position.js";
import { type Bounds, boundsOfMove, UNKNOWN } from "../../rules/values/value.js";
import { BUILT_IN } from "../books/parse.js";
import { Session } from "../session/session.js";
import { listBook } from "./listing.js";
import { type BookOptions, CHECK_BOOK } from "./options.js";
import { solveEach } from "./solve-each.js";

/** Tests every checksum of a book, and solves a seeded sample again without it. Entries that outlast a limit are `unchecked`. */
export async function checkBook(
  name: string = BUILT_IN,
  options: BookOptions & { sample?: number; seed?: number } = {},
): Promise<{ entries: number; checked: number; unchecked: number; faults: { position: string; reason: string }[] }> {
  const { sample = 10, seed = 1, threads, table, onProgress } = checked(CHECK_BOOK, options);
  const { game, size, at } = await listBook(name, options);
  const chosen = new Seeded(seed)
    .shuffled(Array.from({ length: size }, (_, index) => index))
    .slice(0, sample)
    .map(at);
  // A best move is checked by the value of the position after it.
  const positions = chosen.flatMap(({ state, move }) => {
    const position = new Position(notationOf(game), { state });
    return move === undefined ? [position] : [position, position.after(move)];
  });
  const found: Bounds[] = [];
  const session = await Session.open(game, { threads, table });
  try {
    onProgress?.({ done: 0, total: positions.length });
    for await (const { bounds } of solveEach(session, positions, options)) {
      found.push(bounds);
      onProgress?.({ done: found.length, total: positions.length });
    }
  } finally {
    await session.close();
  }

  const report = { entries: size, checked: 0, unchecked: 0, faults: [] as { position: string; reason: string }[] };
  let next = 0;
  for (const { position, bounds, move } of chosen) {
    const value = found[next++] ?? UNKNOWN;
    const worth = move === undefined ? value : boundsOfMove(found[next++] ?? UNKNOWN, true);
    const isWrong = value.max < bounds.min || value.min > bounds.max;
    const reason = isWrong ? "is wrong" : worth.max < bounds.min && "has a wrong best move";
    const isConfirmed = Math.min(value.min, worth.min) >= bounds.min && value.max <= bounds.max;
    if (reason) report.faults.push({ position, reason });
    report[reason || isConfirmed ? "checked" : "unchecked"]++;
  }
  return report;
}
