const tokensBySignal = new WeakMap<AbortSignal, StopToken>();

/** Tells its listeners once that work must stop. An AbortSignal warns under Node at the eleventh, and only a call of Node's own lifts that. */
export class StopToken {
  isStopped = false;
  private readonly listeners = new Set<() => void>();

  /** Runs `work` with a token that stops with the signal, or else when the work ends: nothing can outlive it. */
  static async during<Out>(signal: AbortSignal | undefined, work: (token: StopToken) => Promise<Out>): Promise<Out> {
    const token = StopToken.following(signal);
    try {
      return await work(token);
    } finally {
      token.stop();
    }
  }

  /** It must be stopped in the end, to release the signal. */
  static following(signal: AbortSignal | undefined): StopToken {
    const token = new StopToken();
    if (signal) token.onStop(StopToken.of(signal).onStop(token.stop));
    if (signal?.aborted) token.stop();
    return token;
  }

  /** All who follow one signal share one listener on it, since Node warns at the eleventh. */
  private static of(signal: AbortSignal): StopToken {
    const token = tokensBySignal.get(signal) ?? new StopToken();
    tokensBySignal.set(signal, token);
    signal.addEventListener("abort", token.stop);
    return token;
  }

  readonly stop = (): void => {
    this.isStopped = true;
    for (const listener of [...this.listeners]) if (this.listeners.delete(listener)) listener();
  };

  /** Calls `listener` on a stop that is yet to come, unless the function returned is called first. */
  onStop(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Waits for `work`, but no longer than until a stop. */
  race(work: Promise<unknown>): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.isStopped) resolve();
      work.then(() => resolve(), reject).finally(this.onStop(resolve));
    });
  }
}

/** Calls back once the events that are waiting have been heard. A timer would take milliseconds. */
export function nextTurn(callback: () => void): void {
  if ("setImmediate" in globalThis) return void setImmediate(callback);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    callback();
  };
  port2.postMessage(null);
}

/** Long work on the main thread awaits this now and then, so that a stop or a click can be heard. */
export function breathe(): Promise<void> {
  return new Promise(nextTurn);
}

/** The pieces of a stream as they come. Not every browser can iterate a ReadableStream, but all can read one. */
export async function* piecesOf<Piece>(stream: AsyncIterable<Piece>): AsyncGenerator<Piece> {
  if (!(stream instanceof ReadableStream)) return yield* stream;
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}
