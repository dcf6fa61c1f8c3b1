import { setTimeout as sleep } from "node:timers/promises";
import type { Queue, QueueOptions, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { ArbreError, messageOf } from "../../errors.js";
import { parseAddress } from "./address.js";
import { PREFIX } from "./protocol.js";

const CONNECT_MILLISECONDS = 5000;
const CLOSE_MILLISECONDS = 1500;
const RETRY_MILLISECONDS = 200;

function ignore(): void {}

type Libraries = [typeof import("bullmq"), { Redis: typeof Redis }];

async function loadLibraries(): Promise<Libraries> {
  try {
    // Named by a variable, so that a bundler does not look for packages that may not be there.
    return (await Promise.all(["bullmq", "ioredis"].map((name) => import(name)))) as Libraries;
  } catch (cause) {
    throw new ArbreError("CLUSTER_FAILED", "a cluster needs two more packages: npm install bullmq ioredis", { cause });
  }
}

/** An error that the server itself gave, and that waiting will not mend. */
function isRefusal(error: unknown): boolean {
  return (error as Error)?.name === "ReplyError" && !/^(?:LOADING|BUSY|TRYAGAIN|NOSCRIPT)/.test(messageOf(error));
}

function failure(address: string, error: unknown): ArbreError {
  const reason = messageOf(error) || (error as NodeJS.ErrnoException).code;
  return new ArbreError("CLUSTER_FAILED", `cannot use the Redis server at ${address}: ${reason}`);
}

/** Waits a short while for some tidying up, which never ends if the server has gone. */
export async function briefly(work: Promise<unknown>): Promise<void> {
  await Promise.race([work.catch(ignore), sleep(CLOSE_MILLISECONDS, undefined, { ref: false })]);
}

/** A connection to Redis that comes back by itself. Messages may be lost meanwhile, so all are repeated. */
export class Link {
  private readonly listeners = new Map<string, (message: unknown) => void>();
  private readonly subscriber: Redis;

  /** Hears when the server refuses something. Mere losses are made good by repeating. */
  onRefusal: (error: ArbreError) => void = ignore;

  private constructor(
    private readonly bullmq: typeof import("bullmq"),
    private readonly redis: Redis,
    readonly address: string,
    private readonly keyPrefix: string,
  ) {
    this.subscriber = redis.duplicate().on("error", this.hearError);
    this.subscriber.on("message", (channel: string, text: string) => this.receive(channel, text));
  }

  static async open(text: string, notify: (message: string) => void): Promise<Link> {
    const { url, shown, tls } = parseAddress(text);
    const [bullmq, { Redis }] = await loadLibraries();
    // The libraries' own checks of the server print what they find, so they are off and this one stands in.
    const redis = new Redis(url, {
      tls,
      lazyConnect: true,
      enableReadyCheck: false,
      maxRetriesPerRequest: null,
      retryStrategy: () => RETRY_MILLISECONDS,
    });
    try {
      const info = await new Promise<string>((resolve, reject) => {
        setTimeout(reject, CONNECT_MILLISECONDS, "it does not answer").unref();
        redis
          .on("error", reject)
          .connect()
          .then(() => redis.info())
          .then(resolve, reject);
      });
      const policy = /^maxmemory_policy:(?!noeviction)(\S+)/m.exec(info)?.[1];
      if (policy) notify(`the Redis server may evict jobs (${policy}), which are then sent again: prefer noeviction`);
      // Redis Cluster runs a script only on keys that share a hash tag.
      return new Link(bullmq, redis, shown, /^cluster_enabled:1/m.test(info) ? `{${PREFIX}}` : PREFIX);
    } catch (error) {
      redis.disconnect();
      throw failure(shown, error);
    }
  }

  readonly hearError = (error: unknown): void => {
    if (isRefusal(error)) this.onRefusal(failure(this.address, error));
  };

  get isUp(): boolean {
    return this.redis.status === "ready";
  }

  publish(topic: string, message: object): void {
    if (this.isUp) this.redis.publish(this.channelOf(topic), JSON.stringify(message)).catch(this.hearError);
  }

  /** False only if the server says so. */
  async isListenedTo(topic: string): Promise<boolean> {
    return (await this.redis.publish(this.channelOf(topic), "{}").catch(() => 1)) > 0;
  }

  async listen(topic: string, listener: (message: unknown) => void): Promise<void> {
    this.listeners.set(this.channelOf(topic), listener);
    await briefly(this.subscriber.subscribe(this.channelOf(topic)).catch(this.hearError));
  }

  stopListening(topic: string): void {
    this.listeners.delete(this.channelOf(topic));
    this.subscriber.unsubscribe(this.channelOf(topic)).catch(ignore);
  }

  queue(name: string): Queue {
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    const streams = { events: { maxLen: 1 } };
    return new this.bullmq.Queue(name, { ...this.queueOptions, defaultJobOptions, streams }).on(
      "error",
      this.hearError,
    );
  }

  /** BullMQ's search for stalled jobs is off: a coordinator notices a lost job sooner, and after a restart of Redis too. */
  consume(name: string, concurrency: number, work: (data: unknown) => Promise<void>): Worker {
    const options = {
      ...this.queueOptions,
      concurrency,
      skipStalledCheck: true,
      runRetryDelay: RETRY_MILLISECONDS,
    };
    return new this.bullmq.Worker(name, ({ data }) => work(data), options).on("error", this.hearError);
  }

  async close(): Promise<void> {
    if (this.isUp) await briefly(this.redis.quit());
    this.redis.disconnect();
    this.subscriber.disconnect();
  }

  private get queueOptions(): QueueOptions {
    return { connection: this.redis, prefix: this.keyPrefix, skipVersionCheck: true };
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
