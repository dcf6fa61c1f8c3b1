import { setTimeout as sleep } from "node:timers/promises";
import type * as BullMQ from "bullmq";
import type { Redis } from "ioredis";
import { ArbreError, messageOf } from "../../errors.js";
import { parseAddress } from "./address.js";
import { decode, encode, type Lane, PREFIX, type Shape } from "./protocol.js";

/** In milliseconds. A process that has not renewed its lease or a job's lock for so long is lost, as is a silent connection. */
const SILENCE = 5000;
/** How often leases are renewed, and the lost are looked for. No read waits for longer. */
export const POLL = 1000;
const REDIS = { connectTimeout: SILENCE, socketTimeout: SILENCE, maxRetriesPerRequest: null, enableReadyCheck: false };
const RELAY = { leaseDuration: SILENCE, heartbeatInterval: POLL, sweepInterval: POLL, blockTimeout: POLL };
const WORKER = { lockDuration: SILENCE, stalledInterval: POLL, runRetryDelay: POLL, drainDelay: POLL / 1000 };
const QUEUE = { defaultJobOptions: { removeOnComplete: true, removeOnFail: true }, skipMetasUpdate: true };
const MISSING = "a cluster needs two more packages: npm install bullmq@6.9 ioredis";

/** Named by variables, so that a bundler does not look for packages that may not be there. */
function loadPackages(names = ["bullmq", "ioredis"]): Promise<[typeof BullMQ, { Redis: typeof Redis }]> {
  const loading = Promise.all([import(names[0]), import(names[1])]);
  return loading.catch((cause) => Promise.reject(new ArbreError("CLUSTER_FAILED", MISSING, { cause })));
}

function failure(address: string, error: unknown): ArbreError {
  const reason = messageOf(error) || (error as NodeJS.ErrnoException).code;
  return new ArbreError("CLUSTER_FAILED", `cannot use the Redis server at ${address}: ${reason}`);
}

/** Waits a short while for a command, which never ends if the server has gone. */
export function briefly(command: Promise<unknown>): Promise<unknown> {
  return Promise.race([command.catch(() => {}), sleep(POLL, undefined, { ref: false })]);
}

/** BullMQ on one server. It connects again by itself, but jobs and messages may be lost meanwhile. */
export class Link {
  readonly relay: BullMQ.Relay;
  private onRefusal?: (error: ArbreError) => void;
  readonly refusal = new Promise<ArbreError>((resolve) => {
    this.onRefusal = resolve;
  });

  /** Waiting mends all but an error that the server itself gave. */
  readonly hearError = (error: unknown): undefined => {
    const isRefusal = (error as Error)?.name === "ReplyError" && !/^(?:LOADING|BUSY|TRYAGAIN)/.test(messageOf(error));
    if (isRefusal) this.onRefusal?.(failure(this.address, error));
  };

  private constructor(
    private readonly bullmq: typeof BullMQ,
    private readonly redis: Redis,
    readonly address: string,
  ) {
    this.relay = new bullmq.Relay({ ...this.options, ...RELAY, maxMessageSize: 2 ** 24 }).on("error", this.hearError);
  }

  static async open(text: string): Promise<Link> {
    const { url, shown, tls } = parseAddress(text);
    const [bullmq, { Redis }] = await loadPackages();
    const redis = new Redis(url, { ...REDIS, tls, retryStrategy: () => 200 });
    try {
      await new Promise((resolve, reject) => redis.on("error", reject).ping().then(resolve, reject));
      return new Link(bullmq, redis, shown);
    } catch (error) {
      redis.disconnect();
      throw failure(shown, error);
    }
  }

  get isUp(): boolean {
    return this.redis.status === "ready";
  }

  private get options() {
    return { connection: this.redis, prefix: PREFIX, skipVersionCheck: true };
  }

  /** Gives the number of processes that heard it. */
  async publish(topic: string, message: unknown): Promise<number | undefined> {
    return this.isUp ? (await this.relay.publish(topic, encode(message)).catch(this.hearError))?.nodes : undefined;
  }

  /** Messages of another shape are passed over. */
  async listen<Message>(pattern: string, shape: Shape<Message>, listener: (message: Message) => void): Promise<void> {
    const subscribing = this.relay.subscribe(pattern, ({ data }) => {
      const message = decode(shape, data);
      if (message.success) listener(message.output);
    });
    await subscribing.catch((error) => Promise.reject(failure(this.address, error)));
  }

  /** Those who listen to a topic and whose leases are good, if the server can tell. */
  async listenersOf(pattern: string): Promise<string[] | undefined> {
    if (!this.isUp) return undefined;
    return (await this.relay.getSubscriptions({ pattern }).catch(this.hearError))?.map(({ nodeId }) => nodeId);
  }

  queue(solve: string, lane: Lane): BullMQ.Queue<string> {
    return new this.bullmq.Queue<string>(`${solve}.${lane}`, { ...this.options, ...QUEUE }).on("error", this.hearError);
  }

  worker(solve: string, lane: Lane, concurrency: number, processor: BullMQ.Processor<string>): BullMQ.Worker<string> {
    const options = { ...this.options, ...WORKER, concurrency, maxStalledCount: 1000 };
    return new this.bullmq.Worker(`${solve}.${lane}`, processor, options).on("error", this.hearError);
  }

  async solvesWithQueues(): Promise<string[]> {
    const keys = await this.redis.scanStream({ match: `${PREFIX}:*.*:meta`, count: 1000 }).toArray();
    return keys.flat().map((key: string) => key.slice(PREFIX.length + 1).split(".")[0]);
  }

  async removeQueue(queue: BullMQ.Queue<string>): Promise<void> {
    await briefly(queue.obliterate({ force: true }).finally(() => queue.close()));
  }

  async close(): Promise<void> {
    await briefly(this.relay.close());
    this.redis.disconnect();
  }
}
