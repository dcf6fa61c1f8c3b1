import { specOf } from "../src/games/spec.js";
import { Session } from "../src/solver/session.js";
import { medianSeconds } from "./timing.js";

/** A task's round trip, with no search in it. */
export async function* pool(): AsyncIterable<string> {
  const session = await Session.open(specOf({}), { threads: 1 });
  const input = { state: session.game.start(), bound: 1, nodes: 0 };
  const seconds = await medianSeconds(5000, () => session.pool.run(0, { kind: "test", input }));
  await session.close();
  yield `${(seconds * 1000).toFixed(3)} ms a task`;
}
