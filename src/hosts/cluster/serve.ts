// A worker: it joins each coordinator that calls, and stays until that one ends or has gone.

import { messageOf, type Notify } from "../../errors.js";
import { formatRules } from "../../rules/games/stored-rules.js";
import type { OpenSession } from "../../solver/session/host.js";
import type { StopToken } from "../../waiting.js";
import { JobRunner } from "./job-runner.js";
import { Link, POLL } from "./link.js";
import { CALL, type Call, LANES, NEWS, type News } from "./protocol.js";

/** Each takes a table and a pool. */
const MAX_SOLVES = 4;
/** A coordinator that has lost its lease may only be stalled, so its table is kept for some polls, unless room is short. */
const GRACE_POLLS = { usual: 15, whenFull: 1 };
const DECLINED = { threads: 0, tableBytes: 0, parts: 0, rows: 0 };

/** Its runner comes to nothing if the solve is declined. */
type Caller = { absences: number; runner?: Promise<JobRunner | undefined> };

/** Serves until a stop, or until the server refuses what a worker needs. */
export async function serve(url: string, open: OpenSession, notify: Notify, token: StopToken): Promise<void> {
  const link = await Link.open(url);
  const callers = new Map<string, Caller>();
  let served = 0;
  let wasUp = true;

  async function join({ solve, rules }: Call): Promise<JobRunner | undefined> {
    served++;
    try {
      const session = await open(rules);
      notify(`joined a solve: ${session.game.name}`);
      return new JobRunner(link, session, solve);
    } catch (error) {
      served--;
      return void notify(`declined a solve of ${formatRules(rules).slice(0, 200)}: ${messageOf(error)}`);
    }
  }

  async function answer(call: Call): Promise<void> {
    const caller: Caller = { ...callers.get(call.solve), absences: 0 };
    callers.set(call.solve, caller);
    if (!caller.runner && served === MAX_SOLVES) return;
    caller.runner ??= join(call);
    const { means = DECLINED } = (await caller.runner) ?? {};
    await link.publish(`reports.${call.solve}`, { worker: link.relay.nodeId, ...means });
  }

  async function leave(solve: string, isOver: boolean): Promise<void> {
    const joining = callers.get(solve)?.runner;
    callers.delete(solve);
    const runner = await joining;
    await runner?.end();
    if (isOver) await Promise.all(LANES.map((lane) => link.removeQueue(link.queue(solve, lane))));
    if (!runner) return;
    served--;
    notify(`left a solve, after ${runner.nodes} nodes`);
  }

  async function hear(news: News): Promise<void> {
    if ("hasEnded" in news) await leave(news.solve, true);
    else (await callers.get(news.solve)?.runner)?.hear(news);
  }

  async function poll(): Promise<void> {
    if (link.isUp !== wasUp) notify(`the Redis server at ${link.address} ${wasUp ? "has gone" : "is back"}`);
    wasUp = link.isUp;
    for (const [solve, caller] of callers) {
      caller.absences = (await link.listenersOf(`reports.${solve}`))?.length === 0 ? caller.absences + 1 : 0;
      if (caller.absences > GRACE_POLLS[served < MAX_SOLVES ? "usual" : "whenFull"]) void leave(solve, true);
    }
  }

  const timer = setInterval(poll, POLL);
  try {
    await Promise.all([link.listen("news.*", NEWS, hear), link.listen("calls", CALL, answer)]);
    // A solve that was killed while no worker ran has left its queues behind.
    for (const solve of await link.solvesWithQueues()) callers.set(solve, callers.get(solve) ?? { absences: 0 });
    notify(`ready: serving the solves at ${link.address}`);
    await token.race(link.refusal.then((error) => Promise.reject(error)));
  } finally {
    clearInterval(timer);
    await Promise.all([...callers.keys()].map((solve) => leave(solve, false)));
    await link.close();
  }
}
