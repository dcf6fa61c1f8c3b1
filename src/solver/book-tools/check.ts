import { requireInteger } from "../../errors.js";
import { requireKnown } from "../../option-names.js";
import { stateAfter } from "../../rules/games/game.js";
import { Seeded } from "../../rules/games/seeded.js";
import { type Bounds, boundsOfMove } from "../../rules/values/value.js";
import { BUILT_IN } from "../books/parse.js";
import { Session } from "../session/session.js";
import { type ListedEntry, listBook } from "./listing.js";
import type { BookOptions } from "./options.js";
import { solveEach } from "./solve-each.js";

/** Tests every checksum of a book, and solves a seeded sample again without it. Entries that outlast a limit are `unchecked`. */
export async function checkBook(
  name: string = BUILT_IN,
  options: BookOptions & { sample?: number; seed?: number } = {},
): Promise<{ entries: number; checked: number; unchecked: number; faults: { position: string; reason: string }[] }> {
  const { sample = 10, seed = 1, threads, table } = requireKnown(options, "sample");
  const { game, size, at } = await listBook(name, options);
  const chosen = new Seeded(seed)
    .shuffled(Array.from({ length: size }, (_, index) => index))
    .slice(0, requireInteger("the sample", sample, 1, Number.MAX_SAFE_INTEGER))
    .map(at);
  const report = { entries: size, checked: 0, unchecked: 0, faults: [] as { position: string; reason: string }[] };
  const withMoves: ListedEntry[] = [];
  const compare = (entry: ListedEntry, found: Bounds): void => {
    const { min, max } = entry.bounds;
    const isWrong = found.max < min || found.min > max;
    if (isWrong) report.faults.push({ position: entry.position, reason: "is wrong" });
    const isConfirmed = found.min >= min && found.max <= max;
    if (isConfirmed && entry.move !== undefined) withMoves.push(entry);
    else report[isWrong || isConfirmed ? "checked" : "unchecked"]++;
  };
  const compareMove = ({ position, bounds: { min } }: ListedEntry, after: Bounds): void => {
    const worth = boundsOfMove(after, true);
    if (worth.max < min) report.faults.push({ position, reason: "has a wrong best move" });
    report[worth.max < min || worth.min >= min ? "checked" : "unchecked"]++;
  };
  const session = await Session.open(game, { threads, table });
  try {
    await solveEach(session, chosen, ({ state }) => state, options, compare);
    if (withMoves.length > 0)
      await solveEach(
        session,
        withMoves,
        ({ state, move }) => stateAfter(game, state, move as number),
        options,
        compareMove,
      );
  } finally {
    await session.close();
  }
  return report;
}
