import { nextTurn } from "../../waiting.js";
import type { Pool, TaskKind } from "./tasks.js";

/** Something that wants threads. */
export interface Client {
  /** How many threads the search that it works for holds now. */
  threadsHeld(): number;
  /**
   * Starts a task in `thread`, if it has one, and returns the task's end. That must not reject,
   * and must come after the client has taken in the result.
   */
  offer(thread: number): Promise<void> | undefined;
}

/**
 * Shares the threads of a pool among clients. A free thread goes to the client that holds fewest,
 * so separate positions get a thread each, and one is split only when threads are to spare.
 */
export class Dispatcher<Kinds extends TaskKind = TaskKind> {
  private readonly clients = new Set<Client>();
  private readonly busy = new Set<number>();

  constructor(readonly pool: Pool<Kinds>) {}

  join(client: Client): void {
    this.clients.add(client);
    this.fillThreads();
  }

  leave(client: Client): void {
    this.clients.delete(client);
  }

  fillThreads(): void {
    const { pool } = this;
    for (let thread = 0; thread < (pool.threadsUp ?? pool.threads); thread++) {
      if (!this.busy.has(thread) && !this.fill(thread)) return;
    }
    pool.grow?.()?.then(() => this.fillThreads());
  }

  private fill(thread: number): boolean {
    for (const client of [...this.clients].sort((a, b) => a.threadsHeld() - b.threadsHeld())) {
      const task = client.offer(thread);
      if (!task) continue;
      this.busy.add(thread);
      // To the back of the queue, so that clients that hold equally many take turns.
      if (this.clients.delete(client)) this.clients.add(client);
      // Waiting a turn lets the client's caller ask for its next step before the thread goes elsewhere.
      task.then(() =>
        nextTurn(() => {
          this.busy.delete(thread);
          this.fillThreads();
        }),
      );
      return true;
    }
    return false;
  }
}
