// A user's game also runs on the main thread. If it loops there, no timer or signal handler runs again,
// so a second thread watches, and breaks in through the inspector. A timeout of node:vm would start a thread for each call.

import { closeSync, writeSync } from "node:fs";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import type { Game } from "../../index.js";
import { EXIT } from "./terminal.js";

const EVENT = "arbre-stuck";

interface Watch {
  /** The entries to and exits from the game's code: odd while the main thread is in there. */
  readonly calls: Int32Array;
  readonly seconds: number;
}

function startWatching(seconds: number): Int32Array {
  process.on(EVENT, () => {
    writeSync(2, `arbre: the game's module has been in one call for ${seconds} s: it may loop for ever\n`);
    // Node would add that it is waiting for a debugger.
    closeSync(2);
    process.exit(EXIT.badUsage);
  });
  const watch: Watch = { calls: new Int32Array(new SharedArrayBuffer(4)), seconds };
  new Worker(new URL(import.meta.url), { workerData: watch, stdout: true, stderr: true }).on("error", () => {}).unref();
  return watch.calls;
}

/** Loads a game, and ends the command if that, or any later call to it, lasts about this long. */
export async function watchedGame(load: () => Promise<Game>, seconds: number): Promise<Game> {
  const calls = startWatching(seconds);
  calls[0]++;
  const game = await load().finally(() => calls[0]++);
  for (const [name, method] of Object.entries(game).filter(([, member]) => typeof member === "function")) {
    Reflect.set(game, name, (first: unknown, second: unknown): unknown => {
      calls[0]++;
      try {
        return method(first, second);
      } finally {
        calls[0]++;
      }
    });
  }
  return game;
}

async function watch({ calls, seconds }: Watch): Promise<void> {
  for (let count = 0; count % 2 === 0 || Atomics.load(calls, 0) !== count; ) {
    count = Atomics.load(calls, 0);
    Atomics.wait(calls, 0, count, count % 2 === 0 ? 100 : seconds * 1000);
  }
  const session = new (await import("node:inspector")).Session();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: `process.emit("${EVENT}")` });
  session.disconnect();
}

if (!isMainThread) await watch(workerData);
