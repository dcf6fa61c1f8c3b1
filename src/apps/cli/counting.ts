import type { BookOptions } from "../../index.js";
import { counted, formatCount } from "../views/words.js";
import { interruptibly } from "./interrupt.js";
import { notify, statusLine } from "./terminal.js";
import { formatProgressBar } from "./views/progress-bar.js";

type Watchers = Pick<BookOptions, "signal" | "onNotice" | "onProgress">;

/** Runs work on many things, with a bar of how many are done. What comes before its first report may keep the main thread busy. */
export async function withProgressBar<Out>(
  flags: { progress?: boolean; json?: boolean },
  thing: [one: string, many?: string],
  work: (watchers: Watchers) => Promise<Out>,
): Promise<Out> {
  const status = await statusLine(flags);
  const start = performance.now();
  let latest = { done: 0, total: 0 };
  const timer = setInterval(() => {
    const detail = `${formatCount(latest.done)} of ${counted(latest.total, ...thing)}`;
    if (latest.total > 0)
      status.show(formatProgressBar(latest.done / latest.total, (performance.now() - start) / 1000, detail));
  }, 250);
  const watched = (signal: AbortSignal, listen: () => void): Promise<Out> =>
    work({
      signal,
      onNotice: notify,
      onProgress(progress) {
        if (latest.total === 0) listen();
        latest = progress;
      },
    });
  return interruptibly(watched, false).finally(() => {
    clearInterval(timer);
    status.clear();
  });
}
