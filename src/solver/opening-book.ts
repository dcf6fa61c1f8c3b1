// Fills a book, and checks one.

import type { BookEntry } from "../books/book.js";
import type { BookRecord } from "../books/format.js";
import type { BookWriter } from "../books/writer.js";
import { Tally } from "../coordinator/search.js";
import type { Game, State } from "../games/game.js";
import { linesByPly } from "../games/layers.js";
import { type Position, positionAfter } from "../notation/position.js";
import { isSolved } from "../values/next-bound.js";
import { type Bounds, decides } from "../values/value.js";
import { solveInOrder } from "./in-order.js";
import type { Plan } from "./options.js";
import type { Session } from "./session.js";

const MAX_POSITIONS_A_PLY = 2_000_000;

/** The unfinished positions up to `depth`, one of each set of images. The deepest come first, so the rest follow from them. */
export function openingLines(game: Game, depth: number): number[][] {
  const tooLarge = (): string => `a book holds at most ${MAX_POSITIONS_A_PLY} positions of one ply: lower --depth`;
  return [...linesByPly({ game, mergesSymmetries: true, limit: MAX_POSITIONS_A_PLY, tooLarge }, depth)]
    .reverse()
    .flat();
}

/** Runs `search` on as many items at a time as there are threads, and yields the results in order. */
function eachOnAThread<Item, Out>(
  session: Session,
  items: Item[],
  plan: Plan,
  search: (item: Item) => Promise<Out>,
): AsyncGenerator<Out> {
  const searchFirst = async ([item]: Item[], release: (taken: number) => void): Promise<Out[]> => {
    release(1);
    return [await search(item)];
  };
  return solveInOrder(items, Math.max(session.threads, session.coordinator.threads), searchFirst, plan.signal);
}

function solvedBounds(session: Session, state: State, plan: Plan): Promise<Bounds> {
  return session.within(
    plan,
    new Tally(),
    state,
    async (request) => (await session.coordinator.solve(state, { ...request, valueOnly: true })).bounds,
  );
}

/** Solves each line's position into the book, and yields whether it is solved. The plan's limits apply to each. */
export function fillBook(session: Session, writer: BookWriter, lines: number[][], plan: Plan): AsyncGenerator<boolean> {
  session.books.add(writer.book);
  return eachOnAThread(session, lines, plan, async (line) => {
    const { state, text }: Position = positionAfter(session.game, line);
    const bounds = await solvedBounds(session, state, plan);
    if (isSolved(bounds, plan.weak)) writer.record(state, bounds, text);
    return isSolved(bounds, plan.weak);
  });
}

export interface Recheck {
  readonly record: BookRecord;
  readonly verdict: "agrees" | "is wrong" | "could not be solved";
}

/** Solves records again, in a session that has not read the book. */
export function recheck(session: Session, records: BookEntry[], plan: Plan): AsyncGenerator<Recheck> {
  return eachOnAThread(session, records, plan, async (record) => {
    const found = await solvedBounds(session, record.state, plan);
    const { min, max } = record.bounds;
    if (!decides(found, min) || !decides(found, max + 1)) return { record, verdict: "could not be solved" };
    return { record, verdict: found.min >= min && found.max <= max ? "agrees" : "is wrong" };
  });
}
