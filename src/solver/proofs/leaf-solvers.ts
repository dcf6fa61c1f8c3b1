// Who solves the leaves of an outline: arbre itself, or a peer.

import { Search } from "../../parallel/coordinator/search.js";
import type { Game } from "../../rules/games/game.js";
import type { Position } from "../../rules/notation/position.js";
import { outcomeOf } from "../../rules/values/outcome.js";
import type { StopToken } from "../../waiting.js";
import { solveAll, unsharedNodesOf } from "../calls/batch.js";
import { rowByRow, solveInOrder } from "../calls/in-order.js";
import { host } from "../session/host.js";
import { millisecondsOf } from "../session/options.js";
import { Session } from "../session/session.js";
import { type Settings, settingsOf } from "../session/settings.js";
import type { FoundOutcome } from "./leaf-outcomes.js";
import type { LeavesOptions } from "./options.js";

/** Hears of each leaf as soon as it ends, in any order. One that outlasts its limits is "unknown". */
export type LeafListener = (position: Position, outcome: FoundOutcome) => void;

/** A peer is given so many leaves at a time. */
const PEER_ROWS = 10_000;

async function findOutcomes(
  session: Session,
  positions: Iterable<Position>,
  settings: Settings,
  listener: LeafListener,
): Promise<number> {
  let total = 0;
  const groups = solveAll(session, positions, settings, unsharedNodesOf(session), (row, result) => {
    total += result.nodes;
    listener(row as Position, result.outcome);
  });
  for await (const _ of groups);
  return total;
}

async function ruleOutLosses(
  session: Session,
  positions: Iterable<Position>,
  settings: Settings,
  listener: LeafListener,
): Promise<number> {
  const { limits, token } = settings;
  const goal = { ...settings.goal, valueOnly: true };
  let total = 0;
  const solveOne = async (position: Position): Promise<FoundOutcome> => {
    const search = new Search(position.state, token);
    const { bounds } = await search.within(limits, () =>
      session.coordinator.solveBound(position.state, 0, goal, search),
    );
    total += search.nodes;
    const found = bounds.min >= 0 ? "draw-or-win" : outcomeOf(bounds);
    listener(position, found);
    return found;
  };
  const width = (): number => session.rowSolvers.pool.threads;
  for await (const _ of solveInOrder(positions, width, rowByRow(solveOne), token));
  return total;
}

/**
 * The session has no book and no checkpoint, so every outcome comes of a search. Returns the nodes.
 * @param areBounded whether it is enough to show that each position is not lost
 */
export async function solveByArbre(
  game: Game,
  positions: Iterable<Position>,
  areBounded: boolean,
  { threads, table, redis, time, nodes, onNotice }: LeavesOptions,
  token: StopToken,
  listener: LeafListener,
): Promise<number> {
  const session = await Session.open(game, { threads, table, redis, onNotice });
  try {
    const settings = settingsOf(game, { weak: true, time, nodes, suggests: false }, token);
    await token.race(session.pool.whenReady());
    return await (areBounded ? ruleOutLosses : findOutcomes)(session, positions, settings, listener);
  } finally {
    token.stop();
    await session.close();
  }
}

/** Runs `threads` copies of the peer. One that is silent for `time` is ended, and begins again after that leaf. */
export async function solveByPeer(
  command: string,
  positions: Iterable<Position>,
  { threads = 1, time }: LeavesOptions,
  count: number,
  token: StopToken,
  listener: LeafListener,
): Promise<void> {
  const { askPeer } = await host.loadBenchTools();
  const waiting = positions[Symbol.iterator]();

  /** Returns how many of the rows have had their turn. */
  async function ask(rows: Position[]): Promise<number> {
    const controller = new AbortController();
    const abort = (): void => controller.abort();
    const forget = token.onStop(abort);
    const startClock = () =>
      time === undefined ? undefined : setTimeout(abort, Math.min(millisecondsOf(time), 2 ** 31 - 1));
    let timer = startClock();
    let answered = 0;
    const onScore = (score: number): void => {
      listener(rows[answered++], outcomeOf({ min: score, max: score }));
      clearTimeout(timer);
      timer = startClock();
    };
    try {
      await askPeer(
        command,
        rows.map(({ text }) => text),
        Infinity,
        controller.signal,
        onScore,
      );
    } catch (error) {
      if (!controller.signal.aborted) throw error;
      if (answered < rows.length && !token.isStopped) listener(rows[answered++], "unknown");
    } finally {
      clearTimeout(timer);
      forget();
    }
    return answered;
  }

  async function runCopy(): Promise<void> {
    const share = Math.min(PEER_ROWS, Math.ceil(count / threads));
    let rows: Position[] = [];
    while (!token.isStopped) {
      if (rows.length === 0) rows = Array.from({ length: share }, () => waiting.next().value).filter(Boolean);
      if (rows.length === 0) return;
      rows = rows.slice(await ask(rows));
    }
  }

  await Promise.all(Array.from({ length: threads }, runCopy)).finally(token.stop);
}
