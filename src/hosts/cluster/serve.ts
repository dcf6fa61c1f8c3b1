// A worker: it joins each coordinator that calls, and stays until that one ends or has gone.

import { messageOf, type Notify } from "../../errors.js";
import { formatRules } from "../../rules/games/stored-rules.js";
import type { OpenSession } from "../../solver/session/host.js";
import type { StopToken } from "../../waiting.js";
import { JobRunner } from "./job-runner.js";
import { Link } from "./link.js";
import { BEAT_MILLISECONDS, type Call, SILENCE_MILLISECONDS, TOPICS } from "./protocol.js";

/** Each takes a table and a pool. */
const MAX_SOLVES = 4;

class Server {
  /** The runner for each solve that has called, or undefined if it was declined. */
  private readonly callers = new Map<string, { runner: Promise<JobRunner | undefined>; heardAt: number }>();
  private solves = 0;
  private wasUp = true;

  constructor(
    private readonly link: Link,
    private readonly open: OpenSession,
    private readonly notify: Notify,
  ) {}

  hear(call: Call): void {
    if (call.hasEnded) return void this.leave(call.solve);
    const runner = this.callers.get(call.solve)?.runner ?? (this.solves < MAX_SOLVES && this.join(call));
    if (runner) this.callers.set(call.solve, { runner, heardAt: performance.now() });
  }

  beat(): void {
    const { isUp, address } = this.link;
    if (isUp !== this.wasUp)
      this.notify(`the Redis server at ${address} ${isUp ? "is back" : "has gone; waiting for it"}`);
    this.wasUp = isUp;
    for (const [solve, caller] of this.callers) {
      void caller.runner.then(async (runner) => {
        if (await runner?.beat()) caller.heardAt = performance.now();
        else if (performance.now() - caller.heardAt > SILENCE_MILLISECONDS) await this.leave(solve);
      });
    }
  }

  async close(): Promise<void> {
    this.link.stopListening(TOPICS.calls);
    await Promise.all([...this.callers.keys()].map((solve) => this.leave(solve)));
  }

  private async join({ solve, rules }: Call): Promise<JobRunner | undefined> {
    this.solves++;
    try {
      const session = await this.open(rules);
      this.notify(`joined a solve: ${session.game.name}`);
      return new JobRunner(this.link, session, solve);
    } catch (error) {
      this.solves--;
      this.notify(`declined a solve of ${formatRules(rules).slice(0, 200)}: ${messageOf(error)}`);
      return undefined;
    }
  }

  private async leave(solve: string): Promise<void> {
    const joining = this.callers.get(solve)?.runner;
    this.callers.delete(solve);
    const runner = await joining;
    if (!runner) return;
    await runner.end();
    this.solves--;
    this.notify(`left a solve, after ${runner.jobsDone} subtrees`);
  }
}

/** Serves until a stop, or the server refuses what a worker needs. */
export async function serve(url: string, open: OpenSession, notify: Notify, token: StopToken): Promise<void> {
  const link = await Link.open(url);
  const server = new Server(link, open, notify);
  const timer = setInterval(() => server.beat(), BEAT_MILLISECONDS);
  const refused = new Promise((_, reject) => {
    link.onRefusal = reject;
  });
  try {
    await Promise.race([refused, link.listen(TOPICS.calls, (call) => server.hear(call))]);
    notify(`ready: serving the solves at ${link.address}`);
    await token.race(refused);
  } finally {
    clearInterval(timer);
    await server.close();
    await link.close();
  }
}
