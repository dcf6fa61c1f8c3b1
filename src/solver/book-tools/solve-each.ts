import { Search } from "../../parallel/coordinator/search.js";
import type { State } from "../../rules/games/game.js";
import type { Bounds } from "../../rules/values/value.js";
import { StopToken } from "../../waiting.js";
import { solveInOrder } from "../calls/in-order.js";
import type { Session } from "../session/session.js";
import { settingsOf } from "../session/settings.js";
import type { BookOptions } from "./options.js";

/** Solves as many states at a time as there are threads, and gives each one's bounds to `use`. */
export function solveEach<Item>(
  session: Session,
  items: Item[],
  stateOf: (item: Item) => State,
  options: BookOptions,
  use: (item: Item, bounds: Bounds) => void,
): Promise<void> {
  return StopToken.during(options.signal, async (token) => {
    const { goal, limits } = settingsOf(
      session.game,
      { weak: options.weak, time: options.time, nodes: options.nodes },
      token,
    );
    const solveFirst = async ([item]: Item[], release: (taken: number) => void): Promise<Item[]> => {
      release(1);
      const search = new Search(stateOf(item), token);
      const { bounds } = await search.within(limits, () =>
        session.coordinator.solve(search.subject, { ...goal, valueOnly: true }, search),
      );
      use(item, bounds);
      return [item];
    };
    let done = 0;
    options.onProgress?.({ done, total: items.length });
    await token.race(session.pool.whenReady());
    for await (const group of solveInOrder(
      items,
      Math.max(session.threads, session.coordinator.threads),
      solveFirst,
      token,
    )) {
      done += group.length;
      options.onProgress?.({ done, total: items.length });
    }
  });
}
