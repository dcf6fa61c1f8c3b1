import { loadGame } from "../src/index.js";
import { Session } from "../src/solver/session/session.js";
import { medianSeconds, type Row } from "./timing.js";

/** A task's round trip, with no search in it. */
export async function* pool(): AsyncIterable<Row> {
  const session = await Session.open(await loadGame(), { threads: 1 });
  const task = { kind: "search", input: { state: session.game.start(), bound: 1 }, limits: { nodes: 0 } } as const;
  const seconds = await medianSeconds(5000, () => session.pool.run(0, task));
  await session.close();
  yield ["a task's round trip", `${(seconds * 1000).toFixed(2)} ms`];
}
