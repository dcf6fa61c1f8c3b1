import { setTimeout as sleep } from "node:timers/promises";
import type { Queue, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { ArbreError, messageOf } from "../errors.js";
import { PREFIX } from "./protocol.js";

const CONNECT_MILLISECONDS = 5000;
const CLOSE_MILLISECONDS = 1500;
const RETRY_MILLISECONDS = 200;

function ignore(): void {}

async function loadLibraries(): Promise<[typeof import("bullmq"), { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (cause) {
    throw new ArbreError("CLUSTER_FAILED", "a cluster needs two more packages: npm install bullmq ioredis", { cause });
  }
}

/** The server's address without its credentials, which must never be shown. */
function addressOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (
    parsed?.hostname &&
    /^rediss?:$/.test(parsed.protocol) &&
    /^\/?\d*$/.test(parsed.pathname) &&
    !parsed.hash &&
    !parsed.search.includes("@")
  ) {
    return `${parsed.protocol}//${parsed.host}`;
  }
  throw new ArbreError(
    "BAD_OPTION",
    "the Redis URL must look like redis://HOST:PORT, with any password percent-encoded",
  );
}

/** Waits a short while for some tidying up, which never ends if the server has gone. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  await Promise.race([work.catch(ignore), sleep(CLOSE_MILLISECONDS, undefined, { ref: false })]);
}

/** A connection to Redis that comes back by itself. Messages may be lost meanwhile, so all are repeated. */
export class Link {
  private readonly listeners = new Map<string, (message: unknown) => void>();
  private readonly subscriber: Redis;

  private constructor(
    private readonly bullmq: typeof import("bullmq"),
    private readonly redis: Redis,
    readonly address: string,
  ) {
    this.subscriber = redis.duplicate().on("error", ignore);
    this.subscriber.on("message", (channel: string, text: string) => this.receive(channel, text));
  }

  static async open(url: string): Promise<Link> {
    const address = addressOf(url);
    const [bullmq, { Redis }] = await loadLibraries();
    const redis = new Redis(url, {
      lazyConnect: true,
      maxRetriesPerRequest: null,
      retryStrategy: () => RETRY_MILLISECONDS,
    });
    try {
      await new Promise((resolve, reject) => {
        setTimeout(reject, CONNECT_MILLISECONDS, "it does not answer").unref();
        redis.on("error", reject).connect().then(resolve, reject);
      });
    } catch (error) {
      redis.disconnect();
      const reason = messageOf(error) || (error as NodeJS.ErrnoException).code;
      throw new ArbreError("CLUSTER_FAILED", `cannot use the Redis server at ${address}: ${reason}`);
    }
    return new Link(bullmq, redis, address);
  }

  get isUp(): boolean {
    return this.redis.status === "ready";
  }

  publish(topic: string, message: object): void {
    if (this.isUp) this.redis.publish(this.channelOf(topic), JSON.stringify(message)).catch(ignore);
  }

  async listen(topic: string, listener: (message: unknown) => void): Promise<void> {
    this.listeners.set(this.channelOf(topic), listener);
    await this.subscriber.subscribe(this.channelOf(topic));
  }

  stopListening(topic: string): void {
    this.listeners.delete(this.channelOf(topic));
    this.subscriber.unsubscribe(this.channelOf(topic)).catch(ignore);
  }

  queue(name: string): Queue {
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    const streams = { events: { maxLen: 1 } };
    return new this.bullmq.Queue(name, { connection: this.redis, prefix: PREFIX, defaultJobOptions, streams }).on(
      "error",
      ignore,
    );
  }

  /** BullMQ's search for stalled jobs is off: a coordinator notices a lost job sooner, and after a restart of Redis too. */
  consume(name: string, concurrency: number, work: (data: unknown) => Promise<void>): Worker {
    const options = {
      connection: this.redis,
      prefix: PREFIX,
      concurrency,
      skipStalledCheck: true,
      runRetryDelay: RETRY_MILLISECONDS,
    };
    return new this.bullmq.Worker(name, ({ data }) => work(data), options).on("error", ignore);
  }

  async close(): Promise<void> {
    if (this.isUp) await briefly(this.redis.quit());
    this.redis.disconnect();
    this.subscriber.disconnect();
  }

  /** Unlike keys, channels are common to all of a server's databases. */
  private channelOf(topic: string): string {
    return `${PREFIX}:${this.redis.options.db ?? 0}:${topic}`;
  }

  private receive(channel: string, text: string): void {
    let message: unknown;
    try {
      message = JSON.parse(text);
    } catch {
      return;
    }
    this.listeners.get(channel)?.(message);
  }
}
