/** Waits for `work`, but no longer than until the signal aborts. */
export function untilAborted(work: Promise<unknown>, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const end = (): void => resolve();
    signal?.addEventListener("abort", end);
    if (signal?.aborted) end();
    work.then(end, reject).finally(() => signal?.removeEventListener("abort", end));
  });
}
