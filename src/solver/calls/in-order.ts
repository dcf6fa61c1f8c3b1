import type { StopToken } from "../../waiting.js";

/** Takes some rows from the front of a chunk, and gives their results. It takes none if its worker has left. */
export type ChunkSolver<Row, Out> = (rows: Row[], release: (taken: number) => void) => Promise<Out[]>;

/** For rows that are each large enough to have a call of their own. */
export function rowByRow<Row, Out>(solveRow: (row: Row) => Promise<Out>): ChunkSolver<Row, Out> {
  return async ([row], release) => {
    release(1);
    return [await solveRow(row)];
  };
}

const MAX_CHUNK = 512;

/** Wakes all who wait, each time that something has changed. */
class Changes {
  private next?: Promise<void>;
  private wake?: () => void;

  wait(): Promise<void> {
    this.next ??= new Promise((resolve) => {
      this.wake = resolve;
    });
    return this.next;
  }

  announce(): void {
    this.wake?.();
    this.next = this.wake = undefined;
  }
}

/**
 * Solves rows `width()` chunks at a time, which may grow, and yields the results in the rows' order, as many at once as
 * are ready. It reads only a fixed way ahead of what it has yielded, and never waits for a chunk to fill.
 *
 * `solveChunk` calls `release` as soon as it knows how many rows it takes, so that others can have the rest.
 */
export async function* solveInOrder<Row, Out>(
  rows: Iterable<Row> | AsyncIterable<Row>,
  width: () => number,
  solveChunk: ChunkSolver<Row, Out>,
  token: StopToken,
): AsyncGenerator<Out[]> {
  interface Slot {
    readonly row: Row;
    readonly index: number;
    result?: Out;
  }
  const changes = new Changes();
  const unreported = new Map<number, Slot>();
  let waiting: Slot[] = [];
  let read = 0;
  let isRead = false;
  let chunksOut = 0;
  let runners = 0;
  let failure: { error: unknown } | undefined;

  async function readRows(): Promise<void> {
    for await (const row of rows) {
      const slot = { row, index: read++ };
      unreported.set(slot.index, slot);
      waiting.push(slot);
      changes.announce();
      while (unreported.size >= 4 * MAX_CHUNK * runners && !token.isStopped) await changes.wait();
      if (token.isStopped) return;
    }
  }

  async function solveRows(): Promise<void> {
    let size = 1;
    while (!token.isStopped) {
      if (waiting.length === 0) {
        await changes.wait();
        continue;
      }
      const chunk = waiting.splice(0, size);
      chunksOut++;
      const results = await solveChunk(
        chunk.map(({ row }) => row),
        (taken) => {
          size = Math.min(MAX_CHUNK, taken === chunk.length ? 2 * taken : Math.max(1, taken));
          if (taken < chunk.length) waiting = [...chunk.slice(taken), ...waiting].sort((a, b) => a.index - b.index);
          changes.announce();
        },
      );
      for (const [index, result] of results.entries()) chunk[index].result = result;
      chunksOut--;
      widen();
      changes.announce();
    }
  }

  function widen(): void {
    while (runners < width()) {
      runners++;
      solveRows().catch((error: unknown) => {
        failure ??= { error };
        changes.announce();
      });
    }
  }

  let readFailure: typeof failure;
  widen();
  token.onStop(() => changes.announce());
  readRows()
    .catch((error: unknown) => {
      readFailure = { error };
    })
    .finally(() => {
      isRead = true;
      changes.announce();
    });

  for (let index = 0; ; ) {
    while (unreported.get(index)?.result === undefined) {
      changes.announce();
      if (failure) throw failure.error;
      if (isRead && index === read && readFailure) throw readFailure.error;
      if ((isRead && index === read) || (token.isStopped && chunksOut === 0)) return;
      await changes.wait();
    }
    const ready: Out[] = [];
    for (let slot = unreported.get(index); slot?.result !== undefined; slot = unreported.get(index + ready.length)) {
      ready.push(slot.result);
    }
    yield ready;
    for (const _ of ready) unreported.delete(index++);
  }
}
