import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import * as v from "valibot";
import { ArbreError, messageOf } from "../../errors.js";
import { parseAddress } from "./address.js";
import { PREFIX, SILENCE_MILLISECONDS, type Topic } from "./protocol.js";

const CONNECT_MILLISECONDS = 5000;
const CLOSE_MILLISECONDS = 1500;
const RETRY_MILLISECONDS = 200;

/** Named by a variable, so that a bundler does not look for a package that may not be there. */
async function loadClient(name = "ioredis"): Promise<typeof Redis> {
  try {
    return (await import(name)).Redis;
  } catch (cause) {
    throw new ArbreError("CLUSTER_FAILED", "a cluster needs one more package: npm install ioredis", { cause });
  }
}

/** An error that the server itself gave, and that waiting will not mend. */
function isRefusal(error: unknown): boolean {
  return (error as Error)?.name === "ReplyError" && !/^(?:LOADING|BUSY|TRYAGAIN)/.test(messageOf(error));
}

function failure(address: string, error: unknown): ArbreError {
  const reason = messageOf(error) || (error as NodeJS.ErrnoException).code;
  return new ArbreError("CLUSTER_FAILED", `cannot use the Redis server at ${address}: ${reason}`);
}

/** Waits a short while for a command, which never ends if the server has gone. */
async function briefly(command: Promise<unknown>): Promise<void> {
  await Promise.race([command, sleep(CLOSE_MILLISECONDS, undefined, { ref: false })]);
}

/** A connection to Redis that comes back by itself. Messages may be lost meanwhile. */
export class Link {
  private readonly listeners = new Map<string, (text: string) => void>();
  private readonly subscriber: Redis;
  private answeredAt = performance.now();

  onRefusal = (_error: ArbreError): void => {};

  private constructor(
    private readonly redis: Redis,
    readonly address: string,
  ) {
    this.subscriber = redis.duplicate().on("error", this.hearError);
    this.subscriber.on("message", (channel: string, text: string) => this.listeners.get(channel)?.(text));
  }

  static async open(text: string): Promise<Link> {
    const { url, shown, tls } = parseAddress(text);
    const redis = new (await loadClient())(url, {
      tls,
      lazyConnect: true,
      enableReadyCheck: false,
      maxRetriesPerRequest: null,
      retryStrategy: () => RETRY_MILLISECONDS,
    });
    try {
      await new Promise((resolve, reject) => {
        setTimeout(reject, CONNECT_MILLISECONDS, "it does not answer").unref();
        const connecting = redis.on("error", reject).connect();
        connecting.then(() => redis.ping()).then(resolve, reject);
      });
      return new Link(redis, shown);
    } catch (error) {
      redis.disconnect();
      throw failure(shown, error);
    }
  }

  get isUp(): boolean {
    return this.redis.status === "ready";
  }

  get isAnswering(): boolean {
    return this.isUp && performance.now() - this.answeredAt < SILENCE_MILLISECONDS;
  }

  /** Gives false only if the server says that nobody listens. */
  async publish<Message>(topic: Topic<Message>, message: Message): Promise<boolean> {
    if (!this.isUp) return true;
    const listeners = await this.redis.publish(this.channelOf(topic), JSON.stringify(message)).catch(this.hearError);
    this.answeredAt = performance.now();
    return listeners !== 0;
  }

  listen<Message>(topic: Topic<Message>, listener: (message: Message) => void): Promise<void> {
    const shape = v.pipe(v.string(), v.parseJson(), topic.shape as v.GenericSchema<unknown, Message>);
    this.listeners.set(this.channelOf(topic), (text) => {
      const { success, output } = v.safeParse(shape, text);
      if (success) listener(output);
    });
    return briefly(this.subscriber.subscribe(this.channelOf(topic)).catch(this.hearError));
  }

  stopListening(topic: Topic<unknown>): void {
    this.listeners.delete(this.channelOf(topic));
    this.subscriber.unsubscribe(this.channelOf(topic)).catch(this.hearError);
  }

  async close(): Promise<void> {
    if (this.isUp) await briefly(this.redis.quit().catch(() => {}));
    this.redis.disconnect();
    this.subscriber.disconnect();
  }

  private readonly hearError = (error: unknown): void => {
    if (isRefusal(error)) this.onRefusal(failure(this.address, error));
  };

  /** Unlike keys, channels are common to all of a server's databases. */
  private channelOf({ name }: { name: string }): string {
    return `${PREFIX}:${this.redis.options.db ?? 0}:${name}`;
  }
}
