// A user's game also runs on the main thread. If it loops there, no timer or signal handler runs again,
// so a second thread watches, and breaks in through the inspector.

import { closeSync, writeSync } from "node:fs";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { gameCalls } from "../games/guard.js";
import { EXIT } from "./terminal.js";

const EVENT = "arbre-stuck";

interface Watch {
  readonly calls: Int32Array;
  readonly seconds: number;
}

/** Ends the command if one call to a user's game lasts about this long. */
export function watchGameCalls(seconds: number): void {
  process.on(EVENT, () => {
    writeSync(2, `arbre: the game's module has been in one call for ${seconds} s: it may loop for ever\n`);
    // Node would add that it is waiting for a debugger.
    closeSync(2);
    process.exit(EXIT.badUsage);
  });
  const watch: Watch = { calls: gameCalls, seconds };
  new Worker(new URL(import.meta.url), { workerData: watch, stdout: true, stderr: true }).on("error", () => {}).unref();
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
