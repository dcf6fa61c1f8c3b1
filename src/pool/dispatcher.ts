import type { Workforce } from "./tasks.js";

/** Something that wants lanes. */
export interface Client {
  /** How many lanes its cause holds now. */
  lanesHeld(): number;
  /**
   * Starts a task in `lane`, if it has one, and returns the task's end. That must not reject,
   * and must come after the client has taken in the result.
   */
  offer(lane: number): Promise<void> | undefined;
}

/**
 * Shares the lanes of a workforce among clients. A free lane goes to the client that holds fewest,
 * so separate positions get a thread each, and one is split only when threads are to spare.
 */
export class Dispatcher {
  private readonly clients = new Set<Client>();
  private readonly busy = new Set<number>();

  constructor(readonly workforce: Workforce) {}

  join(client: Client): void {
    this.clients.add(client);
    this.fillLanes();
  }

  leave(client: Client): void {
    this.clients.delete(client);
  }

  fillLanes(): void {
    for (let lane = 0; lane < this.workforce.lanes; lane++) {
      if (!this.busy.has(lane) && !this.fill(lane)) return;
    }
  }

  private fill(lane: number): boolean {
    for (const client of [...this.clients].sort((a, b) => a.lanesHeld() - b.lanesHeld())) {
      const task = client.offer(lane);
      if (!task) continue;
      this.busy.add(lane);
      // To the back of the queue, so that clients that hold equally many take turns.
      if (this.clients.delete(client)) this.clients.add(client);
      // Waiting a turn lets the client's caller ask for its next step before the lane goes elsewhere.
      task.then(() =>
        setImmediate(() => {
          this.busy.delete(lane);
          this.fillLanes();
        }),
      );
      return true;
    }
    return false;
  }
}
