// A worker: it joins each coordinator that calls, for as long as that one keeps calling.

import { ArbreError, messageOf } from "../errors.js";
import type { GameSpec } from "../games/spec.js";
import { areRulesOf, formatRules, isForModule, specOfStored } from "../games/stored-rules.js";
import { untilAborted } from "../waiting.js";
import { JobRunner, type WorkerSession } from "./job-runner.js";
import { briefly, Link } from "./link.js";
import { BEAT_MILLISECONDS, CALLS, type Call, isCall } from "./protocol.js";

/** Each takes a table and a pool. */
const MAX_SOLVES = 4;
const ABANDONED_MILLISECONDS = 10_000;

export interface ServeOptions {
  /** The only user's game that may be loaded. */
  readonly module?: GameSpec;
  readonly open: (spec: GameSpec) => Promise<WorkerSession>;
  readonly notify: (message: string) => void;
  readonly signal: AbortSignal;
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
    private readonly options: ServeOptions,
  ) {}

  hear(call: unknown): void {
    if (!isCall(call) || this.options.signal.aborted) return;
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
      if (performance.now() - caller.heardAt > ABANDONED_MILLISECONDS) void this.clearAway(queue);
      else caller.runner?.beat();
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.callers.keys()].map((queue) => this.leave(queue)));
  }

  private specFor({ rules }: Call): GameSpec {
    const { module } = this.options;
    if (!isForModule(rules)) return specOfStored(rules, {}, "it");
    if (module && areRulesOf(module, rules)) return module;
    throw new ArbreError("BAD_GAME", "this worker was not started with that module");
  }

  private async join(call: Call): Promise<JobRunner | undefined> {
    const { open, notify } = this.options;
    this.solves++;
    try {
      const session = await open(this.specFor(call));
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

  /** A coordinator that was killed has left its queue behind. */
  private async clearAway(name: string): Promise<void> {
    await this.leave(name);
    const queue = this.link.queue(name);
    await briefly(queue.obliterate({ force: true }));
    await briefly(queue.close());
  }
}

/** Serves until the signal aborts, or the server refuses what a worker needs. */
export async function serve(url: string, options: ServeOptions): Promise<void> {
  const link = await Link.open(url, options.notify);
  const server = new Server(link, options);
  const timer = setInterval(() => server.beat(), BEAT_MILLISECONDS);
  const refused = new Promise((_, reject) => {
    link.onRefusal = reject;
  });
  try {
    await Promise.race([refused, link.listen(CALLS, (message) => server.hear(message))]);
    options.notify(`ready: serving the solves at ${link.address}`);
    await untilAborted(refused, options.signal);
  } finally {
    clearInterval(timer);
    await server.close();
    await link.close();
  }
}
