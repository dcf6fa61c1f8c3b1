import { EXIT } from "./terminal.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** npx forwards the signal that the terminal has already sent, so one press can arrive twice. */
const ECHO_MILLISECONDS = 500;

/**
 * Runs work that stops at the first signal, so that the command can report what it has. A second ends the process.
 * Outside such work no handler is left in place, since one could not run while the main thread is busy.
 * Work that begins by keeping it busy calls `listen` when that is over.
 */
export async function interruptibly<Out>(
  work: (signal: AbortSignal, listen: () => void) => Promise<Out>,
  listensAtOnce = true,
): Promise<Out> {
  const controller = new AbortController();
  let first = 0;
  const interrupt = (): void => {
    if (controller.signal.aborted && performance.now() - first > ECHO_MILLISECONDS) process.exit(EXIT.interrupted);
    first ||= performance.now();
    process.exitCode = EXIT.interrupted;
    controller.abort();
  };
  const listen = (): void => {
    for (const name of SIGNALS) process.off(name, interrupt).on(name, interrupt);
  };
  if (listensAtOnce) listen();
  try {
    return await work(controller.signal, listen);
  } finally {
    if (!controller.signal.aborted) for (const name of SIGNALS) process.off(name, interrupt);
  }
}
