import { formatRate } from "../src/apps/views/words.js";
import { Budget } from "../src/engines/budget.js";
import { clearTables, openEngine, planEngine, shareEngine } from "../src/engines/shared-engine.js";
import { nodeHost } from "../src/hosts/node/host.js";
import { type GameOptions, loadGame } from "../src/index.js";
import { medianSeconds, type Row } from "./timing.js";

const NODES = 3_000_000;
const GAMES: GameOptions[] = [{}, { size: "8x8" }, { game: "mnk", size: "7x7", line: 5 }];

/** The kernel alone, with no pool and no coordinator, from the empty board. */
export async function* kernel(): AsyncIterable<Row> {
  for (const options of GAMES) {
    const game = await loadGame(options);
    const shared = shareEngine(planEngine(nodeHost.kernels, game, 1, 64 * 2 ** 20));
    const engine = openEngine(game, shared, 0);
    let budget = new Budget();
    const seconds = await medianSeconds(3, () => {
      clearTables(shared);
      budget = new Budget({ nodes: NODES });
      engine.search(game.start(), 1, budget);
    });
    yield [`the kernel alone: ${game.name}`, `${formatRate(budget.nodes / seconds)} nodes/s`];
  }
}
