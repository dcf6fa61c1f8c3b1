// A worker: it joins each coordinator that calls, for as long as that one keeps calling.

import { messageOf, type Notify } from "../../errors.js";
import { formatRules, type StoredRules } from "../../rules/games/stored-rules.js";
import type { WorkerSession } from "../../solver/session/host.js";
import type { StopToken } from "../../waiting.js";
import { JobRunner } from "./job-runner.js";
import { briefly, Link } from "./link.js";
import { BEAT_MILLISECONDS, CALLS, type Call, isCall, presenceTopic } from "./protocol.js";

/** Each takes a table and a pool. */
const MAX_SOLVES = 4;
/** After this long without a call, a worker asks whether the coordinator is still there. */
const SILENCE_MILLISECONDS = 10_000;

interface Service {
  /** Rejects if this worker may not, or cannot, play by these rules. */
  readonly open: (rules: StoredRules) => Promise<WorkerSession>;
  readonly notify: Notify;
  readonly token: StopToken;
}

interface Caller {
  heardAt: number;
  /** Gives undefined if the call was declined. */
  readonly joining: Promise<JobRunner | undefined>;
  runner?: JobRunner;
}

class Server {
  private readonly callers = new Map<string, Caller>();
  private solves = 0;
  private wasUp = true;

  constructor(
    private readonly link: Link,
    private readonly options: Service,
  ) {}

  hear(call: unknown): void {
    if (!isCall(call) || this.options.token.isStopped) return;
    const caller = this.callers.get(call.queue);
    if (call.hasEnded) void this.leave(call.queue);
    else if (caller) {
      caller.heardAt = performance.now();
      caller.runner?.hear(call);
    } else if (this.solves < MAX_SOLVES) {
      this.callers.set(call.queue, { heardAt: performance.now(), joining: this.join(call) });
    }
  }

  beat(): void {
    const { isUp, address } = this.link;
    if (isUp !== this.wasUp)
      this.options.notify(`the Redis server at ${address} ${isUp ? "is back" : "has gone; waiting for it"}`);
    this.wasUp = isUp;
    for (const [queue, caller] of this.callers) {
      if (!isUp) caller.heardAt = performance.now();
      if (performance.now() - caller.heardAt > SILENCE_MILLISECONDS) void this.clearIfGone(queue, caller);
      caller.runner?.beat();
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.callers.keys()].map((queue) => this.leave(queue)));
  }

  private async join(call: Call): Promise<JobRunner | undefined> {
    const { open, notify } = this.options;
    this.solves++;
    try {
      const session = await open(call.rules);
      const runner = new JobRunner(this.link, session, call);
      Object.assign(this.callers.get(call.queue) ?? {}, { runner });
      notify(`joined a solve: ${session.game.name}`);
      return runner;
    } catch (error) {
      this.solves--;
      notify(`declined a solve of ${formatRules(call.rules).slice(0, 200)}: ${messageOf(error)}`);
      return undefined;
    }
  }

  private async leave(queue: string): Promise<void> {
    const caller = this.callers.get(queue);
    this.callers.delete(queue);
    const runner = await caller?.joining;
    if (!runner) return;
    await runner.end();
    this.solves--;
    this.options.notify(`left a solve, after ${runner.jobsDone} subtrees`);
  }

  /** A coordinator that was killed has left its queue behind. One that is only stalled, or whose server is, still needs it. */
  private async clearIfGone(name: string, caller: Caller): Promise<void> {
    const askedAt = performance.now();
    caller.heardAt = askedAt;
    if ((await this.link.isListenedTo(presenceTopic(name))) || caller.heardAt > askedAt) return;
    await this.leave(name);
    const queue = this.link.queue(name);
    await briefly(queue.obliterate({ force: true }));
    await briefly(queue.close());
  }
}

/** Serves until a stop, or the server refuses what a worker needs. */
export async function serve(url: string, open: Service["open"], notify: Notify, token: StopToken): Promise<void> {
  const link = await Link.open(url, notify);
  const server = new Server(link, { open, notify, token });
  const timer = setInterval(() => server.beat(), BEAT_MILLISECONDS);
  const refused = new Promise((_, reject) => {
    link.onRefusal = reject;
  });
  try {
    await Promise.race([refused, link.listen(CALLS, (message) => server.hear(message))]);
    notify(`ready: serving the solves at ${link.address}`);
    await token.race(refused);
  } finally {
    clearInterval(timer);
    await server.close();
    await link.close();
  }
}
