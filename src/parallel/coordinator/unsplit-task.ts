// Tasks that are not split: on one thread, or on several at once that share the work.

import type { Limits } from "../../engines/budget.js";
import type { Dispatcher } from "../pool/dispatcher.js";
import type { Task, TaskKind, Tasks } from "../pool/tasks.js";
import type { Search } from "./search.js";

/**
 * Gives one task to up to `most` threads, as they come free, until one of them ends it; that stops the others.
 * Its time counts from the start of the search. A stop before it starts gives no outputs.
 */
export function runTogether<Kind extends TaskKind>(
  dispatcher: Dispatcher<NoInfer<Kind>>,
  search: Search,
  { kind, input, limits }: Task<Kind>,
  most: number,
): Promise<Tasks[Kind]["gives"][]> {
  if (search.isStopped) return Promise.resolve([]);
  const { pool } = dispatcher;
  const running = new Set<number>();
  const outputs: Tasks[Kind]["gives"][] = [];
  const failures: unknown[] = [];

  return new Promise((resolve, reject) => {
    function end(): void {
      dispatcher.leave(client);
      stopListening();
      for (const thread of running) pool.stop(thread);
      if (running.size > 0) return;
      if (failures.length > 0) reject(failures[0]);
      else resolve(outputs);
    }

    async function runOn(thread: number, nodes: number): Promise<void> {
      running.add(thread);
      if (running.size === most) dispatcher.leave(client);
      const milliseconds = limits.milliseconds && limits.milliseconds - search.seconds * 1000;
      try {
        const { output } = await search.runOn(pool, thread, { kind, input, limits: { nodes, milliseconds } });
        if (output !== undefined) outputs.push(output);
      } catch (error) {
        failures.push(error);
      }
      running.delete(thread);
      end();
    }

    const client = {
      threadsHeld: () => search.threadsHeld,
      offer: (thread: number) => {
        const nodes = search.allowance(limits.nodes ?? Infinity, most);
        return nodes > 0 ? runOn(thread, nodes) : undefined;
      },
    };
    const stopListening = search.onStop(end);
    dispatcher.join(client);
  });
}

export async function runAlone<Kind extends TaskKind>(
  dispatcher: Dispatcher<NoInfer<Kind>>,
  search: Search,
  kind: Kind,
  input: Tasks[Kind]["takes"],
  limits: Limits = {},
): Promise<Tasks[Kind]["gives"] | undefined> {
  return (await runTogether(dispatcher, search, { kind, input, limits }, 1))[0];
}
